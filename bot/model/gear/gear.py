"""Changes to what is carried, and the questions that they can raise."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.errors import Refusal
from bot.model.events import OwnChange
from bot.model.exploring.timers import Countdown
from rules.gear.coins import Coins
from rules.gear.gear import Gear, Item


class GearAction(StrEnum):
    BUYS = "buys"
    GAINS = "gains"
    DROPS = "drops"
    PUTS_ON = "puts on"
    TAKES_OFF = "takes off"
    USES = "uses"
    EATS = "eats"
    LIGHTS = "lights"
    SELLS = "sells"


class GearChanged(OwnChange, frozen=True):
    """`also` is the rest of a list. `price` and `purse` replace `cost` and `copper`, which older entries hold."""

    action: GearAction
    item: str
    quantity: int = 1
    cost: int | None = None
    copper: int = 0
    worn_at_once: bool = False
    new_ac: int | None = None
    new_move: int | None = None
    notes: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    price: Coins | None = None
    purse: Coins | None = None
    left: int = 0
    light: Countdown | None = None


class Verb(StrEnum):
    """What is to be done with an item, as a button remembers it."""

    DROP = "drop"
    WEAR = "wear"
    USE = "use"
    SELL = "sell"
    GIVE = "give"
    TAKE = "take"


@dataclass(frozen=True)
class Errand:
    """A command on an item. `detail` is the price of a sale, who gets a gift, or what armor counts as."""

    verb: Verb
    character_id: str
    quantity: int | None = None
    detail: str = ""


class ItemUnclear(Refusal):
    def __init__(self, typed: str, errand: Errand, choices: Gear) -> None:
        self.errand = errand
        self.choices = choices
        super().__init__(f"“{typed}” is not quite {'its name' if len(choices) == 1 else 'clear'}. Which do you mean?")


class ArmorUnknown(Refusal):
    """About an item that is `carried`, or else one that is to be added."""

    def __init__(self, character_id: str, item: Item, *, carried: bool) -> None:
        self.character_id = character_id
        self.item = item
        self.carried = carried
        super().__init__(f"{item.name} is not in the catalogue. What armor does it count as?")
