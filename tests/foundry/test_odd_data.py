"""Whatever a sheet, a hand edit or a macro holds, the hit resolves."""

import pytest
from playwright.async_api import Error, expect

from tests.foundry.table import condition, one_generation

pytestmark = one_generation


async def test_flags_that_were_edited_carelessly_still_show_and_play(table):
    conditions = [
        condition("Typed", severity="20", ends="severity", note="kept"),
        condition("Numbers", stacks=2.5, turns=-1, wounds=None, severity="lots", ends="forever"),
        condition("Shapes", text=7, status=[], modifiers="none", changes={}, cyberware="Arm", counted_turn=3),
        condition(
            "Lists",
            modifiers=[{"what": "poor", "on": "check"}, {"on": []}, None],
            changes=[{"key": "system.power.max", "mode": "add", "value": 2, "priority": 1}, {"mode": 2}],
        ),
        {"id": 7, "name": "N" * 900, "injury": 3},
        {"id": "twin"},
        {"id": "twin"},
        "Prone",
    ]
    record = {
        "conditions": conditions,
        "encounter_injuries": ["hazed", {"injury": "fazed"}, {"injury": {}}],
        "uses": [{"ability": "not-today", "per": "encounter"}, {"ability": "luck", "per": "day"}, 5],
        "modifier": "1",
    }
    guard = table.npc(record=record)
    gm = await table.join_gm()
    await table.load_dice(20)

    await table.set_health(guard, 0)
    await table.api("heal", guard, 5, "typed")
    await table.idle()

    after = await table.record(guard)
    assert after["conditions"][0] == condition("Typed", severity=15, ends="severity", note="kept")
    assert await table.injuries(guard) == ["hazed", "fazed", "rattled"]
    assert [each["what"] for each in await table.api("modifiers", guard, "check")] == ["poor"]
    assert len(await table.effects(guard)) == len(after["conditions"]) == 9
    await expect((await table.panel(guard)).locator(".vttb-condition")).to_have_count(9)
    assert await gm.notifications() == []


async def test_huge_health_and_names_cut_inside_a_character(table):
    name = "x" * 99 + "\N{SKULL}"
    titan = table.npc(name, health=1e12, maximum=1e12, items=[{"name": name}])
    gm = await table.join_gm()

    await table.set_health(titan, 1e12 - 2e9)
    await table.idle()
    assert table.cards() == []
    await table.set_health(titan, 0)
    await table.idle()

    assert len(table.cards()) == 1
    assert table.frames("sent", "damage")[-1]["actor"]["name"] == name
    assert await gm.notifications() == []


async def test_loose_options_and_a_hook_that_adds_its_own_keys(table):
    guard = table.npc()
    gm = await table.join_gm()
    await gm.run(
        """void Hooks.on("vttbridge.preHit", (actor, hit) => {
          hit.amount = String(hit.amount);
          Object.assign(hit.source, { type: "fire", traits: "Brutal", inflicts_injury: 1 });
        })"""
    )

    for options in ({"steps": 5000}, {"dice": [1] * 101}, {"dice": [27, 10**7]}, {"dice": "44"}):
        with pytest.raises(Error, match=r"Steps are|Dice are"):
            await table.api("damage", guard, 1, options)
    await table.api("damage", guard, 1, {"dice": [27], "steps": "1", "review": 1})
    await table.answer(gm, "confirm")
    await table.idle()

    assert await table.injuries(guard) == ["dinged"]
    assert table.hits() == [(5, 1)]


@pytest.mark.parametrize("held", [2.5, -3])
async def test_a_mapped_counter_changes_by_the_injury_alone(open_table, held):
    table = await open_table(settings={"counterFields": {"experience": "power.value"}})
    guard = table.npc(system={"power": {"value": held}})
    await table.join_gm()

    hit = await table.inflict(guard, "near-death-experience")
    assert table.world.source(guard)["system"]["power"]["value"] == held + 1
    await table.api("undo", guard, hit)
    await table.idle()
    assert table.world.source(guard)["system"]["power"]["value"] == held


async def test_an_effects_bonus_is_not_written_into_a_mapped_counter(open_table):
    table = await open_table(settings={"counterFields": {"experience": "power.value"}})
    guard = table.npc()
    gm = await table.join_gm()
    await gm.run(
        "uuid => void (fromUuidSync(uuid).prepareData = function () { this.system.power.value += 10; })",
        guard,
    )

    await table.inflict(guard, "near-death-experience")

    assert table.world.source(guard)["system"]["power"]["value"] == 6


async def test_editing_an_actor_in_a_compendium_is_no_hit(table):
    template = table.npc()
    gm = await table.join_gm()
    await gm.run("uuid => void (fromUuidSync(uuid).pack = 'world.guards')", template)

    await table.set_health(template, 0)
    await table.idle()

    assert table.hits() == []
