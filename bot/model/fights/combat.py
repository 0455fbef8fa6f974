"""Attacks, saves and initiative."""

from msgspec import Struct

from bot.model.events import OpenRoll, Who
from rules.characters.classes import Hazard
from rules.fights.combat import Attack, Hereditary, Initiative, Save


class Strike(Struct, frozen=True):
    """What an attack did to a foe whose numbers were there to judge it by."""

    foe: str
    name: str
    hits: bool
    falls: bool = False


class Attacked(OpenRoll, frozen=True):
    """`hereditary` is as it was asked for."""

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


class HirelingBlow(Struct, frozen=True):
    """`dice` are the damage's, such as 2d4."""

    weapon: str
    dice: str
    attack: Attack
    strike: Strike | None = None


class HirelingAttacked(OpenRoll, frozen=True):
    who: Who
    ally: str
    blows: tuple[HirelingBlow, ...]
    weapon: str | None = None
    modifier: int = 0
    reason: str = ""
    down: bool = False


class Saved(OpenRoll, frozen=True):
    """`ally` is set for a hireling."""

    who: Who
    save: Save
    against: Hazard
    magic: bool = False
    modifier: int = 0
    notes: tuple[str, ...] = ()
    reason: str = ""
    down: bool = False
    ally: str | None = None


class Combatant(Struct, frozen=True):
    who: Who
    initiative: Initiative
    place: int
    down: bool = False


class InitiativeRolled(OpenRoll, frozen=True):
    order: tuple[Combatant, ...]
