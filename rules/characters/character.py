"""A character sheet. It stores scores and possessions; everything else is derived."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from rules.characters.ancestries import ANCESTRIES, Ancestry, AncestryRules
from rules.characters.attributes import Attribute, Scores, modifier
from rules.characters.classes import CLASSES, CharacterClass, ClassRules, Level, level_of
from rules.counts import AtMost, Count
from rules.fights.monsters import Monster
from rules.gear.coins import MOST_COPPER, Coins
from rules.gear.gear import MOST_ITEMS, MOST_QUANTITY, Gear
from rules.house import HouseRules
from rules.magic.spellbooks import Spellbook
from rules.names import id_for

MOST_HP, MOST_XP, MOST_HIRELINGS = 999, 99_999_999, 30
OVERRIDE_RANGES = {"attack_bonus": (-10, 30), "save": (1, 30), "ac": (-20, 19), "move": (0, 99)}


@dataclass(frozen=True, slots=True)
class Career:
    character_class: CharacterClass
    level: int = 1
    xp: Count = 0

    @property
    def id(self) -> str:
        return self.character_class.value


@dataclass(frozen=True, slots=True)
class Hireling:
    """One with `stats` fights, and has hit points."""

    name: str
    special: bool = True
    id: str = ""
    stats: Monster | None = None
    hp: Count = 0
    max_hp: int = 0

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", id_for(self.name))

    def breaches(self) -> Iterator[tuple[str, str]]:
        if not 0 <= self.hp <= self.max_hp <= MOST_HP:
            yield "hp", f"{self.name} would have more than {min(self.max_hp, MOST_HP)} HP."
        if (self.stats is None) != (self.max_hp == 0):
            yield "", f"{self.name} would have hit points without numbers, or numbers without hit points."


@dataclass(frozen=True, slots=True)
class Overrides:
    """Figures that stand in for the derived ones, since printings differ. `ac` is descending."""

    attack_bonus: int | None = None
    save: int | None = None
    ac: int | None = None
    move: int | None = None


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    ancestry: Ancestry
    acting_class: CharacterClass
    careers: tuple[Career, ...]
    scores: Scores
    hp: Count
    max_hp: int
    coins: Coins = Coins()
    gear: Annotated[Gear, AtMost(MOST_ITEMS, "different items")] = ()
    hirelings: Annotated[tuple[Hireling, ...], AtMost(MOST_HIRELINGS, "hirelings")] = ()
    languages: str = ""
    notes: str = ""
    overrides: Overrides = Overrides()
    spells: Spellbook = Spellbook()

    @property
    def career(self) -> Career:
        return next(career for career in self.careers if career.character_class is self.acting_class)

    @property
    def level(self) -> Level:
        return level_of(self.acting_class, self.career.level)

    @property
    def class_rules(self) -> ClassRules:
        return CLASSES[self.acting_class]

    @property
    def ancestry_rules(self) -> AncestryRules:
        return ANCESTRIES[self.ancestry]

    @property
    def attack_bonus(self) -> int:
        return self.level.attack_bonus if self.overrides.attack_bonus is None else self.overrides.attack_bonus

    @property
    def save(self) -> int:
        return self.level.save if self.overrides.save is None else self.overrides.save

    def modifier(self, attribute: Attribute, house: HouseRules) -> int:
        return modifier(self.scores[attribute], house.modifiers)

    def with_career(self, changed: Career) -> "Character":
        careers = (changed if old.character_class is changed.character_class else old for old in self.careers)
        return replace(self, careers=tuple(careers))

    def breaches(self) -> Iterator[tuple[str, str]]:
        """What cannot be true of a sheet, as the count at fault, if there is one, and words."""
        if self.hp > self.max_hp:
            yield "hp", f"{self.name} would have more than {self.max_hp} HP."
        if self.coins.copper > MOST_COPPER:
            yield "coins", f"{self.name} would hold more than {Coins.fewest(MOST_COPPER)}."
        if any(career.xp > MOST_XP for career in self.careers):
            yield "careers", f"{self.name} would have more than {MOST_XP:,} XP."
        if any(item.quantity > MOST_QUANTITY for item in self.gear):
            yield "gear", f"{self.name} would carry more than {MOST_QUANTITY:,} of one item."
        slots = [item.slot for item in self.gear if item.worn and item.slot]
        if len(slots) > len(set(slots)):
            yield "", f"{self.name} would wear two suits of armor, or two shields. Take one off first."
