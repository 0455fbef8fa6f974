"""Changes to hit points and gold."""

from bot.model.events import OwnChange
from rules.counts import Direction
from rules.gear.coins import Coins
from rules.rolls.expressions import Roll


class HpChanged(OwnChange, frozen=True):
    direction: Direction
    roll: Roll
    amount: int
    hp: int
    max_hp: int
    halved: bool = False


class GoldChanged(OwnChange, frozen=True):
    """`amount` and `purse` replace `coin` and `copper`, which older entries hold."""

    direction: Direction
    roll: Roll
    coin: str = ""
    copper: int = 0
    new_move: int | None = None
    amount: Coins = Coins()
    in_return: Coins = Coins()
    purse: Coins = Coins()
