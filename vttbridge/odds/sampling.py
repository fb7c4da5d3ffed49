"""A batch of simulated fights, whose dice are spread evenly instead of being left to luck.

Before each Injury the characters are lined up from least hurt to most, and neighbours get dice that lie far
apart (array-RQMC). One random shift for each die makes every fight on its own a fair one, so a batch has
no bias. Fights in a batch are not independent, so a margin must come from comparing whole batches.
"""

import random
import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from vttbridge.engine.errors import LimitError
from vttbridge.engine.inputs import Actor
from vttbridge.engine.rules import Rules
from vttbridge.engine.run import Outcome
from vttbridge.engine.sheet import after
from vttbridge.engine.tape import AnswerNeeded, Entry, RollNeeded
from vttbridge.odds.harms import HARMS, Harms, chance_of_each, harms_of
from vttbridge.odds.tally import Fight, Result, Tally
from vttbridge.odds.totals import cumulative_chances, ways_to_roll
from vttbridge.odds.walk import Observed

BATCH_FIGHTS = 610
"""A Fibonacci number, at which steps of the golden ratio fill the range most evenly."""

_TABLE_STRIDES = ((sqrt(5) - 1) / 2, sqrt(2), sqrt(3))
_OTHER_STRIDES = tuple(map(sqrt, (7, 11, 13, 17, 19, 23)))


@dataclass(frozen=True)
class _Character:
    actor: Actor
    harms: Harms = frozenset()
    heights: tuple[float, ...] = ()
    """Of the rows suffered, worst first."""

    def how_hurt(self) -> tuple[object, ...]:
        return [harm in self.harms for harm in HARMS], self.actor.wounds, self.heights

    def having_suffered(self, outcome: Outcome, result: Result) -> "_Character":
        heights = tuple(sorted((*self.heights, result.height), reverse=True))
        return _Character(after(self.actor, outcome.changes), self.harms | harms_of(outcome.changes), heights)


class _EvenDice:
    """The dice of one Injury, for the whole line."""

    def __init__(self, seed: str, observed: Observed) -> None:
        self._seed = seed
        self._chance = random.Random(seed)
        self._observed = observed
        self._strides = {True: list(_TABLE_STRIDES), False: list(_OTHER_STRIDES)}
        self._lattices: dict[str, tuple[float, float]] = {}
        self._place = -1
        self._answers: Sequence[str] = ()

    def next_character(self, answers: Sequence[str]) -> None:
        self._place += 1
        self._answers = answers

    def supply(self, need: RollNeeded | AnswerNeeded) -> Entry:
        if isinstance(need, AnswerNeeded):
            entry, self._answers = self._observed.answer(need, self._answers)
            return entry
        if need.key not in self._lattices and (strides := self._strides[need.group is not None]):
            # By its key, so that both sides of a comparison get the same dice wherever their rules agree.
            self._lattices[need.key] = (random.Random(f"{self._seed}:{need.key}").random(), strides.pop(0))
        shift, stride = self._lattices.get(need.key) or (self._chance.random(), 0)
        index = bisect_right(cumulative_chances(need.dice), (shift + stride * self._place) % 1)
        return {"faces": ways_to_roll(need.dice)[index][0]}


def sampled_tally(rules: Rules, fight: Fight, seed: str, seconds: float) -> Tally:
    deadline, tally = time.monotonic() + seconds, Tally()
    line = [_Character(fight.hit.actor)] * BATCH_FIGHTS
    for number in range(1, fight.injuries + 1):
        line.sort(key=_Character.how_hurt)
        dice, results = _EvenDice(f"{seed}:{number}", tally.observed), Counter[Result]()
        for place, character in enumerate(line):
            dice.next_character(fight.answers)
            outcome = fight.play(rules, number, character.actor, {}, dice.supply)
            assert isinstance(outcome, Outcome)
            tally.observed.note_left_out(outcome)
            results[result := Result.of(outcome.row)] += 1
            line[place] = character.having_suffered(outcome, result)
            if time.monotonic() > deadline:
                raise LimitError(
                    f"The plugins are too slow for odds: {BATCH_FIGHTS} tries took over {seconds:g} seconds. "
                    "Switch off the slow one, or ask about fewer Injuries."
                )
        if number == 1:
            tally.rows = {result: Fraction(count, BATCH_FIGHTS) for result, count in results.items()}
        met = Counter(character.harms for character in line)
        tally.totals.append(chance_of_each((harms, Fraction(n, BATCH_FIGHTS)) for harms, n in met.items()))
    return tally
