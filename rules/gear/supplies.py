"""What gets used up: torches, oil, rations and missiles."""

from dataclasses import dataclass, replace

from rules.exploring.clock import LIGHT_TURNS
from rules.gear.equipment import MISSILES
from rules.gear.gear import Gear, Item, drop_item, how_many
from rules.gear.item_names import ware_of
from rules.names import name_key

TORCHES = "Torches"
LANTERN = "Lantern"
OIL = "Pint of oil"
RATIONS = "Trail rations"


@dataclass(frozen=True, slots=True)
class Used:
    """`spent` is None when there was nothing to use. `left` counts what remains of it."""

    gear: Gear
    spent: Item | None = None
    left: int = 0
    light: str | None = None

    @property
    def turns(self) -> int:
        return LIGHT_TURNS[self.light] if self.light else 0


def kind_of(item: Item) -> str | None:
    """Older sheets hold "Silver arrows" with no kind."""
    if item.kind:
        return item.kind
    ware = ware_of(item.name, special=item.enchanted)
    return ware.name if ware else None


def supply_of(gear: Gear, kind: str) -> list[Item]:
    """The plainest first."""
    stacks = [item for item in gear if kind_of(item) == kind]
    return sorted(stacks, key=lambda item: (item.enchanted, item.worth, item.name != kind))


def is_for_using(item: Item) -> bool:
    return kind_of(item) in (TORCHES, LANTERN, RATIONS, "Holy water") or "potion" in name_key(item.name)


def use(gear: Gear, held: Item) -> Used:
    """A lantern stays, and burns a pint of oil. Anything else is used up."""
    kind = kind_of(held)
    if kind == LANTERN:
        return replace(_spend(gear, _plainest(gear, OIL)), light="lantern")
    used = _spend(gear, held)
    if kind == TORCHES:
        return replace(used, light="torch")
    if kind == OIL and supply_of(gear, LANTERN):
        return replace(used, light="lantern")
    return used


def eat(gear: Gear, days: int) -> tuple[Gear, int]:
    """A ration a day, for as long as they last: what is left, and how many were eaten."""
    eaten = 0
    for stack in supply_of(gear, RATIONS):
        meals = min(stack.quantity, days - eaten)
        gear = drop_item(gear, stack, meals)
        eaten += meals
    return gear, eaten


def missile_kind(weapon: Item) -> str | None:
    return MISSILES.get(weapon.kind or "")


def launcher_for(gear: Gear, missile: Item, preferred: Item | None = None) -> Item | None:
    """The bow, crossbow or sling that shoots it."""
    kind = kind_of(missile)
    weapons = (preferred, *gear) if preferred else gear
    return next((item for item in weapons if kind and missile_kind(item) == kind), None)


def shoot(gear: Gear, weapon: Item, chosen: Item | None = None) -> Used:
    """Use up the missile chosen, or else the plainest that fits. Its bonus counts for the shot."""
    kind = missile_kind(weapon)
    return _spend(gear, chosen or _plainest(gear, kind)) if kind else Used(gear)


def _plainest(gear: Gear, kind: str) -> Item | None:
    return next(iter(supply_of(gear, kind)), None)


def _spend(gear: Gear, held: Item | None) -> Used:
    if held is None:
        return Used(gear)
    left = drop_item(gear, held, 1)
    return Used(left, replace(held, quantity=1), how_many(left, held))
