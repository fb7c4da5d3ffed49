from functools import partial
from pathlib import Path

import pytest


@pytest.fixture
def probed(foundry):
    """Starts a world that runs the probe module."""
    return partial(foundry, modules=[Path(__file__).parents[1] / "standin" / "probe"])
