"""A whole evening, in each edition."""

from playwright.async_api import expect

from tests.foundry.table import card_of, prompt_of


class Evening:
    @classmethod
    async def begin(cls, table):
        self = cls()
        self.table = table
        self.jim = table.character(health=6)
        guard_token = table.world.add_token(table.npc())
        self.guard = table.world.actor_of(guard_token)
        self.combat = table.world.add_combat(guard_token, table.world.add_token(self.jim, linked=True))
        self.gm = await table.join_gm()
        self.alice = await table.world.join("alice")
        await table.combat(self.combat, "startCombat")
        return self

    async def jim_is_hit(self, amount, dice, *answers):
        await self.table.load_dice(dice)
        await self.alice.edit_bar(self.jim, f"-{amount}")
        await self.table.answer(self.alice, *answers)
        await self.table.idle()

    async def end_scene(self):
        tracker = await self.gm.open_tracker()
        await tracker.get_by_role("button", name="End Scene").click()
        await self.gm.page.locator('[data-action="end"]').click()
        await self.table.idle()

    async def heal(self, amount):
        panel = await self.table.panel(self.jim, self.alice)
        await panel.get_by_label("Heal").first.fill(str(amount))
        await self.alice.page.keyboard.press("Enter")
        await self.table.idle()

    async def undo(self, name):
        card = card_of(self.gm).filter(has=self.gm.page.locator(".vttb-title", has_text=name))
        await card.get_by_role("button", name="Undo").click()
        await self.table.idle()


async def test_an_evening_in_the_current_edition(table):
    evening = await Evening.begin(table)
    jim = evening.jim

    await evening.jim_is_hit(2, [])
    await evening.jim_is_hit(7, [44], "keep")
    await evening.jim_is_hit(3, [27], "keep")
    await evening.jim_is_hit(1, [95, 33], "not-today")
    assert await table.injuries(jim) == ["winded", "rattled", "shaken"], "Rattled, 2 Upgrades, then a repeat"
    await evening.jim_is_hit(4, [38])
    await table.api("damage", evening.guard, 9, {"traits": ["Vicious"], "dice": [83, 1]})
    await table.idle()
    assert await table.conditions(evening.guard) == ["stunned"]
    await table.combat(evening.combat, "nextTurn", "nextTurn", "nextTurn")
    assert await table.conditions(evening.guard) == []
    await evening.jim_is_hit(4, [77])
    assert (await table.record(jim))["counters"]["wounds"] == 1
    await evening.undo("Feel It Tomorrow")

    await table.combat(evening.combat, "endCombat")
    assert await table.conditions(jim) == ["rattled", "concussion"]
    await evening.end_scene()
    assert await table.conditions(jim) == ["concussion"]
    await evening.heal(30)

    record = await table.record(jim)
    assert (
        record["conditions"]
        == record["encounter_injuries"]
        == record["uses"]
        == await table.effects(jim)
        == []
    )
    assert (record["counters"]["wounds"], record["injury_count"]) == (0, 4)
    await expect(card_of(evening.alice)).to_have_count(6)


async def test_an_evening_in_the_legacy_edition(table):
    evening = await Evening.begin(table)
    jim = evening.jim
    rules = await evening.gm.open_menu("vttbridge.rules")
    await rules.get_by_label("Edition").select_option("legacy")
    await evening.gm.until("game.settings.get('vttbridge', 'rules').edition === 'legacy'")
    await rules.locator('[data-action="close"]').click()

    await evening.jim_is_hit(6, [44], "resist", "keep")
    await evening.jim_is_hit(2, [22], "resist", "keep")
    await evening.jim_is_hit(2, [32], "resist", "keep")
    await evening.jim_is_hit(2, [92, 2, 3], "resist", "keep")
    assert await table.conditions(jim) == ["winded", "rattled", "concussion", "bleeding"]
    await evening.jim_is_hit(2, [99, 12], "accept", "second", "keep")
    await expect(prompt_of(evening.alice)).to_have_count(0)
    assert await table.conditions(jim) == ["winded", "rattled", "concussion", "downed", "disoriented"]
    await evening.undo("Disoriented")
    assert await table.conditions(jim) == ["winded", "rattled", "concussion", "bleeding"]

    await table.combat(evening.combat, "endCombat")
    assert await table.conditions(jim) == ["rattled", "concussion", "bleeding"]
    await evening.end_scene()
    await evening.heal(30)
    await table.api("removeStacks", jim, 5, "bleeding", by=evening.alice)
    await table.idle()

    record = await table.record(jim)
    assert record["conditions"] == record["encounter_injuries"] == await table.effects(jim) == []
    assert (record["counters"], record["injury_count"]) == ({"wounds": 1}, 4)
