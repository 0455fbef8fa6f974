"""Guessing how text would read without a PDF's line breaks, its odd spellings of coins and its missing commas."""

import re
from itertools import pairwise

from rules.reading.coins import COIN
from rules.reading.gear.item_marks import NUMBER

FULL_LINE = 40

_FLAGS = re.IGNORECASE | re.VERBOSE
# Such as "Gold: 200" or "gp 200".
_COIN_FIRST = re.compile(
    rf"""
    (?<!\w) (?<![0-9][ ])
    (?= [gscep]p | (?:gold|silver|copper|electrum|platinum) : ) (?P<metal> \w ) (?: p :? | [a-z]+ : )
    [ ]? (?P<number> {NUMBER} )
    """,
    _FLAGS,
)
_LONE_LETTER = re.compile(r"(?<=[0-9]) [ ]? (?P<metal> [gsc] ) (?! [\w'-] | \.[ ]?p )", _FLAGS)  # "30g"
_APOSTROPHE = re.compile(r"(?<=[gscep]p) 's\b", _FLAGS)  # "300 GP's"
_EMPHASIS = re.compile(r"\* (?=[a-z]) | (?<=[a-z]) \*", _FLAGS)
# The space in "ring (75 gp) potion", or that after a secret's mark.
_RUN_ON = re.compile(r"(?: (?<=p\)) | (?<=each\)) | (?<=[\ue000-\uf8ff]) ) [ ] (?! worth | each | and\b | \W )", _FLAGS)

_FINISHED = re.compile(rf"(?: [0-9] [ ]? (?-x:{COIN}) | [)\ue000-\uf8ff] | \beach | [x×][0-9]+ | \+[0-9] ) $", _FLAGS)
_UNFINISHED = re.compile(r"(?: [0-9(@-] | \b (?: and | of | with | an? | the | worth | at | in ) ) $", _FLAGS)
_GOES_ON = re.compile(r"[(\ue000-\uf8ff] | worth | each", re.VERBOSE)


def tidied(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(_respelt, _unwrapped(lines)))


def _respelt(line: str) -> str:
    line = _APOSTROPHE.sub("", _EMPHASIS.sub("", line))
    line = _COIN_FIRST.sub(r"\g<number> \g<metal>p", line)
    line = _LONE_LETTER.sub(r" \g<metal>p", line)
    return _RUN_ON.sub("; ", line)


def _unwrapped(lines: tuple[str, ...]) -> list[str]:
    whole = list(lines[:1])
    for above, line in pairwise(lines):
        if re.fullmatch("[a-z]-", above[-2:]) and line[0].islower():
            whole[-1] = whole[-1][:-1] + line
        elif _is_broken(above, line):
            whole[-1] += f" {line}"
        else:
            whole.append(line)
    return whole


def _is_broken(above: str, line: str) -> bool:
    if above.count("(") > above.count(")") or _GOES_ON.match(line):
        return True
    ending = above[-20:]
    return may_be_wrapped(above, line) or bool(_UNFINISHED.search(ending) and not _FINISHED.search(ending))


def may_be_wrapped(above: str, line: str) -> bool:
    """In running text, a line may break between two words of one name."""
    is_running = len(above) >= FULL_LINE or ", " in above or ", " in line
    return is_running and above[-1].isalpha() and line[0].islower() and not _FINISHED.search(above[-20:])
