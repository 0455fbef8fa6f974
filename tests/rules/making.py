from dataclasses import replace

from rules.characters.ancestries import Ancestry
from rules.characters.attributes import Attribute, Scores
from rules.characters.classes import CharacterClass
from rules.characters.creation import new_character
from rules.gear.coins import Coins
from rules.house import HouseRules

HOUSE = HouseRules()


def scores(**given):
    return Scores(**{attribute.value: 10 for attribute in Attribute} | given)


def someone(calling="fighter", ancestry="human", level=1, gear=(), copper=0, **given):
    character = new_character("Someone", Ancestry(ancestry), CharacterClass(calling), scores(**given), level, hp=5)
    return replace(character, gear=tuple(gear), coins=Coins.fewest(copper))


def span(text):
    """A printed range such as "4-8", as its numbers."""
    low, _, high = text.partition("-")
    return range(int(low), int(high or low) + 1)


def terms(roll):
    return {term.name: term.value for term in roll.terms}
