"""Where one foe ends and the next begins, in text whose lines a PDF may have broken anywhere."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rules.plurals import is_plural
from rules.reading.stat_lines.headings import unmarked
from rules.reading.stat_lines.labels import BULLET, CORE, PUNCTUATION, Label, depths, find_fields, tidy_lines

_UNFINISHED = re.compile(
    r"(?:[+/&(\[-]|\b(?:or|and|to|of|by|with|the|a|as|on|in|vs|x"
    r"|atk|att|attacks?|special|dmg|damage|move|save|al))[:.]?$",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"(?:\d{1,2}|\d?d\d{1,2}(?:\+\d)?|\d-\d{1,2})(?: ?x)? [^\W\d]{2}", re.IGNORECASE)
_NOT_IN_A_NAME = re.compile(r"[;%\"]|\d'|^[^(]*\)|\([^)]{0,20}\d{0,2}d\d[^)]{0,20}\).|(?<=\w) \d{0,2}d\d")
_NEXT_NAME = re.compile(r"[.;,)] (?:and )?((?:\d[\dd+-]{0,5} )?[^\W\d][^.;,:()]{1,40}(?: \(\d{1,2}\))?) ?[:(,.]? ?$")
_MOST_WORDS = 6


@dataclass(slots=True)
class FoeText:
    """`heading` is a list of names, or one name when there are `stats`. `description` came between the two."""

    heading: str
    description: list[str] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)
    labels: set[Label] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    before: str
    labels: tuple[Label, ...]

    @property
    def stats(self) -> str:
        return self.text[len(self.before) :]


def find_entries(text: str, is_known: Callable[[str], bool]) -> list[FoeText]:
    """`is_known` says whether some text is a list of monsters that need no numbers."""
    lines = [_line(piece) for line in tidy_lines(text) for piece in _one_monster_each(line, is_known)]
    entries: list[FoeText] = []
    for position, line in enumerate(lines):
        if not entries or _starts_entry(entries[-1], line, _labels_below(lines, position), is_known):
            entries.append(FoeText(unmarked(line.before)))
        elif entries[-1].stats:
            entries[-1].stats.append(_carried_on(entries[-1], line))
            entries[-1].labels.update(line.labels)
            continue
        elif line.before.strip(PUNCTUATION + BULLET + "("):
            entries[-1].description.append(line.before)
        if line.labels:
            entries[-1].stats.append(line.stats)
            entries[-1].labels.update(line.labels)
    return entries


def _unfinished(text: str) -> bool:
    return bool(_UNFINISHED.search(text[-12:]) or depths(text)[-1])


def _carried_on(above: FoeText, line: _Line) -> str:
    """A sentence below the numbers is a note, and no part of the last of them."""
    last = above.stats[-1]
    sentence = re.match(r"[A-Z][a-z]*:? \w+ \w", line.before) and not (_unfinished(last) or last.endswith(","))
    return f"{BULLET} {line.text}" if sentence and not line.labels else line.text


def _line(text: str) -> _Line:
    fields = list(find_fields(text))
    if all(found.label is Label.DEXTERITY for found in fields) and (not fields or fields[0].start):
        return _Line(text, text, ())
    return _Line(text, text[: fields[0].start], tuple(found.label for found in fields))


def _one_monster_each(line: str, is_known: Callable[[str], bool]) -> Iterator[str]:
    """A command's option turns line breaks into spaces. A name before a second AC or HD starts another monster."""
    start, previous = 0, 0
    seen: set[Label] = set()
    for found in find_fields(line):
        if found.label in CORE & seen:
            name = _NEXT_NAME.search(line, max(previous, found.start - 60), found.start)
            if name and (name[1][0].isupper() or _COUNTED.match(name[1]) or is_known(name[1])):
                yield line[start : name.start(1)].removesuffix("and ")
                start, seen = name.start(1), set()
        seen.add(found.label)
        previous = found.end
    yield line[start:]


def _labels_below(lines: list[_Line], position: int) -> Iterator[Label]:
    """Those that would belong to a name on this line."""
    for below in range(position + 1, min(len(lines), position + 30)):
        if _could_be_name(lines[below].before):
            return
        yield from lines[below].labels


def _could_be_name(text: str) -> bool:
    name = unmarked(text).partition(":")[0].strip(" ,;.(-|")
    capital = name[:1].isupper() or bool(_COUNTED.match(name))
    sentence = text.endswith(".") or len(name.split()) > _MOST_WORDS
    return capital and not sentence and not _NOT_IN_A_NAME.search(name)


def _starts_entry(above: FoeText, line: _Line, below: Iterator[Label], is_known: Callable[[str], bool]) -> bool:
    name = unmarked(line.before).strip(PUNCTUATION + "(")
    if not name:
        return False
    if not above.stats:
        return not _describes(above, line, is_known)
    if line.labels and line.labels[0] is not Label.NOTES and CORE & above.labels & {*line.labels}:
        return True
    last = above.stats[-1]
    if _unfinished(last):
        return False
    if line.labels:
        named = _could_be_name(line.before) or is_known(name) or line.before.rstrip().endswith(":")
        return named and line.labels[0] in CORE and not last.endswith(",") and not _NOT_IN_A_NAME.search(line.before)
    in_prose = bool(above.labels & {Label.SPECIAL, Label.NOTES}) or any(BULLET in text for text in above.stats[-3:])
    if is_known(name):
        mid_sentence = in_prose and name.islower() and is_plural(name)
        return not (last.endswith(",") or mid_sentence) or bool(_COUNTED.match(name))
    if line.text.startswith(BULLET) or ":" in name or not _could_be_name(line.before):
        short = len(name.split()) <= 3 and line.text.replace(" ", "").isalpha()
        return short and bool(CORE & above.labels & {*below})
    foreign = not last.endswith(",") and (not in_prose or bool(_COUNTED.match(name) and is_plural(name)))
    return bool(CORE & above.labels & {*below}) or (foreign and not re.search(r"\(\d{0,2}[d-]\d", name))


def _describes(above: FoeText, line: _Line, is_known: Callable[[str], bool]) -> bool:
    """Whether the line is prose about the name above it."""
    text = line.before.strip()
    if line.labels and not text.endswith("."):
        return False
    if above.description:
        return True
    wordy = any(len(piece.split()) > _MOST_WORDS for piece in re.split("[,;]| and ", text))
    return (wordy or (text.endswith(".") and len(text.split()) > 2)) and not _COUNTED.match(text) and not is_known(text)
