"""Conditions on tokens."""

import pytest


@pytest.mark.parametrize(
    ("status_effects", "statuses"),
    [("object", ["prone", "stun", "dead"]), ("late", ["vttbridge-prone", "stunned", "dead"])],
)
async def test_conditions_use_the_systems_statuses_where_it_has_them(open_table, status_effects, statuses):
    table = await open_table(status_effects=status_effects)
    token = table.world.add_token(table.npc())
    guard = table.world.actor_of(token)
    gm = await table.join_gm()

    for row in ("unusual-position", "stunned", "death"):
        await table.inflict(guard, row)

    assert await gm.run("uuid => fromUuidSync(uuid).statuses", guard) == statuses
    assert len(await gm.token_icons(token)) == 3


async def test_pf2e_refuses_effects_and_shows_its_own_prone(open_table):
    table = await open_table(system="pf2e")
    guard = table.npc()
    gm = await table.join_gm()

    await table.inflict(guard, "concussion")
    await table.inflict(guard, "unusual-position")
    assert await table.conditions(guard) == ["concussion", "prone"]
    assert await gm.run("uuid => fromUuidSync(uuid).statuses", guard) == ["prone"]

    await table.api("recover", guard, "prone")
    await table.idle()
    assert await gm.run("uuid => fromUuidSync(uuid).statuses", guard) == []
    assert await gm.notifications() == []
