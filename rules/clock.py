"""Game time: days, turns, rounds and what burns down."""

import re
from dataclasses import dataclass

ROUNDS_PER_TURN = 10
TURNS_PER_WANDERING_CHECK = 6
LIGHT_TURNS = {"torch": 6, "lantern": 24}


@dataclass(frozen=True, slots=True)
class Clock:
    """`rounds` counts from the start of the day."""

    day: int = 1
    rounds: int = 0

    @property
    def turn(self) -> int:
        return self.rounds // ROUNDS_PER_TURN

    @property
    def round(self) -> int:
        return self.rounds % ROUNDS_PER_TURN

    def after(self, rounds: int) -> "Clock":
        return Clock(self.day, self.rounds + rounds)

    def next_day(self) -> "Clock":
        return Clock(self.day + 1)


def light_turns(name: str) -> int | None:
    """How long the light in a name such as "Mira's torch" burns, if it names one."""
    lights = (turns for light, turns in LIGHT_TURNS.items() if re.search(rf"\b{light}(e?s)?\b", name, re.IGNORECASE))
    return next(lights, None)


def wandering_turns(before: Clock, after: Clock) -> list[int]:
    """The turns between two times of one day on which a wandering check falls."""
    return [turn for turn in range(before.turn + 1, after.turn + 1) if turn % TURNS_PER_WANDERING_CHECK == 0]
