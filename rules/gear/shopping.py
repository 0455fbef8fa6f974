"""Shopping lists, and what gear sells for."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.errors import RuleError
from rules.gear.coins import COPPER_IN, Coins
from rules.gear.equipment import CATALOGUE, Ware, find_ware, wares_like
from rules.gear.gear import Item, make_item
from rules.names import nearest_names
from rules.reading.coins import read_coins
from rules.reading.items import MOST_QUANTITY, read_count, split_list

MOST_COMPLETIONS = 25
_BUNDLES = re.compile(r"(?:bundles?|packs?|quivers?|cases?|sets?) (?:of )?", re.IGNORECASE)
_WEEK_OF_RATIONS = re.compile(r"week[s'’]* (?:of )?(?:trail )?rations", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:(.*), *)?((?:[0-9]+ )?)([^,]*)")
_PRICE = re.compile(r" · [0-9,]+ gp\b")
_EACH = re.compile(r" ?(?:each|apiece|ea\.?)$", re.IGNORECASE)
_AND = re.compile(r" (?:and|with|&|\+) (?!steel(?! mirror)|[0-9]$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Purchase:
    ware: Ware
    bundles: int = 1

    @property
    def item(self) -> Item:
        return make_item(self.ware.name, self.bundles * self.ware.bundle)

    def __str__(self) -> str:
        number = self.bundles * self.ware.bundle
        return f"{self.ware.name} ×{number:,}" if number > 1 else self.ware.name


def cost_of(purchases: Iterable[Purchase]) -> Coins:
    return Coins(gp=sum(one.ware.gp * one.bundles for one in purchases))


def read_shopping_list(text: str, times: int = 1) -> tuple[Purchase, ...]:
    """A count in the text is of single things, rounded up to whole bundles. `times` is of bundles."""
    things = [thing for part in split_list(_PRICE.sub("", text).replace("·", ";")) for thing in _AND.split(part)]
    if not things:
        raise RuleError("Name something to buy, or a list such as: chain mail, shield, 2 large sacks.")
    if times > 1 and len(things) > 1:
        raise RuleError("quantity: is for one thing. In a list, put each count before its name: 2 large sacks.")
    wanted: Counter[Ware] = Counter()
    for thing in things:
        counted = read_count(thing)
        in_bundles = _BUNDLES.match(counted.name)
        inner = read_count(counted.name[in_bundles.end() :]) if in_bundles else counted
        if _WEEK_OF_RATIONS.fullmatch(inner.name):
            wanted[_ware_named("rations")] += 7 * (inner.fixed or 1)
            continue
        ware = _ware_named(inner.name)
        wanted[ware] += (inner.fixed or ware.bundle) * ((counted.fixed or 1) if in_bundles else 1)
    purchases = tuple(Purchase(ware, -(-number // ware.bundle) * times) for ware, number in wanted.items())
    if any(one.bundles * one.ware.bundle > MOST_QUANTITY for one in purchases):
        raise RuleError(f"There is room for at most {MOST_QUANTITY:,} of one item.")
    return purchases


def completions(text: str) -> list[tuple[str, Coins]]:
    """A list that is still being typed, with each way to end its last thing and what it would then cost."""
    before, count, start = found.groups("") if (found := _UNFINISHED.fullmatch(text.strip())) else ("", "", "")
    wares = wares_like(start) if start else CATALOGUE
    lists = [f"{before}, {count}{ware.name}".removeprefix(", ") for ware in wares] if before or count else []
    try:
        return [(one, cost_of(read_shopping_list(one))) for one in lists[:MOST_COMPLETIONS]]
    except RuleError:
        return []


def _ware_named(name: str) -> Ware:
    wares = wares_like(name)
    if len(wares) == 1:
        return wares[0]
    nearest = [ware.name for ware in wares[:4]] or nearest_names(name, [ware.name for ware in CATALOGUE])
    maybe = f" Did you mean {' or '.join(nearest)}?" if nearest else ""
    raise RuleError(f"The catalogue has no “{name}”, so nothing was bought.{maybe} /gear add takes anything.")


@dataclass(frozen=True, slots=True)
class Price:
    coins: Coins
    each: bool = False

    def of(self, quantity: int) -> Coins:
        return Coins(*(count * quantity for count in self.coins.by_kind.values())) if self.each else self.coins

    def __str__(self) -> str:
        return f"{self.coins} each" if self.each else str(self.coins)


def read_price(text: str) -> Price:
    """Such as "25", "2 gp 5 sp" or "5 gp each"."""
    each = _EACH.search(text.strip())
    coins = read_coins(_EACH.sub("", text.strip())).fixed
    if coins is None:
        raise RuleError("A price is a number, such as 25 gp. Roll any dice first.")
    return Price(coins.within_limit(), bool(each))


def sale_price(item: Item, quantity: int) -> Coins | None:
    """A treasure's whole worth, or half the catalogue's price. None for what has neither, such as magic."""
    if item.worth:
        return Coins.fewest(item.worth * quantity)
    ware = item.ware or find_ware(item.name)
    if ware is None or item.enchanted:
        return None
    return Coins.fewest(ware.gp * COPPER_IN["gp"] * quantity // (2 * ware.bundle))
