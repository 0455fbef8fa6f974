"""Finding the labels in a stat line, and cutting it into their values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from rules.errors import RuleError
from rules.names import keyboard_marks, plain


class Label(StrEnum):
    ASCENDING_AC = "AAC"
    AC = "AC"
    HD = "HD"
    HP = "HP"
    LEVEL = "Level"
    THAC0 = "THAC0"
    BONUS = "To hit"
    SPECIAL = "Special"
    ATTACKS = "Attacks"
    DAMAGE = "Damage"
    SAVE = "Save"
    MORALE = "Morale"
    XP = "XP"
    MOVE = "Move"
    DEXTERITY = "Dex"
    KIND = "Kind"
    NOTES = "Notes"
    OTHER = "other"


CORE = frozenset({Label.AC, Label.ASCENDING_AC, Label.HD, Label.HP})
PUNCTUATION = " \n,;:.|*-="
BULLET, MOST_LINES, MOST_LABELS = "▶", 300, 500

_NUMBER, _ANYTHING, _COLON = r"(?=[*:.= ]{0,5}[-+<\[(]? ?d?\d)", "", r"(?=\*{0,2} ?:)"
_SPELLINGS = (
    (Label.OTHER, r"(?:no\.?|number|\#) ?(?:appearing|app|enc(?:ountered)?)|treasure type|hoard class", _ANYTHING),
    (Label.OTHER, r"% in lair|magic resistance|psionic ability|alignment|(?-i:AL|NA|TT|SZ|MR|TC|HC)", _ANYTHING),
    (Label.OTHER, r"frequency|treasure|size|intelligence|equipment|gear|organi[sz]ation|climate/terrain", _COLON),
    (Label.XP, r"(?:cl|hde|challenge level|level) ?/ ?x\.?p\.?(?: value)?", _ANYTHING),
    (Label.XP, r"x\.?p\.?(?: value)?|exp|experience(?: points)?", _NUMBER),
    (Label.OTHER, r"challenge level|(?-i:CL|HDE)|str|int|wis|con|cha", _NUMBER),
    (Label.ASCENDING_AC, r"aac|ascending (?:ac|armou?r class)", _NUMBER),
    (Label.AC, r"armou?r class|(?-i:AC)", _ANYTHING),
    (Label.AC, r"ac|a\.c|dac|armou?r", _NUMBER),
    (Label.HD, r"hit dic?e|(?-i:HD)", _ANYTHING),
    (Label.HD, r"hd|h\.d", _NUMBER),
    (Label.HP, r"hps?|h\.p|hit points?|hits|htk", _NUMBER),
    (Label.LEVEL, r"level|lvl", _NUMBER),
    (Label.THAC0, r"thac[0oø]", _ANYTHING),
    (Label.BONUS, r"(?:attack|atk|base hit|to[- ]hit) bonus|to[- ]hit|b?ab|bhb", _NUMBER),
    (Label.SPECIAL, r"special (?:attacks?|defen[cs]es?|abilit(?:y|ies))|special|(?-i:S[ADPQ])", _ANYTHING),
    (Label.DAMAGE, r"damage(?: ?/ ?attack| per attack)?|dmg|dam|dg", _ANYTHING),
    (Label.DAMAGE, r"(?-i:D)(?=[ :]|\d{1,2}-\d)|d(?=:| \d{1,2}[-d]\d)", _ANYTHING),
    (Label.ATTACKS, r"(?:(?:no\.?|number|\#) ?(?:of )?)?(?:attacks?|att?ks?|atts?)|\# ?at|(?-i:AT)", _ANYTHING),
    (Label.SAVE, r"saving throws?|saves?(?: as)?|sv|sav|(?-i:ST)", _ANYTHING),
    (Label.MORALE, r"morale|ml", _ANYTHING),
    (Label.MOVE, r"move(?:ment)?(?: rate)?|mv", _ANYTHING),
    (Label.MOVE, r"speed|spd", _NUMBER),
    (Label.DEXTERITY, r"dex(?:terity)?", _NUMBER),
    (Label.KIND, r"kinds?", _COLON),
    (Label.NOTES, r"notes?", _COLON),
)
_SPELT = "|".join(f"((?:{words})(?![a-z']){after})" for _, words, after in _SPELLINGS)
_TRAILING = r"(?P<number>[-+]?\d{1,4}(?:[-+/d]\d{1,3}){0,2}) ?(?P<unit>hd|hp|hit points|to hit)(?= ?(?:[,;.)]|each|$))"
_LABEL = re.compile(
    rf"(?<![\w'/+-])(?:(?=[a-z#%][^ ]|[d#%] )(?:{_SPELT})|{_TRAILING})\*{{0,2}}\.?(?: ?[:=])?\*{{0,2}}|{BULLET}",
    re.IGNORECASE,
)
_UNITS = {"hd": Label.HD, "to hit": Label.BONUS}
_EVERYDAY_WORD = re.compile(r"(?:special|damage|dam|attacks?|saves?|saving throws?|move|level|hits|armou?r|to.hit)\b")
_NAME_WITH_A_LABEL = re.compile(r"(?i:attack|special|damage|dam|move|save|st\.?) [A-Z][a-z]+(?! \(\d{0,2}[d-]\d)\b")
_NEXT_IS_CORE = re.compile(r" (?:AC|HD) \S")
_STARTS_WITH_NUMBER = re.compile(_NUMBER)
_PRINTERS_MARKS = str.maketrans(
    {"½": " 1/2", "¼": " 1/4", "⅓": " 1/3", "⅛": " 1/8", "\u2044": "/", "×": "x", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}
    | dict.fromkeys("►▸‣•●▪■◆", BULLET)
)
_EMPHASIS = re.compile(r"(?<![\d*])\*+|(?<!\w)_+|(?<!_)_+(?!\w)|^#{1,6} |^> ")
_LABEL_AT_THE_END = re.compile(
    r"(?<!d\d )(?<!HD \d )(?<![:(,] \d )\b((?:ac|hd|hp|save|ml|xp|move|mv|dex):?)"
    r"\n(?=[-+]?\d)(?![\dd-]{1,5} (?-i:[A-Z][a-z]|[a-z]{5}))",
    re.IGNORECASE,
)
_BRACKETED_STATS = re.compile(r"\n?\((?:AC|HD|hp|HP|MV|AL)\b(?:[^()]|\([^()]{0,60}\)){0,400}\)")
_SPLIT_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])")


@dataclass(frozen=True, slots=True)
class Field:
    """`written` is the label as it was typed. The value runs from `end` to the next field's `start`."""

    label: Label
    written: str
    start: int
    end: int
    number: str = ""


