"""Time passing."""

from bot.model.events import GameChange, SecretRoll
from bot.model.exploring.timers import Countdown
from rules.exploring.checks import Check
from rules.exploring.clock import Clock
from rules.exploring.encounters import Encounter


class TimePassed(GameChange, frozen=True):
    clock: Clock
    rounds: int
    timers: tuple[Countdown, ...] = ()


class DayBegan(GameChange, frozen=True):
    day: int
    timers: tuple[Countdown, ...] = ()
    may_prepare: bool = False


class WanderingChecks(SecretRoll, frozen=True):
    """`met` is what came on each turn, if the referee had picked a list."""

    by_turn: dict[int, Check]
    met: dict[int, Encounter] = {}
