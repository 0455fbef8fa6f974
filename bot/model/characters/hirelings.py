"""Taking on hirelings, and parting with them."""

from bot.model.events import GameChange, Who
from rules.gear.coins import Coins
from rules.gear.gear import Gear


class Hired(GameChange, frozen=True):
    """`hp` is set for one who fights. They are hired `again` when only their terms or numbers change."""

    who: Who
    hireling: str
    special: bool
    notes: tuple[str, ...] = ()
    hp: int = 0
    wage: int = 0
    again: bool = False


class Dismissed(GameChange, frozen=True):
    """The `coins` and `items` that they carried went to the stash. `unpaid` is the wages that were due."""

    who: Who
    hireling: str
    dead: bool = False
    coins: Coins = Coins()
    items: Gear = ()
    unpaid: Coins = Coins()
