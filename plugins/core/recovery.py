"""How conditions end: rolls, Turns, Encounters, Scenes, healing and repair."""

from collections.abc import Iterator

from vttbridge import (
    Action,
    Actor,
    AdjustCondition,
    EndCondition,
    Gain,
    HeldCondition,
    Note,
    ResetInjuries,
    RestoreUses,
    Setting,
    Settings,
    Turn,
    hookimpl,
)

Steps = Iterator[EndCondition | AdjustCondition | ResetInjuries | RestoreUses | Gain | Note]

TREATMENTS = {
    "heal": ("severity", "healed"),
    "repair": ("repair", "repaired"),
    "remove_stacks": ("stacks", "removed"),
}


@hookimpl
def declarations() -> list[Setting]:
    return [
        Setting("healing_removes_wound", False, "R10: a Wound goes when its condition is healed."),
        Setting(
            "joining_combat_resets_count", True, "R11: Injuries from before a combat do not count in it."
        ),
        Setting("combat_end_ends_encounter", True, "R11: the Encounter ends with its combat."),
        Setting("scene_end_ends_encounter", True, "R11: ending the Scene ends the Encounter too."),
        Setting("map_change_ends_scene", False, "R11: activating another map ends the Scene."),
        Setting("turn_under_way_counts", False, "R12: a Turn that has begun counts towards a timer."),
        Setting("severity_zero_ends_condition", True, "R12: a condition goes by itself at Severity 0."),
    ]


@hookimpl
def upkeep(actor: Actor, action: Action, settings: Settings) -> Steps:
    kind = action.kind
    if kind == "end_scene" or (kind == "map_changed" and settings["map_change_ends_scene"]):
        yield from end_all(actor, "scene", "the Scene is over")
        yield RestoreUses("scene")
        if settings["scene_end_ends_encounter"]:
            yield from end_encounter(actor)
    elif kind == "end_encounter" or (kind == "combat_ended" and settings["combat_end_ends_encounter"]):
        yield from end_encounter(actor)
    elif kind == "combat_joined" and settings["joining_combat_resets_count"]:
        yield ResetInjuries("a new Encounter begins")
        yield RestoreUses("encounter")
    elif kind == "rolled":
        yield from end_all(actor, f"next_{action.roll}", f"the {action.roll.capitalize()} is made")
    elif kind == "turn_ended":
        yield from count_turn(actor, Turn(action.combat, action.round), settings)
    elif kind == "recover":
        yield from recover(actor, action)
    elif kind in TREATMENTS:
        yield from treat(actor, action, settings)


def end_all(actor: Actor, ending: str, reason: str) -> Steps:
    return (EndCondition(held, reason) for held in actor.conditions if held.ends == ending)


def end_encounter(actor: Actor) -> Steps:
    yield from end_all(actor, "encounter", "the Encounter is over")
    yield ResetInjuries("the Encounter is over")
    yield RestoreUses("encounter")


def count_turn(actor: Actor, ended: Turn, settings: Settings) -> Steps:
    for held in actor.conditions:
        passed, last = 1, held.counted_turn
        # Going by rounds ignores a Turn that is replayed, and catches up on one that nobody reported.
        if last and last.combat == ended.combat:
            passed = ended.round - last.round + (last.under_way and settings["turn_under_way_counts"])
        if not held.turns or passed <= 0:
            continue
        if passed >= held.turns:
            yield EndCondition(held, "its Turns are up")
        else:
            yield AdjustCondition(held, "a Turn ended", turns=-passed, counted_turn=ended)


def named(actor: Actor, action: Action) -> list[HeldCondition]:
    return [held for held in actor.conditions if action.condition in ("", held.key, held.id)]


def recover(actor: Actor, action: Action) -> Steps:
    # Standing up once ends every Prone.
    ids = {held.id for held in named(actor, action) if held.ends == "action"}
    yield from (EndCondition(held, "back up") for held in actor.conditions if held.id in ids)
    if not ids:
        yield Note("No such condition can be ended by an action")


def treat(actor: Actor, action: Action, settings: Settings) -> Steps:
    ending, done = TREATMENTS[action.kind]
    by_stacks = ending == "stacks"
    chosen = named(actor, action)
    treatable = [held for held in chosen if can_treat(held, ending)]
    if not treatable:
        broken = [held.name for held in chosen if held.ends == "repair" and action.kind == "heal"]
        yield Note(
            f"Healing does not help {broken[0]}: it needs repair" if broken else "There is nothing to treat"
        )
    left = action.amount
    for held in treatable:
        present = held.stacks if by_stacks else held.severity
        amount = min(left, present)
        left -= amount
        if amount == present and (by_stacks or settings["severity_zero_ends_condition"]):
            yield EndCondition(held, done)
            if held.wounds and settings["healing_removes_wound"]:
                yield Gain("wounds", -held.wounds)
        elif amount:
            stacks, severity = (-amount, 0) if by_stacks else (0, -amount)
            yield AdjustCondition(held, f"{amount} {done}", stacks=stacks, severity=severity)


def can_treat(held: HeldCondition, ending: str) -> bool:
    """A condition may have a second way to end, such as Severity beside a timer."""
    if held.ends == ending:
        return True
    if ending == "stacks":
        return held.stacks > 0
    return ending == "severity" and held.severity > 0 and held.ends not in ("repair", "permanent")
