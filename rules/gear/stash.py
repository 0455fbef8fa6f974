"""What the party holds in common."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.gear.coins import Coins
from rules.gear.gear import Gear, Item, receive

MOST_STASHED = 200
NO_COINS = Coins()


@dataclass(frozen=True, slots=True)
class Stash:
    coins: Coins = NO_COINS
    gear: Gear = ()

    def plus(self, coins: Coins = NO_COINS, items: Iterable[Item] = ()) -> "Stash":
        gear = self.gear
        for item in items:
            gear = receive(gear, item, wear=False, most=MOST_STASHED)
        return Stash((self.coins + coins).within_limit(), gear)
