"""A hoard, its XP, and the true natures of its things."""

import re
from dataclasses import dataclass, replace

from rules.errors import RuleError
from rules.gear.coins import COPPER_IN, Coins
from rules.gear.equipment import spelling
from rules.gear.gear import LONGEST_ITEM_NAME, Gear, Item, make_item
from rules.names import plain
from rules.reading.coins import coins_in
from rules.reading.items import read_bonus

HOARD_LENGTH, MOST_PARTS, NATURE_LENGTH, MOST_NATURES = 4_000, 50, 300, 500
_WORTH = re.compile(r"(?:^| ?\(|,? (?=worth))(?:(?:really )?worth )?([0-9][0-9,.]* ?[gsc]p|worthless)(?: each)?\)?$")


@dataclass(frozen=True, slots=True)
class Treasure:
    coins: Coins = Coins()
    items: Gear = ()

    @property
    def xp(self) -> int:
        """1 XP a gp, by what the players can see."""
        return (self.coins.copper + sum(item.worth * item.quantity for item in self.items)) // COPPER_IN["gp"]


@dataclass(frozen=True, slots=True)
class Nature:
    """What a thing `seems` to the players, and what the referee wrote of it in square brackets."""

    seems: str
    truth: str

    def __post_init__(self) -> None:
        if not 1 <= len(self.seems) <= LONGEST_ITEM_NAME or self.seems != plain(self.seems):
            raise RuleError(f"An item's name is one line of at most {LONGEST_ITEM_NAME} characters.")
        if not 1 <= len(self.truth) <= NATURE_LENGTH or self.truth != plain(self.truth):
            raise RuleError(f"Square brackets hold one line of at most {NATURE_LENGTH} characters.")


def identified(item: Item, nature: Nature) -> Item:
    """The same thing under its true name. The truth may be a name, a bonus, a worth or a remark such as "cursed"."""
    truth, worth = nature.truth.rstrip("."), item.worth
    try:
        if found := _WORTH.search(truth.lower()):
            price = coins_in(found[1])
            truth, worth = truth[: found.start()], price.fixed.copper if price and price.fixed else 0
        true = make_item(_true_name(item.name, truth), item.quantity, magic=item.magic, worth=worth, lot=item.lot)
    except RuleError:
        # Such as a name that is too long. The table still hears the whole truth.
        return item
    true = replace(true, id=item.id, kind=true.kind or item.kind, pounds=true.pounds or item.pounds)
    return replace(true, worn=item.worn and true.slot == item.slot)


def _true_name(seems: str, truth: str) -> str:
    first = re.split(r"[;:.] |, (?![-+][0-9])| \(| - ", truth, maxsplit=1)[0]
    name = truth if len(truth) <= LONGEST_ITEM_NAME else first
    if not name:
        return seems
    if re.match("[-+][0-9](?:$|[,;/]| vs)", name):
        return f"{read_bonus(seems)[0]} {name}"
    shares_a_word = set(map(spelling, seems.split())) & set(map(spelling, first.split()))
    if shares_a_word or name[0].isupper() or " of " in first or make_item(name).kind:
        return name[0].upper() + name[1:]
    return f"{seems} ({name})"


def taken_at_once(stack: Item) -> int:
    """Arrows and torches go by the bundle, and anything else one at a time."""
    return stack.quantity if stack.ware and stack.ware.bundle > 1 else 1
