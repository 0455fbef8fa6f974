"""The three classes and their level tables."""

from dataclasses import dataclass
from enum import StrEnum

from rules.characters.attributes import Attribute

HIGHEST_LEVEL = 10


class CharacterClass(StrEnum):
    CLERIC = "cleric"
    FIGHTER = "fighter"
    WIZARD = "wizard"


class Hazard(StrEnum):
    """What a save is against. Whether that is magic is a separate question."""

    MENTAL = "mental"
    DODGE = "dodge"
    SYSTEM_SHOCK = "system shock"
    POISON = "poison"
    PARALYSIS = "paralysis"
    DEATH = "death"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Level:
    xp: int
    attack_bonus: int
    save: int
    spells: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class ClassRules:
    prime: Attribute
    hit_die_bonus: int
    levels: tuple[Level, ...]
    resists: tuple[Hazard, ...] = ()
    resists_magic: bool = False


CLASSES = {
    CharacterClass.CLERIC: ClassRules(
        prime=Attribute.WISDOM,
        hit_die_bonus=0,
        resists=(Hazard.POISON, Hazard.PARALYSIS),
        levels=(
            Level(0, 0, 15),
            Level(1_500, 0, 14, (1,)),
            Level(3_000, 0, 13, (2,)),
            Level(6_000, 1, 12, (2, 1)),
            Level(12_000, 1, 11, (2, 2, 1)),
            Level(24_000, 2, 10, (2, 2, 1, 1)),
            Level(48_000, 2, 9, (2, 2, 2, 1, 1)),
            Level(96_000, 3, 8, (2, 2, 2, 2, 2)),
            Level(192_000, 4, 7, (3, 3, 3, 2, 2)),
            Level(384_000, 5, 6, (3, 3, 3, 3, 3)),
        ),
    ),
    CharacterClass.FIGHTER: ClassRules(
        prime=Attribute.STRENGTH,
        hit_die_bonus=+1,
        resists=(Hazard.POISON, Hazard.DEATH),
        levels=(
            Level(0, 0, 14),
            Level(2_000, 1, 13),
            Level(4_000, 2, 12),
            Level(8_000, 2, 11),
            Level(16_000, 3, 10),
            Level(32_000, 4, 9),
            Level(64_000, 4, 8),
            Level(128_000, 5, 7),
            Level(256_000, 6, 6),
            Level(512_000, 6, 5),
        ),
    ),
    CharacterClass.WIZARD: ClassRules(
        prime=Attribute.INTELLIGENCE,
        hit_die_bonus=-1,
        resists_magic=True,
        levels=(
            Level(0, 0, 15, (1,)),
            Level(2_500, 0, 14, (2,)),
            Level(5_000, 0, 13, (3, 1)),
            Level(10_000, 0, 12, (4, 2)),
            Level(20_000, 1, 11, (4, 2, 1)),
            Level(40_000, 1, 10, (4, 2, 2)),
            Level(80_000, 2, 9, (4, 3, 2, 1)),
            Level(160_000, 2, 8, (4, 3, 3, 2)),
            Level(320_000, 3, 7, (4, 3, 3, 2, 1)),
            Level(640_000, 3, 6, (4, 4, 3, 2, 2)),
        ),
    ),
}


def level_of(character_class: CharacterClass, level: int) -> Level:
    return CLASSES[character_class].levels[level - 1]
