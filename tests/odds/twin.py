"""The rules restated with no code of ours, face by face, to check the odds against."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

ROWS = """unharmed unusual-position hazed fazed dazed unnerved head-knock rattled dinged winded shaken
concussion disoriented fractured multi-system-failure distressed banged-up hand-trauma leg-trauma stunned
feel-it-tomorrow near-death-experience hinky-cyberware arm-broken leg-broken gut-wound flesh-wound
cerebral-contusion cognitive-disarray compound-fracture arm-loss leg-loss horrific-experience death
chunklets""".split()  # noqa: SIM905
HIGHS = [*range(0, 100, 5), 99, *range(100, 150, 5), 149, 150, 199]


def _between(first, last):
    return set(ROWS[ROWS.index(first) : ROWS.index(last) + 1])


DEATH = {"death", "chunklets"}
HARMS = {
    "death": DEATH,
    "permanent": DEATH | {"arm-loss", "leg-loss"},
    "wound": {"feel-it-tomorrow"} | _between("gut-wound", "leg-loss"),
    "lasting": DEATH
    | _between("concussion", "leg-trauma") - {"distressed"}
    | _between("arm-broken", "leg-loss"),
}
LEAVE_NO_CONDITION = {"unharmed", "unnerved", "shaken", "distressed", "horrific-experience"} | _between(
    "feel-it-tomorrow", "hinky-cyberware"
)


def one_roll(modifier=0, steps=0, skipped=()):
    chances = defaultdict(Fraction)
    for face in range(1, 101):
        index = min(max(sum(high < face + modifier for high in HIGHS) + steps, 0), len(ROWS) - 1)
        while ROWS[index] in skipped and index < len(ROWS) - 1:
            index += 1
        chances[ROWS[index]] += Fraction(1, 100)
    return dict(chances)


def lower_of_two(chances):
    kept = defaultdict(Fraction)
    for first, first_chance in chances.items():
        for second, second_chance in chances.items():
            kept[min(first, second, key=ROWS.index)] += first_chance * second_chance
    return dict(kept)


def mixed(*weighted):
    chances = defaultdict(Fraction)
    for weight, part in weighted:
        for row, chance in part.items():
            chances[row] += weight * chance
    return dict(chances)


def totals(chances):
    return {harm: sum(chances.get(row, 0) for row in rows) for harm, rows in HARMS.items()}


@cache
def fight(edition, injuries, wounds=0, modifier=0):
    """The chance of each harm by each Injury, for a character with no cyberware who resists."""
    histories, steps = {(): Fraction(1)}, []
    for _ in range(injuries):
        longer = defaultdict(Fraction)
        for suffered, weight in histories.items():
            if DEATH.intersection(suffered):
                longer[suffered] += weight
                continue
            if edition == "current":
                gained = sum(row in HARMS["wound"] for row in suffered)
                chances = one_roll(modifier, wounds + gained + len(suffered), suffered)
            else:
                chances = one_roll(modifier + 10 * len(suffered), 0, set(suffered) - LEAVE_NO_CONDITION)
            for row, chance in chances.items():
                longer[tuple(sorted((*suffered, row)))] += weight * chance
        histories = longer
        steps.append(
            {
                harm: sum(weight for suffered, weight in histories.items() if rows.intersection(suffered))
                for harm, rows in HARMS.items()
            }
        )
    return steps
