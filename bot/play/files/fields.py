"""What a file knows of fields beyond their types. One that is not listed has its own name and the widest bounds."""

from bot.model.exploring.timers import Timer
from bot.model.limits import NAME_LENGTH, NOTES_LENGTH, WORDS_LENGTH
from bot.model.shapes import LARGEST_NUMBER
from bot.model.table import PlayerCharacter, Table
from rules.characters.attributes import HIGHEST_SCORE, LOWEST_SCORE, Attribute, Scores
from rules.characters.character import (
    MOST_HP,
    MOST_WAGE,
    MOST_XP,
    OVERRIDE_RANGES,
    Career,
    Character,
    Hireling,
    Overrides,
)
from rules.characters.classes import HIGHEST_LEVEL, CharacterClass
from rules.exploring.clock import Clock

Field = tuple[type, str]
LONGEST_LIST = 1_000

SPELT: dict[Field, str] = {
    (Character, "acting_class"): "class",
    (Career, "character_class"): "class",
    (PlayerCharacter, "owner"): "player",
    (PlayerCharacter, "sheet"): "character",
    (Table, "house"): "settings",
    (Timer, "ends"): "rounds_left",
}
OTHER_WORDS = {"magicuser": CharacterClass.WIZARD, "mage": CharacterClass.WIZARD, "fightingman": CharacterClass.FIGHTER}

# A number's least and most, or a text's least and most characters.
BOUNDS: dict[Field, tuple[int, int]] = {
    **{(Scores, attribute.name.lower()): (LOWEST_SCORE, HIGHEST_SCORE) for attribute in Attribute},
    **{(Overrides, name): span for name, span in OVERRIDE_RANGES.items()},
    (Career, "level"): (1, HIGHEST_LEVEL),
    (Career, "xp"): (0, MOST_XP),
    (Character, "name"): (1, NAME_LENGTH),
    (Character, "hp"): (0, MOST_HP),
    (Character, "max_hp"): (1, MOST_HP),
    (Character, "languages"): (0, WORDS_LENGTH),
    (Character, "notes"): (0, NOTES_LENGTH),
    (Clock, "day"): (1, LARGEST_NUMBER),
    (Hireling, "name"): (1, NAME_LENGTH),
    (Hireling, "notes"): (0, NOTES_LENGTH),
    (Hireling, "wage"): (0, MOST_WAGE),
    (Hireling, "hired_on"): (1, LARGEST_NUMBER),
    (Timer, "ends"): (1, 999_999),  # Undoing a turn can take one past the most that can be set.
}


def spelling(kind: type, name: str) -> str:
    return SPELT.get((kind, name), name)


def bounds(kind: type, name: str) -> tuple[int, int] | None:
    return BOUNDS.get((kind, name))
