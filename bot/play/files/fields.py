"""How a file spells the few fields that do not go by their own names."""

from bot.model.exploring.timers import Timer
from bot.model.table import PlayerCharacter, Table
from rules.characters.character import Career, Character
from rules.characters.classes import CharacterClass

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


def spelling(kind: type, name: str) -> str:
    return SPELT.get((kind, name), name)
