"""Reading a list as adventures print their tables. A leading range is either a roll of the die or a count."""

import re
from dataclasses import dataclass, replace

from rules.errors import RuleError
from rules.exploring.lists import LIST_LENGTH, ListEntry, RandomList
from rules.names import keyboard_marks, plain
from rules.reading.amounts import AMOUNT, DIE

_LEADING_RANGE = re.compile(
    r"(?P<low>[0-9]{1,4})(?: ?(?:-|to) ?(?P<high>[0-9]{1,4})|\+| or (?:more|less))?%?"
    r"(?:(?P<mark>[.):](?![0-9]+(?![0-9d]))| ?[|=]| -(?= )|$) ?| (?![x×*] ?[0-9]))",
    re.IGNORECASE,
)
_STARTS_WITH_AMOUNT = re.compile(rf"{AMOUNT} ", re.IGNORECASE)
_NUMBER_COLUMN = re.compile(rf"(?P<what>[^|0-9]+) \| (?P<count>{AMOUNT})(?= \||$)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[•·▪◦‣] ?|[-*] )")
_RULED_LINE = re.compile(r"[-|:=_+ ]*")
_HEADING_WORDS = re.compile(
    rf"\b(?:{DIE}|die|dice|roll|result|encounter|wandering|random|monster|creature|event|rumou?r|table|type"
    r"|no|number|appearing|note)s?(?!\w)|\W",
    re.IGNORECASE,
)
_TITLE = re.compile(rf"\({DIE}\)|:$|^{DIE} \|", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:^|[-,;:(]|\b(?:and|or|of|with|an?|the))$")
_FULL_LINE, _SHORTEST_ON_TWO_DICE = 35, 7


@dataclass(frozen=True, slots=True)
class _Line:
    """`certain` is set where the range cannot be a count: "1. Orcs", "01-15 Orcs", "1-3 2d4 orcs"."""

    whole: str
    span: range | None = None
    rest: str = ""
    certain: bool = False


def read_list(name: str, text: str) -> RandomList:
    """Ranges are weights if every line has one and they follow on. Otherwise each line is as likely as the next."""
    if len(text) > LIST_LENGTH:
        raise RuleError(f"A list can be at most {LIST_LENGTH:,} characters long.")
    lines = _without_heading([_read_line(line) for line in map(_tidy, text.splitlines()) if line])
    if sum(line.certain for line in lines) >= min(2, len(lines)) and any(map(_has_words, lines)):
        lines = _rejoined(lines)
    elif len(lines) < 2 or not _follow_on(lines) or not all(line.rest for line in lines) or _are_counts(lines):
        return RandomList(name, tuple(_entry(line.whole, 1) for line in lines))
    spans = _spans(lines)
    entries = (_entry(line.rest, len(span)) for line, span in zip(lines, spans, strict=True))
    return RandomList(name, tuple(entries), spans[0].start)


def _tidy(line: str) -> str:
    """Tabs and bars both become " | ", between the cells of a table."""
    cells = (plain(cell) for cell in re.split(r"[|\t]", keyboard_marks(line).replace("**", "")))
    line = _BULLET.sub("", " | ".join(filter(None, cells))).removeprefix("| ")
    return "" if _RULED_LINE.fullmatch(line) else line


def _read_line(line: str) -> _Line:
    found = _LEADING_RANGE.match(line)
    if found is None:
        return _Line(line)
    low, high, rest = found["low"], found["high"] or found["low"], line[found.end() :].removeprefix("| ")
    certain = found["mark"] is not None or low.startswith("0") or bool(_STARTS_WITH_AMOUNT.match(rest))
    return _Line(line, range(int(low), (int(high) or (10 ** len(high) if int(low) else 0)) + 1), rest, certain)


def _has_words(line: _Line) -> bool:
    return line.span is None or line.rest != ""


def _without_heading(lines: list[_Line]) -> list[_Line]:
    """A title, or the titles of the columns, above numbered lines."""
    start = next((position for position, line in enumerate(lines) if line.span is not None), 0)
    titles = all(_TITLE.search(line.whole) or not _HEADING_WORDS.sub("", line.whole) for line in lines[:start])
    below = lines[start:]
    return below if titles and len(below) > 1 and (below[0].certain or _follow_on(below)) else lines


def _after(before: range, span: range) -> range | None:
    """The span, if it follows on. A die's last face may be printed as 0 or 00."""
    if span == range(1) and before.stop in (10, 100, 1_000):
        return range(before.stop, before.stop + 1)
    return span if span and span.start == before.stop else None


def _spans(lines: list[_Line]) -> list[range]:
    """The ranges of the lines, as far as they follow on. A d66, which jumps from 16 to 21, becomes a d36."""
    printed = [line.span or range(0) for line in lines]
    if printed[0] and printed[-1] and (printed[0][0], printed[-1][-1]) == (11, 66) and _skips_sevens(printed):
        printed = [range(_of_36(span.start), _of_36(span.stop - 1) + 1) for span in printed]
    spans = printed[:1] if printed[0] else []
    while 0 < len(spans) < len(printed) and (following := _after(spans[-1], printed[len(spans)])):
        spans.append(following)
    return spans


def _skips_sevens(spans: list[range]) -> bool:
    return all(span and 1 <= span[0] % 10 <= 6 and 1 <= span[-1] % 10 <= 6 for span in spans)


def _of_36(d66: int) -> int:
    return (d66 // 10 - 1) * 6 + d66 % 10


def _follow_on(lines: list[_Line]) -> bool:
    return len(_spans(lines)) == len(lines)


def _are_counts(lines: list[_Line]) -> bool:
    """As in "2 ogres" and "3 trolls": no table starts at 2 and has so few lines."""
    spans = _spans(lines)
    return spans[0].start > 1 and len(spans) < _SHORTEST_ON_TWO_DICE and all(len(span) == 1 for span in spans)


def _rejoined(lines: list[_Line]) -> list[_Line]:
    """Lines that are surely numbered, each made whole where a PDF broke it."""
    joined: list[_Line] = []
    for position, line in enumerate(lines):
        above = joined[-1] if joined else None
        broken = above and (_UNFINISHED.search(above.rest) or len(lines[position - 1].whole) >= _FULL_LINE)
        next_number = above and above.span and line.span and _after(above.span, line.span)
        if above and broken and not line.certain and not (next_number and above.rest):
            joined[-1] = replace(above, rest=f"{above.rest} {line.whole}".strip())
        elif line.span is None:
            raise RuleError(f"“{line.whole[:60]}” has no number, and other lines do. Number every line, or none.")
        else:
            joined.append(line)
    if not _follow_on(joined):
        stray = joined[len(_spans(joined))].whole[:60]
        raise RuleError(f"The numbers do not follow on at “{stray}”. Write them as 1-3, 4-5, 6, or leave them all out.")
    if bare := next((line for line in joined if not line.rest), None):
        raise RuleError(f"“{bare.whole}” is a number with no entry.")
    return joined


def _entry(text: str, weight: int) -> ListEntry:
    """A column for the number appearing goes in front, where a count is read."""
    if found := _NUMBER_COLUMN.match(text):
        text = f"{found['count']} {found['what']}{text[found.end() :]}"
    return ListEntry(text.replace(" | ", "; "), weight)
