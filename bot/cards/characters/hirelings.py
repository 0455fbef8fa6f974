"""Hirelings."""

from bot.cards.describe import deed, describe
from bot.cards.text import armor_class, dice_working, dotted, escape, hit_points, name, small
from bot.model.characters.hirelings import Dismissed, Hired, HirelingHpChanged
from rules.characters.character import Hireling
from rules.counts import Direction
from rules.rolls.expressions import Handful

_DEEDS = {Direction.DOWN: "takes", Direction.UP: "heals", Direction.SET: "is set to"}


@describe.register
def _hired(hired: Hired) -> list[str]:
    kind = "special" if hired.special else "basic"
    fights = f" who fights, with {hired.hp} HP" if hired.hp else ""
    return [
        f"{name(hired.who)} takes on {escape(hired.hireling)}, a {kind} hireling{fights}.",
        *map(small, hired.notes),
    ]


@describe.register
def _dismissed(dismissed: Dismissed) -> list[str]:
    return [f"{name(dismissed.who)} parts with {escape(dismissed.hireling)}."]


@deed.register
def _hp_deed(changed: HirelingHpChanged) -> str:
    rolled = any(isinstance(part, Handful) for part in changed.roll.working)
    working = f"{dice_working(changed.roll)} = " if rolled else ""
    return f"{name(changed.who)} {_DEEDS[changed.direction]} {working}{max(0, changed.roll.total)}"


@describe.register
def _hp_changed(changed: HirelingHpChanged) -> list[str]:
    return [dotted(deed(changed), hit_points(changed.hp, changed.max_hp))]


def hireling_line(hireling: Hireling) -> str:
    """As a sheet lists them."""
    remarks = [] if hireling.special else ["basic"]
    if hireling.stats:
        remarks += [hit_points(hireling.hp, hireling.max_hp), armor_class(hireling.stats.ac)]
    return escape(hireling.name) + (f" ({dotted(*remarks)})" if remarks else "")
