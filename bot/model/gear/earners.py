"""Whom a hoard or a fight belongs to."""

from dataclasses import dataclass

from rules.characters.classes import CharacterClass

Went = dict[str, CharacterClass]
"""Who was in the party, by id, and the class that each acted as. It is empty where that was not recorded."""


@dataclass(frozen=True)
class Earner:
    """A character, and the class that their XP goes to."""

    id: str
    career: CharacterClass
