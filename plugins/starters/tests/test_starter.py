from pathlib import Path

from vttbridge.testing import play_hit

PLUGIN = Path(__file__).parents[1] / "starter.py"


def test_a_serrated_blade_moves_the_result_up_one_row() -> None:
    resolved = play_hit(PLUGIN, dice=[44], source={"traits": ["Serrated"]})
    assert resolved["injury"]["id"] == "shaken"


def test_other_weapons_leave_it_alone() -> None:
    assert play_hit(PLUGIN, dice=[44])["injury"]["id"] == "winded"
