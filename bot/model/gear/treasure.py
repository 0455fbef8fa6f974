"""Hoards, and what only the referee knows of them."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Struct

from bot.model.events import GameChange, SecretNote, Who
from bot.model.gear.earners import Went
from rules.counts import AtMost
from rules.gear.coins import Coins
from rules.gear.gear import Gear
from rules.gear.hoards import MOST_NATURES, MOST_PARTS, Nature, Treasure
from rules.gear.stash import Stash
from rules.rolls.expressions import Roll

MOST_HOARDS = 20
Natures = dict[str, Nature]
"""By the lot of the thing."""


class Hoard(Struct, frozen=True, omit_defaults=True):
    """What was found, which went into the stash at once, and what the referee has done about it since.

    `taken` are those of its coins that have left the stash by hand.
    """

    coins: Coins
    items: Annotated[Gear, AtMost(MOST_PARTS, "things in a hoard")] = ()
    split: bool = False
    awarded: bool = False
    taken: Coins = Coins()
    went: Went = {}

    @property
    def xp(self) -> int:
        return Treasure(self.coins, self.items).xp

    @property
    def untaken(self) -> Coins:
        return self.coins - self.taken.capped_at(self.coins)

    @property
    def to_split(self) -> bool:
        return bool(self.untaken) and not self.split

    @property
    def to_award(self) -> bool:
        return self.xp > 0 and not self.awarded

    @property
    def is_settled(self) -> bool:
        return not (self.to_split or self.to_award)

    def left_in(self, stash: Stash) -> Gear:
        lots = {item.lot for item in self.items}
        return tuple(item for item in stash.gear if item.lot in lots) if lots else ()


class TreasureSecrets(Struct, frozen=True, omit_defaults=True):
    natures: Annotated[Natures, AtMost(MOST_NATURES, "things to identify")] = {}


class HoardFound(GameChange, frozen=True):
    kept_current: ClassVar[bool] = True
    coins: Coins
    items: Gear = ()


class Sharer(Struct, frozen=True, omit_defaults=True):
    who: Who
    new_move: int | None = None


class HoardSplit(GameChange, frozen=True):
    """`each` is nothing where there was too little to go round."""

    each: Coins
    among: tuple[Sharer, ...]
    left: Coins


class Identified(GameChange, frozen=True):
    seems: str
    truth: str


class NaturesNoted(SecretNote, frozen=True):
    natures: Natures


class NaturesRecalled(SecretNote, frozen=True):
    """A reminder of what was just used, put on or sold."""

    natures: Natures


@dataclass(frozen=True)
class Looted:
    """How the referee's text was taken."""

    key: str
    rolls: list[Roll]
    remarks: list[str]
    natures: Natures


@dataclass(frozen=True)
class HoardNow:
    """A hoard that is not `open` has made way for newer ones, or was undone."""

    key: str
    hoard: Hoard
    left: Gear
    open: bool
    undone: bool


@dataclass(frozen=True)
class Unsettled:
    """What still waits for the referee, newest first. `holders` are by lot."""

    hoards: dict[str, Hoard]
    natures: Natures
    holders: dict[str, list[str]]
