"""Runs the command line with little memory, so that input which blows up fails its test."""

import sys

MEGABYTES = 400
CAPPED = (sys.executable, __file__)
"""Use it in place of `python -m vttbridge`. Windows has no such cap, and runs uncapped."""

if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 2**20,) * 2)
    from vttbridge.cli import main

    main()
