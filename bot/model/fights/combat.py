"""Attacks and initiative."""

from msgspec import Struct

from bot.model.events import OpenRoll, Who
from rules.fights.combat import Attack, Hereditary, Initiative


class Strike(Struct, frozen=True):
    """What an attack did to a foe whose numbers were there to judge it by. A sleeper who survives it `wakes`."""

    foe: str
    name: str
    hits: bool
    falls: bool = False
    wakes: bool = False


class Attacked(OpenRoll, frozen=True):
    """`hereditary` is as it was asked for. `nth` counts their attacks in this round of a fight."""

    who: Who
    weapon: str
    attack: Attack
    thrown: bool = False
    hereditary: Hereditary | None = None
    modifier: int = 0
    notes: tuple[str, ...] = ()
    reason: str = ""
    down: bool = False
    strike: Strike | None = None
    nth: int = 1


class HirelingBlow(Struct, frozen=True):
    """`dice` are the damage's, such as 2d4."""

    weapon: str
    dice: str
    attack: Attack
    strike: Strike | None = None


class HirelingAttacked(OpenRoll, frozen=True):
    """With the attacks of their stat line. With a weapon from their gear it is an `Attacked`."""

    who: Who
    ally: str
    blows: tuple[HirelingBlow, ...]
    weapon: str | None = None
    modifier: int = 0
    reason: str = ""
    down: bool = False
    nth: int = 1


class Combatant(Struct, frozen=True):
    who: Who
    initiative: Initiative
    place: int
    down: bool = False


class InitiativeRolled(OpenRoll, frozen=True):
    order: tuple[Combatant, ...]
