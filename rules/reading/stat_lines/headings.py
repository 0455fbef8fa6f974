"""What comes before the numbers: a name with its count, such as `2d6 orcs`, `goblins x8` or `bat dex 12 (3)`."""

import re
from dataclasses import dataclass

from rules.errors import RuleError
from rules.names import plain
from rules.plurals import is_plural
from rules.reading.amounts import AMOUNT, read_amount
from rules.reading.stat_lines.labels import BULLET, PUNCTUATION, depths
from rules.rolls.amounts import Amount

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_COUNT_WORDS = {word: n for n, word in enumerate(f"{_WORDS} seventeen eighteen nineteen twenty".split(), 1)} | {
    "half a dozen": 6, "a dozen": 12, "two dozen": 24, "a pair of": 2, "thirty": 30, "forty": 40, "an": 1, "a": 1,
}  # fmt: skip
_IN_WORDS = re.compile(rf"({'|'.join(sorted(_COUNT_WORDS, key=len, reverse=True))}) ", re.IGNORECASE | re.ASCII)
_COUNTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"^({AMOUNT})(?: ?x(?![a-z])|x| (?!\d)|$)",
        rf"^x({AMOUNT}) ",
        rf"[(\[] ?x? ?({AMOUNT}) ?x? ?[)\]]",
        rf"(?<![a-z])x ?({AMOUNT})(?!\w)",
    )
)
_LAST_NUMBER = re.compile(rf"(:| -| =)? ({AMOUNT})$|(:)({AMOUNT})$", re.IGNORECASE)
_DEXTERITY = re.compile(r"\(? ?\bdex(?:terity)? ?[:=]? ?(\d{1,4})\b ?\)?", re.IGNORECASE)
_REMARK = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SEPARATOR = re.compile(r"[,;](?! ?dex\b| ?x ?\d)(?: and\b)?| (?:and|&|plus|\+) ", re.IGNORECASE)
_LIST_MARK = re.compile(rf"^(?:{BULLET} ?|- |\d{{1,3}}[a-z]?[.)] |and )", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Heading:
    """`number` follows a singular name, as in `ogre: 8` or `Guard 2`, and could mean several things."""

    name: str
    count: Amount | None = None
    dexterity: int | None = None
    number: str = ""
    remarks: tuple[str, ...] = ()
    disguise: str = ""


def unmarked(line: str) -> str:
    """Without a bullet or the number of a room."""
    return _LIST_MARK.sub("", line)


def split_list(text: str) -> list[str]:
    depth, pieces, start = depths(text), [], 0
    for found in _SEPARATOR.finditer(text):
        in_dice = "+" in found[0] and re.search(r"d\d{1,3}$", text[max(0, found.start() - 4) : found.start()])
        if not depth[found.start()] and not in_dice:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip(PUNCTUATION)]


def read_heading(text: str) -> Heading:
    scores, counts = _DEXTERITY.findall(text), []
    rest = plain(_DEXTERITY.sub(" ", text)).rstrip(" ,;:.(")
    for pattern in _COUNTS:
        if found := pattern.search(rest):
            counts.append(read_amount(found[1]))
            rest = plain(f"{rest[: found.start()]} {rest[found.end() :]}")
    if (word := _IN_WORDS.match(rest)) and not (counts and word[1].lower() not in ("a", "an")):
        counts, rest = counts or [Amount(plus=_COUNT_WORDS[word[1].lower()])], rest[word.end() :]
    remarks = tuple(filter(None, map(str.strip, _REMARK.findall(rest))))
    rest, number = plain(_REMARK.sub(" ", rest)).strip(PUNCTUATION), ""
    if last := _LAST_NUMBER.search(rest):
        rest, marked, written = rest[: last.start()].strip(PUNCTUATION), last[1] or last[3], last[2] or last[4]
        if not counts and (is_plural(rest) or not written.isdigit()):
            counts.append(read_amount(written))
        else:
            number = f"{':' if marked else ''} {written}"
    if len(counts) > 1 or len(scores) > 1:
        raise RuleError(
            f"“{text[:60]}” has two numbers for one thing. Put a comma between foes: 8 goblins, ogre dex 8."
        )
    name, *disguise = re.split(r"(?i) as (?:an? )?", rest, maxsplit=1)
    score = int(scores[0]) if scores else None
    return Heading(name, next(iter(counts), None), score, number, remarks, "".join(disguise))