def tidy_lines(text: str) -> list[str]:
    """Without a printer's marks, Markdown or empty lines."""
    lines = (plain(keyboard_marks(line).translate(_PRINTERS_MARKS)) for line in text.splitlines())
    bare = (_EMPHASIS.sub("", re.sub(r"(?<=\w)\*(?=\d)", " x", line)).strip() for line in lines)
    joined = _SPLIT_WORD.sub("", "\n".join(filter(None, bare)))
    if joined.count("\n") + joined.count(BULLET) >= MOST_LINES:
        raise RuleError(f"That is more than {MOST_LINES} lines. Paste fewer foes at a time.")
    joined = _LABEL_AT_THE_END.sub(r"\1 ", joined)
    return _BRACKETED_STATS.sub(lambda found: found[0].replace("\n", " "), joined).splitlines()


def depths(text: str) -> list[int]:
    """How many brackets are open before each character, and after the last."""
    found: list[int] = []
    depth = 0
    for bracket in re.finditer(r"[()\[\]]", text):
        found += [depth] * (bracket.end() - len(found))
        depth = depth + 1 if bracket[0] in "([" else max(0, depth - 1)
    return found + [depth] * (len(text) + 1 - len(found))


def find_fields(text: str) -> Iterator[Field]:
    """The labels that are labels: not a word of a sentence, a remark in brackets or another label's value."""
    depth, last, outer, prose = depths(text), None, 0, False
    for count, found in enumerate(_LABEL.finditer(text.replace("\n", " "))):  # A line may break inside a label.
        if count == MOST_LABELS:
            raise RuleError("That is too many numbers for one line. Start each monster on a new one.")
        field, before = _field(found), text[max(0, found.start() - 3) : found.start()].rstrip(" *")[-1:]
        if last is not None:
            no_value_yet = not last.number and text[last.end : field.start] in ("", " ")
            stands_alone = last.label not in (Label.OTHER, Label.NOTES) or field.label is Label.DAMAGE or field.number
            lone_word = field.label is Label.SPECIAL and ":" not in found[0] and last.label is not Label.SPECIAL
            if depth[field.start] > outer or (no_value_yet and stands_alone):
                continue
            if lone_word and not text[last.end : field.start].strip():
                continue
        if not _is_label(field, text, before, prose=prose, first=last is None):
            continue
        yield field
        if field.label is Label.NOTES and field.written:
            return
        outer = depth[field.start] if last is None else outer
        last, prose = field, field.label in (Label.SPECIAL, Label.NOTES)


