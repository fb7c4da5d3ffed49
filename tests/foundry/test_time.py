"""How conditions end, and undo."""

import pytest
from playwright.async_api import expect

from tests.foundry.table import card_of, condition, notice_of


async def turns_left(table, actor):
    return [held["turns"] for held in (await table.record(actor))["conditions"]]


def fight(table, *actors):
    return table.world.add_combat(*(table.world.add_token(actor, linked=True) for actor in actors))


async def test_a_turn_counts_once_with_gm_and_owner_online(table):
    jim = table.character()
    combat = fight(table, table.npc(), jim)
    await table.join_gm()
    await table.world.join("alice")
    await table.combat(combat, "startCombat")
    await table.inflict(jim, "stunned", 3)

    await table.combat(combat, "nextTurn")
    assert await turns_left(table, jim) == [3]
    await table.combat(combat, "nextTurn")
    assert await turns_left(table, jim) == [2]
    await table.combat(combat, "nextRound")
    assert await turns_left(table, jim) == [1]


async def test_stunned_ends_after_the_second_turn_whatever_the_tracker_and_bridge_do(open_table, bridge):
    table = await open_table(bridge)
    jim = table.character()
    combat = fight(table, jim, table.npc())
    gm = await table.join_gm()
    alice = await table.world.join("alice")
    await table.combat(combat, "startCombat")
    await table.inflict(jim, "stunned", 2)
    assert await gm.run("uuid => fromUuidSync(uuid).statuses", jim) == ["stun"]

    await table.combat(combat, "nextTurn", "nextTurn")
    assert await turns_left(table, jim) == [2], "The Turn that was under way does not count"
    await table.combat(combat, "nextTurn", by=alice)
    await table.combat(combat, "previousTurn", "nextTurn", "nextTurn")
    assert await turns_left(table, jim) == [1]
    assert await gm.run("uuid => fromUuidSync(uuid).statuses", jim) == ["stun"]

    await bridge.kill()
    await alice.run("async uuid => void await fromUuidSync(uuid).nextTurn()", combat)
    await bridge.start()
    await table.idle()
    assert (await table.conditions(jim), await table.effects(jim)) == ([], [])


async def test_the_end_of_an_encounter_and_of_a_scene(table):
    jim = table.character(record={"counters": {"wounds": 2}}, effects=[{"name": "Blessed"}])
    far = table.npc("Far")
    here, _elsewhere = fight(table, jim), fight(table, far)
    gm = await table.join_gm()
    for row in ("winded", "rattled", "concussion"):
        await table.inflict(jim, row)
    await table.inflict(far, "winded")

    await table.combat(here, "startCombat", "endCombat")
    assert (await table.conditions(jim), await table.injuries(jim)) == (["rattled", "concussion"], [])

    tracker = await gm.open_tracker()
    await tracker.get_by_role("button", name="End Scene").click()
    await gm.page.locator('[data-action="end"]').click()
    await table.idle()
    assert await table.effects(jim) == ["Blessed", "Concussion"]
    assert (await table.record(jim))["counters"] == {"wounds": 2}
    assert await table.conditions(far) == await table.injuries(far) == ["winded"]


@pytest.mark.parametrize("tokens", [1, 2])
async def test_joining_a_combat_starts_a_new_count(table, tokens):
    guard = table.npc()
    combat = fight(table, table.npc("Other"))
    gm = await table.join_gm()
    await table.inflict(guard, "rattled")

    join = "async (uuid, seats) => void await fromUuidSync(uuid).createEmbeddedDocuments('Combatant', seats)"
    seat = {"actorId": guard.split(".")[1]}
    await gm.run(join, combat, [seat] * tokens)
    await table.idle()
    assert (await table.conditions(guard), await table.injuries(guard)) == (["rattled"], [])

    await table.inflict(guard, "hazed")
    await gm.run(join, combat, [seat])
    await table.idle()
    assert await table.injuries(guard) == ["hazed"], "One more token does not start the Encounter again"


