"""What both editions share: when an Injury happens, accept or resist, steps and "Not Today!"."""

from collections.abc import Iterator

from vttbridge import (
    Ability,
    Actor,
    Clear,
    Condition,
    ExtraRoll,
    Modifier,
    MoveTo,
    NoInjury,
    Option,
    Play,
    Question,
    Row,
    Setting,
    Settings,
    SkipRow,
    Source,
    Table,
    Trigger,
    Upgrade,
    hookimpl,
)

DOWNED = Condition(
    "Downed",
    text="You are out of the fight until you get up.",
    ends="action",
    icon="icons/svg/unconscious.svg",
)
STANCES = (
    Option(
        "accept", "Accept", "You are Downed and stop Burning and Bleeding. Roll two Injuries and keep one."
    ),
    Option("resist", "Resist", "You stay in the fight. Roll one Injury."),
)


@hookimpl
def declarations() -> list[Setting]:
    return [
        Setting("edition", "current", "Which edition to play.", choices=("current", "legacy")),
        Setting("injury_on_dropping", True, "Dropping to 0 Health causes an Injury."),
        Setting("injury_while_down", True, "Damage at 0 Health or less causes an Injury."),
        Setting(
            "steps_at_ends", "sum", "R3: sum the steps, or take each in turn.", choices=("sum", "in_turn")
        ),
        Setting("accept_or_resist_in_current", False, "R7: the current edition offers the choice too."),
        Setting("not_today_uses", 1, 'R8: uses of "Not Today!". 0 switches it off.', minimum=0),
        Setting(
            "not_today_per", "encounter", "R8: when uses return.", choices=("encounter", "scene", "campaign")
        ),
        Setting("not_today_keeps", "new", "R8: which result stands.", choices=("new", "lower")),
        Setting("not_today_for_npcs", False, "R8: NPCs have it too, and use it if that is the default."),
        Setting("no_cyberware", "counts", "R9: with none installed.", choices=("counts", "next_row")),
        Setting("dead_roll_injuries", False, "R12: the dead go on rolling Injuries."),
        Setting("default_stance", "resist", "R13: when nobody answers.", choices=("resist", "accept")),
        Setting("default_pick", "lower", "R13: which of two results.", choices=("lower", "higher", "first")),
        Setting("default_not_today", False, 'R13: use "Not Today!" when nobody answers.'),
    ]


@hookimpl
def triggers(actor: Actor, source: Source, amount: float, settings: Settings) -> Iterator[Trigger | NoInjury]:
    dead = any(held.status == "dead" or held.id in ("death", "chunklets") for held in actor.conditions)
    if dead and not settings["dead_roll_injuries"]:
        yield NoInjury("The dead roll no more Injuries")
    if 0 < actor.health <= amount and settings["injury_on_dropping"]:
        yield Trigger("Health dropped to 0")
    if actor.health <= 0 < amount and settings["injury_while_down"]:
        yield Trigger("Hit again at 0 Health")
    if source.inflicts_injury:
        yield Trigger(f"{source.name or 'The hit'} inflicts an Injury")


@hookimpl
def before_roll(actor: Actor, settings: Settings, play: Play) -> Iterator[Condition | Clear | ExtraRoll]:
    if settings["edition"] != "legacy" and not settings["accept_or_resist_in_current"]:
        return
    question = Question(
        "stance", "Do you accept the Injury, or resist it?", STANCES, settings["default_stance"]
    )
    if play.ask(question) == "accept":
        if not any(held.id == "downed" for held in actor.conditions):
            yield DOWNED
        yield Clear("Burning")
        yield Clear("Bleeding")
        yield ExtraRoll("Accepting gives two results to choose from", settings["default_pick"])


@hookimpl
def flat_modifiers(actor: Actor) -> Iterator[Modifier]:
    if actor.modifier:
        yield Modifier(actor.modifier, "static modifier")


@hookimpl
def apply_steps(
    settings: Settings, table: Table, row: Row, upgrades: tuple[Upgrade, ...]
) -> Iterator[MoveTo]:
    steps = [upgrade.steps for upgrade in upgrades]
    for move in [sum(steps)] if settings["steps_at_ends"] == "sum" else steps:
        row = table.shift(row, move)
    yield MoveTo(row.id, "After the steps")


@hookimpl
def repeat_rule(actor: Actor, settings: Settings, row: Row) -> Iterator[SkipRow]:
    skips = settings["no_cyberware"] == "next_row" and not actor.cyberware
    if skips and any(condition.stops_cyberware for condition in row.conditions):
        yield SkipRow("no cyberware is installed")


@hookimpl
def abilities(actor: Actor, settings: Settings) -> Iterator[Ability]:
    if actor.player or settings["not_today_for_npcs"]:
        keep = settings["not_today_keeps"]
        yield Ability(
            "Not Today!",
            f"Roll again with the same modifiers and steps, and keep the {keep} result.",
            uses=settings["not_today_uses"],
            per=settings["not_today_per"],
            reroll=True,
            keep=keep,
            by_default=settings["default_not_today"],
        )
