"""An encounter: who comes and how many, surprise, distance and reaction."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.errors import RuleError
from rules.exploring.checks import REACTIONS, Mood
from rules.exploring.lists import Draw, RandomList
from rules.fights.foes import Surprise, roll_surprise
from rules.fights.monsters import Monster
from rules.reading.amounts import Amount
from rules.reading.foes import FoeGroup, read_foes
from rules.rolls.dice import Dice, Sum, look_up, roll_sum

FEET_A_PIP = 10
_LONGEST_FOES = 12
_COUNTED = re.compile(r"d?[0-9]|.*[0-9]\)$", re.IGNORECASE)
_GOES_ON = re.compile(r"[,;:.-]|\w+ing\b|(?:with|in|on|at|from|led|who|that|asleep)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Encounter:
    """`numbers` are the foes' counts before they were rolled. `unread` is what a list's entry says besides."""

    foes: tuple[FoeGroup, ...]
    numbers: tuple[Amount, ...]
    surprise: Surprise
    distance: Sum
    reaction: Mood
    draw: Draw | None = None
    unread: str = ""

    @property
    def feet(self) -> int:
        return self.distance.total * FEET_A_PIP


def roll_encounter(dice: Dice, foes: Sequence[FoeGroup], draw: Draw | None = None, unread: str = "") -> Encounter:
    """Nobody speaks for the party yet, so no Charisma counts."""
    rolled, surprise = tuple(group.rolled(dice) for group in foes), roll_surprise(dice)
    distance, reaction = roll_sum(dice, 2, 6), roll_sum(dice, 2, 6)
    mood = Mood(reaction, look_up(REACTIONS, reaction.total))
    return Encounter(rolled, tuple(group.count for group in foes), surprise, distance, mood, draw, unread)


def draw_encounter(dice: Dice, table: RandomList, remembered: Sequence[Monster]) -> Encounter:
    """An entry need not name foes: "a cold draught" is an encounter with nobody to fight."""
    draw = table.pick(dice)
    foes, unread = foes_in(draw.text, remembered)
    return roll_encounter(dice, foes, draw if foes else draw.with_its_dice(dice), unread)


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
