"""Taking on hirelings, and parting with them."""

from bot.model.events import GameChange, OwnChange, Who
from rules.counts import Direction
from rules.rolls.expressions import Roll


class Hired(GameChange, frozen=True):
    who: Who
    hireling: str
    special: bool
    notes: tuple[str, ...] = ()
    hp: int = 0


class Dismissed(GameChange, frozen=True):
    who: Who
    hireling: str


class HirelingHpChanged(OwnChange, frozen=True):
    """`who` bears the hireling's name."""

    direction: Direction
    roll: Roll
    hp: int
    max_hp: int
