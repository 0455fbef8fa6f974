"""A room's boxed text, its foes and its treasure, as text for the readers of each."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.fights.groups import FoeGroup
from rules.fights.monsters import Monster
from rules.names import name_key
from rules.reading.foes.groups import read_foes
from rules.reading.foes.known import Monsters
from rules.reading.foes.prose import stat_lines_in
from rules.reading.foes.wording import write_groups
from rules.reading.keys.contents import Paragraph, Part, said_under
from rules.reading.result import Reading

_END_OF_SENTENCE = re.compile(r"(?<=[.!?]) (?=[A-Z])|\n")
_SOUNDS_LIKE_TREASURE = re.compile(
    r"""
      \d \ ? [cgsep]\.?p \b  # 300 gp
    | (?: gold | silver | copper | electrum | platinum ) \ (?: pieces | coins )
    | \b (?: potion | scroll | wand | ring ) s? \ of \b  # a wand of
    | (?: sword | dagger | axe | mace | mail | armou?r | shield | bow | spear ) ,? \ \+\d  # axe +1
    """,
    re.VERBOSE | re.IGNORECASE,
)


def boxed_text(paragraphs: list[Paragraph]) -> list[str]:
    """Return what is to be read aloud. Some books put stat lines in a box too, and those never are."""
    boxes = _boxes(paragraphs)
    return [words for box in boxes if not stat_lines_in("\n".join(box)) for words in box]


def foes_text(paragraphs: list[Paragraph]) -> str:
    """Return all that a room says of its foes: its Foes line, and any stat lines. Empty if it has none."""
    listed = said_under(Part.FOES, paragraphs)
    if listed == "":
        return ""
    return "\n".join(part for part in (listed, _stat_lines(paragraphs)) if part)


def read_rooms_foes(paragraphs: list[Paragraph], remembered: Iterable[Monster]) -> Reading[tuple[FoeGroup, ...]]:
    """Where a room has both a Foes line and stat lines, the line says how many and the stat lines what they are."""
    listed = said_under(Part.FOES, paragraphs)
    stat_lines = _stat_lines(paragraphs)
    if not listed or not stat_lines:
        return read_foes(foes_text(paragraphs), remembered)
    remembered = list(remembered)
    described = read_foes(stat_lines, remembered)
    by_name = {name_key(group.monster.name): group for group in described.value or ()}
    others = [monster for monster in remembered if name_key(monster.name) not in by_name]
    counted = read_foes(listed, [*others, *(group.monster for group in by_name.values())])
    if counted.value is None or described.value is None:
        return read_foes(foes_text(paragraphs), remembered)

    groups = []
    guesses = [*counted.guesses, *described.guesses]
    for group in counted.value:
        has_a_stat_line = name_key(group.monster.name) in by_name
        groups.append(replace(group, pasted=group.pasted or has_a_stat_line))
    named = {name_key(group.monster.name) for group in groups}
    for key, group in by_name.items():
        if key not in named:
            groups.append(group)
            guesses.append(f"the Foes line leaves out {group}, who fight too")
    wording = write_groups(groups, Monsters(remembered))
    return Reading(tuple(groups), wording, guesses=tuple(guesses), unused=counted.unused + described.unused)


def treasure_in_prose(paragraphs: list[Paragraph]) -> str:
    """Return the sentences that speak of treasure, for a room that has no line for it."""
    prose = "\n".join(paragraph.words for paragraph in paragraphs if paragraph.part is Part.TEXT)
    stat_lines = _stat_lines(paragraphs)
    sentences = (sentence.removeprefix("• ") for sentence in _END_OF_SENTENCE.split(prose))
    return "\n".join(one for one in sentences if _SOUNDS_LIKE_TREASURE.search(one) and one not in stat_lines)


def _stat_lines(paragraphs: list[Paragraph]) -> str:
    unlabelled = (Part.TEXT, Part.SUBHEADING, Part.BOXED)
    lines = (paragraph.words.removeprefix("• ") for paragraph in paragraphs if paragraph.part in unlabelled)
    return stat_lines_in("\n".join(lines))


def _boxes(paragraphs: list[Paragraph]) -> list[list[str]]:
    boxes: list[list[str]] = []
    in_a_box = False
    for paragraph in paragraphs:
        if paragraph.part is Part.BOXED:
            if not in_a_box:
                boxes.append([])
            boxes[-1].append(paragraph.words)
        in_a_box = paragraph.part is Part.BOXED
    return boxes
