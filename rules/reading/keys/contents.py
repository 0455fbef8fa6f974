"""What a room's text holds: its paragraphs, its boxed text, and its lines for foes, treasure and exits."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from rules.reading.keys.markdown import heading_in, words_of


class Part(Enum):
    TEXT = auto()
    SUBHEADING = auto()
    BOXED = auto()
    FOES = auto()
    TREASURE = auto()
    EXITS = auto()


@dataclass(frozen=True)
class Paragraph:
    """`words` have none of Markdown's marks, and no label."""

    part: Part
    words: str


_LABELS = {
    Part.FOES: r"foes? | monsters? | creatures? | enemy | enemies | occupants? | inhabitants?",
    Part.TREASURE: r"treasures? | loot",
    Part.EXITS: r"exits? | connections",
}
_LABELLED = {
    part: re.compile(
        rf"(?: {words} ) (?: \(s\) )? (?: \s? [:.] \s* | \s [-–—] \s | $ ) (?P<words> .* )", re.VERBOSE | re.IGNORECASE
    )
    for part, words in _LABELS.items()
}
_BULLET = re.compile(r"[-*+•●▪◦] +")
_QUOTE = re.compile(r">[> ]*(?:\[!\w+\][-+]? *)?")
_RULE = re.compile(r"[-*_=]{3,}|```\w*|~~~")
_NOTHING = re.compile(r"(?:none|nil|nothing|no|n/a|[-–—])\.?", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:[,;(&]|\b(?:a|an|and|at|for|from|in|is|of|on|or|the|to|with|worth))$")
_LIST_ITEM = re.compile(r"(?:\d{1,3}|[a-z])[.)] ")
_WRAPPED_AT_LEAST = 30


def is_a_label(words: str) -> bool:
    return _labelled(words_of(words)) is not None


def paragraphs_of(text: str) -> list[Paragraph]:
    """Read a room's text. Lines that a PDF has broken are joined again."""
    paragraphs: list[Paragraph] = []
    above = ""
    for line in text.splitlines():
        if _RULE.fullmatch(line.strip()):
            above = ""
            continue
        paragraph = _paragraph(line)
        if not paragraph.words and paragraph.part in (Part.TEXT, Part.BOXED):
            above = ""
            continue
        joined = _joined(paragraphs[-1], paragraph, above, line) if paragraphs else None
        if joined:
            paragraphs[-1] = joined
        else:
            paragraphs.append(paragraph)
        above = line.strip()
    return paragraphs


def said_under(part: Part, paragraphs: list[Paragraph]) -> str | None:
    """Return all that a room says under one label: None if it has no such line, and "" if that says "none"."""
    said = [paragraph.words for paragraph in paragraphs if paragraph.part is part]
    if not said:
        return None
    return "\n".join(words for words in said if words and not _NOTHING.fullmatch(words))


def _paragraph(line: str) -> Paragraph:
    quote = _QUOTE.match(line.strip())
    level, source = heading_in(line.strip()[quote.end() :] if quote else line)
    bullet = _BULLET.match(source)
    words = words_of(source[bullet.end() :] if bullet else source)
    # In a box, "Treasure." may be no more than a word that is spoken.
    labelled = _labelled(words) if not quote or ":" in words[:15] else None
    if labelled:
        return labelled
    if quote:
        return Paragraph(Part.BOXED, words)
    if level:
        return Paragraph(Part.SUBHEADING, words)
    return Paragraph(Part.TEXT, f"• {words}" if bullet else words)


def _labelled(words: str) -> Paragraph | None:
    if words[:1].islower() and ":" not in words[:15]:
        return None
    for part, pattern in _LABELLED.items():
        if found := pattern.fullmatch(words):
            return Paragraph(part, found["words"])
    return None


def _joined(earlier: Paragraph, later: Paragraph, above: str, line: str) -> Paragraph | None:
    """Return the two as one, if the later carries on the earlier. `above` is the line before `line`, unless blank."""
    if earlier.part in _LABELS and later.part is Part.TEXT:
        is_bullet = later.words.startswith("• ")
        is_listed = is_bullet and (
            _BULLET.match(above) is None or "\n" in earlier.words or _labelled(words_of(above[2:])) is None
        )
        if not earlier.words or (above and is_listed):
            return Paragraph(earlier.part, f"{earlier.words}\n{later.words.removeprefix('• ')}".strip())
        if above and not is_bullet and _is_broken(above, later.words, anywhere=True):
            return Paragraph(earlier.part, f"{earlier.words} {later.words}")
        if above and later.words[0].isdigit() and not _LIST_ITEM.match(later.words):
            return Paragraph(earlier.part, f"{earlier.words}\n{later.words}")
        return None
    is_alike = earlier.part is later.part and earlier.part in (Part.TEXT, Part.BOXED)
    if is_alike and above and not _BULLET.match(line.strip()) and _is_broken(above, later.words, anywhere=False):
        return Paragraph(earlier.part, f"{earlier.words} {later.words}")
    return None


def _is_broken(above: str, words: str, *, anywhere: bool) -> bool:
    """A short line, such as one of verse, is taken to end where its writer meant it to, unless `anywhere`."""
    if _LIST_ITEM.match(words) or (len(above) < _WRAPPED_AT_LEAST and not anywhere):
        return False
    return words[0].islower() or _UNFINISHED.search(above[-10:]) is not None
