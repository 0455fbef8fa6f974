"""The party's saving throws."""

from bot.model.events import OpenRoll, Who
from rules.characters.classes import Hazard
from rules.fights.combat import Save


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
