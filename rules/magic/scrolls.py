"""Scrolls among a character's gear, and what reading one comes to."""

import re
from collections.abc import Sequence

from rules.gear.gear import Gear, Item
from rules.magic.spellbooks import LONGEST_SPELL_NAME, NOT_IN_A_NAME
from rules.magic.spells import EVERY_SPELL, Spell
from rules.names import keyboard_marks, plain, same_name
from rules.reading.spell_names import spell_named
from rules.rolls.attribute_tests import Result

CASTS_AT_ONCE = (Result.SUCCESS, Result.EXCEPTIONAL)
_NAMED_LAST = re.compile(r"(?:\S+ ){0,2}?scroll(?: of | ?[:,-] ?| (?=\())(?:\((.+)\)|(.+))", re.IGNORECASE)
_NAMED_FIRST = re.compile(r"(.+) (?:scroll|\(scroll\))", re.IGNORECASE)


def spell_on(item_name: str) -> str | None:
    """The spell's name in "Scroll of Sleep", "Scroll: Sleep", "Scroll (Sleep)" or "Sleep scroll"."""
    name = keyboard_marks(plain(item_name))
    found = _NAMED_LAST.fullmatch(name) or _NAMED_FIRST.fullmatch(name)
    return found[found.lastindex or 0] if found else None


def scrolls_in(gear: Gear, among: Sequence[Spell]) -> list[tuple[Item, str]]:
    """Each scroll with its spell's name, as the lists spell it if they have it. One of several spells is left out."""
    written = ((item, name) for item in gear if (name := spell_on(item.name)))
    named = ((item, s.name if (s := spell_named(name, (*among, *EVERY_SPELL))) else name) for item, name in written)
    return [(item, name) for item, name in named if len(name) <= LONGEST_SPELL_NAME and not {*name} & {*NOT_IN_A_NAME}]


def scroll_of(gear: Gear, spell: Spell) -> Item | None:
    """One that bears the very spell, or else its other form."""
    scrolls = scrolls_in(gear, [spell])
    exact = (item for item, name in scrolls if same_name(name, spell.name))
    either = (
        item for item, name in scrolls if any(s.name == name and s.book_name == spell.book_name for s in EVERY_SPELL)
    )
    return next(exact, None) or next(either, None)
