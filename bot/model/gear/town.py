"""The trip back to town: what it would come to, and what it came to."""

from dataclasses import dataclass

from msgspec import Struct

from bot.model.characters.advancing import Share
from bot.model.events import GameChange, Who
from bot.model.gear.treasure import Natures
from rules.gear.coins import Coins
from rules.gear.gear import Gear

MOST_WARES = 100
"""As many as a card's menus can list."""


@dataclass(frozen=True)
class KeptBack:
    """The places, among a card's wares, of those not to be sold. `mark` stands for all that the card showed."""

    mark: str = ""
    places: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Wage:
    who: Who
    coins: Coins


@dataclass(frozen=True)
class Cut:
    """What `each` of those who went together gets."""

    among: tuple[Who, ...]
    each: Coins


@dataclass(frozen=True)
class Earning:
    among: tuple[Who, ...]
    xp: int


@dataclass(frozen=True)
class Town:
    """What Settle would do. `unlisted` counts the things with a worth that the card has no room for."""

    wares: Gear
    unlisted: int
    kept: KeptBack
    natures: Natures
    fetched: Coins
    from_hoards: Coins
    wages: tuple[Wage, ...]
    still_owed: tuple[Wage, ...]
    cuts: tuple[Cut, ...]
    left: Coins
    earnings: tuple[Earning, ...]

    @property
    def sold(self) -> Gear:
        return tuple(item for place, item in enumerate(self.wares) if place not in self.kept.places)

    @property
    def has_business(self) -> bool:
        return bool(self.sold or self.from_hoards or self.earnings)


class Payout(Struct, frozen=True, omit_defaults=True):
    """All that one member gets. An elf who went as each class in turn has two shares of `xp`."""

    who: Who
    coins: Coins = Coins()
    is_wage: bool = False
    new_move: int | None = None
    xp: tuple[Share, ...] = ()


class TownSettled(GameChange, frozen=True):
    """`left` is what would not divide, and `still_owed` the wages that the takings did not cover."""

    payouts: tuple[Payout, ...] = ()
    sold: Gear = ()
    fetched: Coins = Coins()
    from_hoards: Coins = Coins()
    left: Coins = Coins()
    still_owed: Coins = Coins()
    xp: int = 0
