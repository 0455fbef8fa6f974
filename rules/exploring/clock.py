"""Game time: days, turns, rounds and what burns down."""

import re
from dataclasses import dataclass
from typing import Annotated

from rules.counts import LARGEST_NUMBER, Count, Within

ROUNDS_PER_TURN = 10
TURNS_PER_NIGHT = 48
TURNS_PER_DAY = 144
TURNS_PER_WANDERING_CHECK = 6
LIGHT_TURNS = {"torch": 6, "lantern": 24}


@dataclass(frozen=True, slots=True)
class Clock:
    """`rounds` counts from the start of the day. `elapsed` counts rounds across days, and is what timers go by."""

    day: Annotated[Count, Within(1, LARGEST_NUMBER)] = 1
    rounds: Count = 0
    elapsed: Count = 0

    @property
    def turn(self) -> int:
        return self.rounds // ROUNDS_PER_TURN

    @property
    def round(self) -> int:
        return self.rounds % ROUNDS_PER_TURN

    def after(self, rounds: int) -> "Clock":
        return Clock(self.day, self.rounds + rounds, self.elapsed + rounds)

    def next_day(self, days: int = 1) -> "Clock":
        """What is left of today passes, and never less than a night."""
        whole_days = (days - 1) * TURNS_PER_DAY * ROUNDS_PER_TURN
        tonight = max(TURNS_PER_DAY * ROUNDS_PER_TURN - self.rounds, TURNS_PER_NIGHT * ROUNDS_PER_TURN)
        return Clock(self.day + days, 0, self.elapsed + tonight + whole_days)


def light_turns(name: str) -> int | None:
    """How long the light in a name such as "Mira's torch" burns, if it names one."""
    for light, turns in LIGHT_TURNS.items():
        if re.search(rf"\b{light}(?:e?s)?\b", name, re.IGNORECASE):
            return turns
    return None


def wandering_turns(before: Clock, after: Clock, every: int = TURNS_PER_WANDERING_CHECK) -> list[int]:
    """The turns between two times of one day on which a wandering check falls."""
    return [turn for turn in range(before.turn + 1, after.turn + 1) if turn % every == 0]
