"""Characters as they are shown. None of it is stored."""

from dataclasses import dataclass

from rules.characters.attributes import Attribute
from rules.characters.character import Character
from rules.gear.stash import Stash
from rules.house import HouseRules
from rules.rolls.attribute_tests import Odds
from rules.rolls.dice import Term


@dataclass(frozen=True)
class Sheet:
    """A character as every player may see them: `holdover` is the one last seen in the open."""

    id: str
    character: Character
    house: HouseRules
    holdover: int
    away: bool
    retired: bool
    yours: bool
    dead: bool = False


@dataclass(frozen=True)
class Party:
    table_name: str
    sheets: list[Sheet]
    stash: Stash


@dataclass(frozen=True)
class Chances:
    character_id: str | None
    name: str | None
    attribute: Attribute
    modifier: int
    terms: tuple[Term, ...]
    odds: Odds
    at_a_cost: bool
