"""What an entry of a list means once it is drawn: the dice that it names, and the foes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules.errors import RuleError
from rules.exploring.encounters import Encounter, roll_encounter
from rules.exploring.lists import Draw, RandomList
from rules.fights.groups import FoeGroup
from rules.fights.monsters import Monster
from rules.reading.amounts import DICE, read_number
from rules.reading.foes.groups import read_foes
from rules.rolls.dice import Dice
from rules.rolls.expressions import Roll

_MOST_ROLLS = 5
_DICE = re.compile(
    rf"""
    ^ [0-9]{{1,4}} - [0-9]{{1,4}} (?= [ ] [^x×*] )    # the count in "1-6 rats"
    | \b {DICE}                                       # 2d6 x 10
    """,
    re.VERBOSE | re.IGNORECASE,
)
_STAT_LINE = re.compile(r"\b(?:AC|HD)\b")
_LONGEST_FOES = 12
_COUNTED = re.compile(r"d?[0-9]|.*[0-9]\)$", re.IGNORECASE)
_GOES_ON = re.compile(r"[,;:.-]|\w+ing\b|(?:with|in|on|at|from|led|who|that|asleep)\b", re.IGNORECASE)


def draw_from(dice: Dice, table: RandomList) -> Draw:
    """An entry, with each total in place of its dice."""
    return _with_its_dice(dice, table.pick(dice))


def _with_its_dice(dice: Dice, draw: Draw) -> Draw:
    """A stat line's dice are left alone, but for the count in front."""
    rolls: list[Roll] = []
    is_stat_line = _STAT_LINE.search(draw.text) is not None

    def rolled(found: re.Match[str]) -> str:
        if len(rolls) == _MOST_ROLLS or (is_stat_line and found.start() > 0):
            return found[0]
        try:
            rolls.append(read_number(found[0]).roll(dice))
        except RuleError:
            return found[0]
        return f"{rolls[-1].total:,}"

    text = _DICE.sub(rolled, draw.text)
    return replace(draw, text=text, rolls=tuple(rolls))


def draw_encounter(dice: Dice, table: RandomList, remembered: Sequence[Monster]) -> Encounter:
    """An entry need not name foes: "a cold draught" is an encounter with nobody to fight."""
    draw = table.pick(dice)
    foes, unread = foes_in(draw.text, remembered)
    return roll_encounter(dice, foes, draw if foes else _with_its_dice(dice, draw), unread)


def foes_in(entry: str, remembered: Sequence[Monster]) -> tuple[tuple[FoeGroup, ...], str]:
    """The foes that an entry starts with, and the rest of it: "2d4 kobolds raiding a larder"."""
    ends = [found.start() for found in re.finditer(r"[,;:.]? ", entry)][:_LONGEST_FOES]
    for end in (len(entry), *reversed(ends)):
        foes, rest = entry[:end], entry[end:].strip()
        # "Wolf pelts" and "a goblin corpse" are nobody to fight.
        if not rest or _COUNTED.match(foes) or _GOES_ON.match(rest):
            with suppress(RuleError):
                return read_foes(foes, remembered), rest.lstrip(",;:.- ")
    return (), entry