async def test_undo_takes_back_one_injury_and_nothing_else(table):
    bleeding = condition("Bleeding", stacks=3, ends="stacks")
    jim = table.character(record={"conditions": [bleeding], "counters": {"wounds": 6}})
    gm = await table.join_gm()
    hit = await table.api("damage", jim, 5, {"dice": [27, 97, 2, 3]})
    await table.answer(gm, "not-today")
    await table.idle()
    record = await table.record(jim)
    assert (await table.injuries(jim), record["counters"], len(record["uses"])) == (
        ["flesh-wound"],
        {"wounds": 7},
        1,
    )
    await gm.update(jim, {"flags.vttbridge.counters": {"wounds": 9, "scars": 1}})

    await card_of(gm).get_by_role("button", name="Undo").press("Enter")
    await expect(card_of(gm)).to_contain_text("Undone")
    await table.api("undo", jim, hit)
    await table.idle()

    record = await table.record(jim)
    assert (record["conditions"], record["counters"]) == ([bleeding], {"wounds": 8, "scars": 1})
    assert (record["encounter_injuries"], record["uses"], record["injury_count"]) == ([], [], 0)
    assert len(table.frames("sent", "undo")) == 1


@pytest.mark.parametrize("how", ["panel", "effect"])
async def test_hand_edits_are_the_new_truth(table, how):
    guard = table.npc(record={"counters": {"wounds": 1}})
    gm = await table.join_gm()
    await table.inflict(guard, "concussion")
    panel = await table.panel(guard)
    await expect(panel.locator(".vttb-next li")).to_contain_text(["1 Wound", "1 earlier Injury"])

    if how == "panel":
        await panel.get_by_role("button", name="Remove Concussion").click()
    else:
        await gm.run("async uuid => void await fromUuidSync(uuid).effects.contents[0].delete()", guard)
    await expect(panel).to_contain_text("No conditions")
    await panel.get_by_label("Wounds").fill("0")
    await panel.get_by_role("button", name="Take Concussion off").click()
    await expect(panel.locator(".vttb-next")).to_contain_text("No steps")
    await panel.get_by_label("Another Injury").select_option("hazed")
    await panel.get_by_role("button", name="Add").click()
    await table.idle()
    await gm.reload()
    await table.api("inflict", guard, {"dice": [27]})
    await table.idle()

    assert await table.injuries(guard) == ["hazed", "rattled"]
    assert (await table.conditions(guard), await table.effects(guard)) == (["rattled"], ["Rattled"])


@pytest.mark.parametrize("system", ["worldbuilding", "dnd5e"], ids=["V1 sheet", "V2 sheet"])
async def test_a_player_ends_each_kind_of_condition_from_the_sheet(open_table, system):
    table = await open_table(system=system)
    jim = table.character(
        record={"conditions": [condition("Downed", ends="action")], "cyberware": ["Optics"]}
    )
    gm = await table.join_gm()
    alice = await table.world.join("alice")
    for row, *dice in [
        ("hazed",),
        ("unusual-position",),
        ("concussion",),
        ("hinky-cyberware",),
        ("flesh-wound", 1, 2),
    ]:
        await table.inflict(jim, row, *dice)
    assert {"prone", "bleeding"} < set(await gm.run("uuid => fromUuidSync(uuid).statuses", jim))
    sheet = await alice.open_sheet(jim)
    await sheet.locator("summary").first.click()

    await table.api("heal", jim, 10, "hinky-cyberware", by=alice)
    await expect(notice_of(alice, "needs repair")).to_be_visible()
    await sheet.get_by_role("button", name="Heal").click()
    await expect(sheet).to_contain_text("Severity 20")
    await expect(sheet.get_by_role("button", name="Heal")).to_be_focused()
    for name, label, amount in [
        ("hazed", "Check made", None),
        ("prone", "Stand up", None),
        ("downed", "Get up", None),
        ("concussion", "Heal", "20"),
        ("hinky-cyberware", "Repair", "80"),
        ("bleeding", "Remove stacks", "3"),
    ]:
        item = sheet.locator(f'[data-condition="{name}"]')
        if amount:
            await item.get_by_role("spinbutton").fill(amount)
        await item.get_by_role("button", name=label).click()
        await expect(item).to_have_count(0)
    await table.idle()

    assert await table.effects(jim) == []
