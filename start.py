"""Runs vttbridge from this folder with nothing but Python. What it needs is installed into .venv.

python start.py            starts the bridge
python start.py COMMAND    runs `vttbridge COMMAND`
python start.py test       runs the tests; further arguments go to pytest
python start.py benchmark  measures speed and memory
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TEST_MODULES = {"test": "pytest", "benchmark": "tests.benchmark"}


def succeeds(*arguments: str) -> bool:
    return subprocess.run([PYTHON, *arguments], capture_output=True, check=False).returncode == 0


def install(with_tests: bool) -> None:
    """Installs the locked versions, unless that is done: a normal start needs no network."""
    lock = (ROOT / "uv.lock").read_text(encoding="utf-8")
    wanted = hashlib.sha256(f"{ROOT}{lock}".encode()).hexdigest()
    stamp = ENVIRONMENT / ("installed-tests" if with_tests else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print("Installing what vttbridge needs into .venv. This happens once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, symlinks=os.name != "nt", clear=True)
    if not succeeds("-m", "uv", "--version"):
        if not succeeds("-m", "ensurepip"):
            sys.exit("This Python has no ensurepip. On Debian or Ubuntu, run: sudo apt install python3-venv")
        uv = "uv==" + re.findall(r'name = "uv"\nversion = "(.+)"', lock)[0]
        subprocess.run([PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", uv], check=True)
    sync = [
        "sync",
        "-q",
        "--frozen",
        "--inexact",
        "--compile-bytecode",
        "--dev" if with_tests else "--no-dev",
    ]
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(ENVIRONMENT), "VIRTUAL_ENV": str(ENVIRONMENT)}
    subprocess.run([PYTHON, "-m", "uv", *sync, "--python", PYTHON], cwd=ROOT, env=environment, check=True)
    stamp.write_text(wanted, encoding="utf-8")


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no real exec. The child gets Ctrl+C too, and decides when both stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("vttbridge needs Python 3.11 or newer. Get it from python.org, then run this again.")
    testing = bool(arguments) and arguments[0] in TEST_MODULES
    try:
        install(testing)
        if testing:
            os.chdir(ROOT)
            subprocess.run([PYTHON, "-m", "tests.get_chromium"], check=True)
    except subprocess.CalledProcessError:
        sys.exit("The installation failed, as shown above. Check the network, then run this again.")
    if testing:
        hand_over("-m", TEST_MODULES[arguments[0]], *arguments[1:])
    os.environ["VTTBRIDGE_COMMAND"] = "python start.py"
    hand_over("-m", "vttbridge", *(arguments or ["serve"]))


if __name__ == "__main__":
    main(sys.argv[1:])
