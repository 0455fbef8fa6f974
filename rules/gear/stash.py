"""What the party holds in common."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.counts import AtMost
from rules.gear.coins import MOST_COPPER, Coins
from rules.gear.gear import Gear, Item, receive

MOST_STASHED = 200
NO_COINS = Coins()


@dataclass(frozen=True, slots=True)
class Stash:
    coins: Coins = NO_COINS
    gear: Annotated[Gear, AtMost(MOST_STASHED, "different items in the stash")] = ()

    def breaches(self) -> Iterator[tuple[str, str]]:
        if self.coins.copper > MOST_COPPER:
            yield "coins", f"The stash would hold more than {Coins.fewest(MOST_COPPER)}."

    def plus(self, coins: Coins = NO_COINS, items: Iterable[Item] = ()) -> "Stash":
        gear = self.gear
        for item in items:
            gear = receive(gear, item, wear=False, most=MOST_STASHED)
        return Stash((self.coins + coins).within_limit(), gear)
