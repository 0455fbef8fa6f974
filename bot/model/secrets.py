"""What only the referee may see, until they reveal it."""

from typing import ClassVar

from msgspec import Struct

from bot.model.events import Countdown, DiceRolled, Event, Tested, Who
from rules.exploration import Check, Mood, Task


class Secret(Event, frozen=True):
    @property
    def verdict(self) -> bool | None:
        """Whether it succeeded, where that has one answer."""
        return None


class SecretDie(Secret, frozen=True):
    """What lies behind a public Uncertain Success."""

    tested: Tested
    d6: int

    @property
    def verdict(self) -> bool:
        return self.tested.test.succeeds(6 if self.tested.at_a_cost else self.d6)


class SecretTest(SecretDie, frozen=True):
    """A test whose 2d6 are secret too. `would_show` is set if the next open test would give it away."""

    would_show: bool = False


class Attempt(Struct, frozen=True):
    who: Who
    check: Check


class SecretChecks(Secret, frozen=True):
    task: Task
    attempts: tuple[Attempt, ...]

    @property
    def verdict(self) -> bool | None:
        return self.attempts[0].check.succeeds if len(self.attempts) == 1 else None


class SecretDice(Secret, frozen=True):
    rolled: DiceRolled


class Reaction(Secret, frozen=True):
    who: Who
    mood: Mood


class Morale(Secret, frozen=True):
    who: Who
    mood: Mood


class WanderingChecks(Secret, frozen=True):
    by_turn: dict[int, Check]


class SecretTimers(Secret, frozen=True):
    timers: tuple[Countdown, ...]


class HoldoverDropped(Secret, frozen=True):
    who: Who


class Ruling(Secret, frozen=True):
    """The referee's word in place of the dice: a verdict, a success at the cost in `words`, or words alone."""

    succeeds: bool | None
    words: str = ""


class HandedOver(Secret, frozen=True):
    undoable: ClassVar[bool] = False
    by: Who