def _field(found: re.Match[str]) -> Field:
    if found[0] == BULLET:
        return Field(Label.NOTES, "", *found.span())
    if found["number"]:
        return Field(_UNITS.get(found["unit"].lower(), Label.HP), found["unit"], *found.span(), found["number"])
    assert found.lastindex
    return Field(_SPELLINGS[found.lastindex - 1][0], found[found.lastindex], *found.span())


def _is_label(field: Field, text: str, before: str, *, prose: bool, first: bool) -> bool:
    colon, numbered = ":" in text[field.start : field.end], bool(_STARTS_WITH_NUMBER.match(text, field.end))
    if not field.written:
        return not first
    if field.number:
        return before in (":,;(|\n" if first else ",;|\n") and not prose
    if first:
        if _NEXT_IS_CORE.match(text, field.end) and field.label not in CORE and colon:
            return False  # The end of a name, as in "Chef's Special: AC 5".
        if field.label is Label.LEVEL:
            return colon or before == ","
        sure = colon or numbered or field.label in CORE or field.written.lower() in ("atk", "att", "#at", "sv", "dmg")
        return sure or (field.start == 0 and not _NAME_WITH_A_LABEL.match(text) and text[0].isupper())
    everyday = _EVERYDAY_WORD.match(field.written)
    if prose:
        opens = before in ";|\n" or (before in ",." and not everyday)
        wordy = _EVERYDAY_WORD.match(field.written.lower()) and field.label not in (Label.ATTACKS, Label.SPECIAL)
        return colon if not opens else colon or numbered or not (everyday or wordy)
    if field.label in (Label.SPECIAL, Label.LEVEL, Label.BONUS) and before in "+/&":
        return False
    return colon or not everyday or before in ";,|\n" or (numbered and field.label is not Label.LEVEL)


def cut(text: str) -> list[tuple[Field, str]]:
    """Each field with its value. The text starts with a label."""
    fields, seen = list(find_fields(text)), set()
    ends = [field.start for field in fields[1:]] + [len(text)]
    values = []
    for field, end in zip(fields, ends, strict=False):
        if field.label in CORE and field.label in seen:
            raise RuleError(f"{field.label} is given twice. Start each monster on a new line, with its name.")
        seen.add(field.label)
        values.append((field, balanced(f"{field.number} {text[field.end : end]}".replace("\n", " "))))
    return values


def balanced(value: str) -> str:
    """Without the separators at its ends, or the bracket that closed the whole line."""
    depth = depths(value)
    kept = "".join(mark for mark, open_ in zip(value, depth, strict=False) if open_ or mark not in ")]")
    return " ".join(kept.split()).lstrip(" ,;:|").rstrip(" ,;:.|([")
