"""The real command line, in a process of its own."""

import json
import subprocess
import sys

from tests.support.bridge import clean_environment


class Cli:
    def __init__(self, home):
        self.home = home

    def __call__(self, *arguments, stdin="", cwd=None, **environment):
        return subprocess.run(
            [sys.executable, "-m", "vttbridge", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env=clean_environment(VTTBRIDGE_HOME=str(self.home), PYTHONUTF8="1") | environment,
            timeout=120,
            check=False,
        )

    def ok(self, *arguments, **options):
        result = self(*arguments, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def json(self, *arguments):
        return json.loads(self.ok(*arguments, "--json"))

    def refused(self, *arguments, **options):
        """The plain message of a command that must fail."""
        result = self(*arguments, **options)
        assert result.returncode != 0, result.stdout
        assert "Traceback" not in result.stderr
        return result.stderr
