"""A character sheet. It stores scores and possessions; everything else is derived."""

from dataclasses import dataclass, replace

from rules.ancestries import ANCESTRIES, Ancestry, AncestryRules
from rules.attributes import Attribute, Scores, modifier
from rules.classes import CLASSES, CharacterClass, ClassRules, Level, level_of
from rules.gear import Gear
from rules.house import HouseRules

MOST_HP, MOST_XP, MOST_COPPER = 999, 99_999_999, 99_999_999_900
OVERRIDE_RANGES = {"attack_bonus": (-10, 30), "save": (1, 30), "ac": (-20, 19), "move": (0, 99)}


@dataclass(frozen=True, slots=True)
class Career:
    character_class: CharacterClass
    level: int = 1
    xp: int = 0


@dataclass(frozen=True, slots=True)
class Hireling:
    name: str
    special: bool = True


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
    hp: int
    max_hp: int
    copper: int = 0
    gear: Gear = ()
    hirelings: tuple[Hireling, ...] = ()
    languages: str = ""
    notes: str = ""
    overrides: Overrides = Overrides()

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
