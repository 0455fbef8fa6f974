"""Reading one label's value. Each reader gives the monster's fields that it found, and the text that was left over."""

import re
from collections.abc import Callable
from typing import Any

from rules.errors import RuleError, require_within
from rules.fights.combat import AC_SCALES_ADD_UP_TO, other_scale
from rules.fights.monsters import MOST_FOES, HitDice, Kind
from rules.reading.amounts import AMOUNT, read_amount
from rules.reading.stat_lines.labels import Label
from rules.rolls.amounts import Amount

HIGHEST_DESCENDING_AC, THAC0_WITH_NO_BONUS, AVERAGE_D6 = 10, 19, 3.5
Found = tuple[dict[str, Any], str]

_WHOLE = r"(?![\d%]|[./]\d|d\d)"
_POINTS = r" ?(?:hps?|hit points?|points?)\b"
_AC = re.compile(
    r"([-+]?\d{1,3})(?!\d|\.\d|d\d)\**(?: ?([\[(/]) ?(?:aac )?([-+]?\d{1,3})(?!\d) ?([\])]?))?", re.IGNORECASE
)
_HD = re.compile(r"(\d{1,3})(?:d(\d{1,2}))?\**(?: ?([-+]) ?(\d{1,3})(?!\d|d\d))?(?!\d|[./d]\d| 1/\d)", re.IGNORECASE)
_HP_IN_BRACKETS = re.compile(
    rf"[(\[] ?(?:hp:? ?([^()\[\]]{{1,200}})|([\d d,/+-]{{1,200}}){_POINTS}(?: each)?) ?[)\]]", re.IGNORECASE
)
_ONE_HP = re.compile(
    rf"(?:(\d{{1,2}}) ?[x@] ?)?({AMOUNT})(?: ?\(x ?(\d{{1,2}})\))?(?:{_POINTS})?(?: ?(?:each|ea)\b)?", re.IGNORECASE
)
_BETWEEN_HP = re.compile(r"(?:,? (?:and|&) |[,/] ?| / | )(?=\d)")
CLASS_LEVEL = re.compile(
    r"(?:f|c|mu?|t|e|d|ftr|clr|thf|fighter|cleric|thief|magic-user|wizard)[ :]{0,2}(\d{1,2})\b", re.IGNORECASE
)


def _ac(value: str, assumed: list[str], *, ascending: bool = False) -> Found:
    if alone := re.match(r"\[ ?(\d{1,2}) ?\]", value):
        return {"ac": other_scale(int(alone[1]))}, value[alone.end() :]
    found = _AC.match(value)
    if found is None:
        raise RuleError(f"I cannot read “AC {value[:40]}”. Write it as AC 6, AC 13 or AC 6 [13].")
    first, rest = int(found[1]), value[found.end(1) :]
    ac = other_scale(first) if ascending or first > HIGHEST_DESCENDING_AC else first
    if found[3] and first + int(found[3]) == AC_SCALES_ADD_UP_TO:
        return {"ac": min(first, int(found[3])) if first > HIGHEST_DESCENDING_AC else first}, value[found.end() :]
    if found[2] == "[":
        assumed.append(f"AC {found[0]} does not add up to 19, so it is taken as {ac} [{other_scale(ac)}]")
    elif first == HIGHEST_DESCENDING_AC and not ascending:
        assumed.append("AC 10 is descending")
    return {"ac": ac}, rest


def _hit_dice(value: str, assumed: list[str]) -> Found:
    fields: dict[str, Any] = {}
    if points := _HP_IN_BRACKETS.search(value):
        listed, left = read_hp(points[1] or points[2].strip())
        if listed and not left.strip():
            fields, value = {"hp": listed}, value[: points.start()] + value[points.end() :]
    elif points := re.search(r" ?\((\d{1,3})\)", value):
        fields, value = {"hp": (read_amount(points[1]),)}, value.replace(points[0], "", 1)
        assumed.append(f"the {points[1]} after HD is its HP")
    if bonus := re.search(r"\(\+(\d{1,2})\)", value):  # Basic Fantasy's bonus to hit.
        fields, value = fields | {"printed_attack_bonus": int(bonus[1])}, value.replace(bonus[0], "", 1)
    if "*" in value:
        assumed.append("the asterisks on HD add no XP")
    found, rest = _dice_or_points(value.strip(), assumed)
    return found | fields, rest


def _dice_or_points(value: str, assumed: list[str]) -> Found:
    only_points = re.match(rf"({AMOUNT})\**{_POINTS}", value, re.IGNORECASE) or re.match(
        r"(1?d[234]|1-[2-8])(?![-+\d])", value
    )
    if only_points:
        hp = read_amount(only_points[1])
        return {"hit_dice": hit_dice_for(hp), "hp": (hp,)}, value[only_points.end() :]
    if part := re.match(r"1 ?/ ?([2-8])(?!\d)|(?:0?\.5|< ?1|0|half|nh|nm)(?![\w.])", value, re.IGNORECASE):
        return {"hit_dice": HitDice(divisor=int(part[1] or 2))}, value[part.end() :]
    if level := CLASS_LEVEL.match(value):
        assumed.append(f"{level[0]} is {level[1]} HD")
        return {"hit_dice": HitDice(int(level[1]))}, value[level.end() :]
    found = _HD.match(value)
    if found is None:
        raise RuleError(f"I cannot read “HD {value[:40]}”. Write it as HD 2, HD 4+1, HD 1/2 or HD 1d4 hp.")
    count, plus, rest = int(found[1]), int(f"{found[3]}{found[4]}") if found[3] else 0, value[found.end() :]
    if not found[2] and -plus > count:
        plus, rest = 0, value[found.end(1) :]
    if re.match(r"\** ?(?:[-+,]|to |or ) ?\d{1,2}(?!\d| [a-z])", rest):
        assumed.append(f"HD {value[:20]} is taken as {HitDice(count, plus)}")
    rolled = {"hp": (Amount(count, int(found[2]), plus),)} if found[2] else {}
    return {"hit_dice": HitDice(count, plus), **rolled}, rest


def hit_dice_for(hp: Amount) -> HitDice:
    """For a creature that is given only hit points."""
    average = (hp.least + hp.most) / 2
    return HitDice(divisor=2) if average <= AVERAGE_D6 else HitDice(min(30, round(average / AVERAGE_D6)))


def read_hp(value: str, many: int | None = None) -> tuple[tuple[Amount, ...], str]:
    """`9 each`, `4, 5, 6` or `2, 3x5`. Whether 3x5 is three fives or five threes goes by how `many` there are."""
    value = re.sub(r"^(\d),(\d00)\b(?!,)", r"\1\2", value)
    runs: list[tuple[int, Amount, bool]] = []
    start = end = 0
    while found := _ONE_HP.match(value, start):
        if runs and re.match(r" ?(?!and \d)[a-z]", value[found.end() :], re.IGNORECASE) and found.end() == found.end(2):
            break  # The 8 of "hp 20, 8 goblins".
        runs.append((int(found[1] or found[3] or 1), read_amount(found[2]), bool(found[1])))
        end = found.end()
        if not (between := _BETWEEN_HP.match(value, end)):
            break
        start = between.end()
    turned = [(hp.plus, Amount(plus=n)) if crossed and not hp.count else (n, hp) for n, hp, crossed in runs]
    counted = [(n, hp) for n, hp, _ in runs]
    if sum(n for n, _ in counted) != many == sum(n for n, _ in turned):
        counted = turned
    require_within("The length of a list of HP", sum(n for n, _ in counted), 0, MOST_FOES)
    return tuple(hp for n, hp in counted for _ in range(n)), value[end:]


def _thac0(value: str, _: list[str]) -> Found:
    found = re.match(rf"(-?\d{{1,2}}){_WHOLE}\**(?: ?\[ ?([-+]?\d{{1,2}}) ?\]| ?\(([-+]\d{{1,2}})\))?", value)
    if found is None:
        return {}, value
    bonus = found[2] or found[3] or THAC0_WITH_NO_BONUS - int(found[1])
    return {"printed_attack_bonus": int(bonus)}, value[found.end() :]


def _xp(value: str, _: list[str]) -> Found:
    number = r"(\d{1,3}(?:[, ]\d{3})+|\d{1,7})(?!\d|\.\d|d\d)(?: ?(?:xp|each|ea)\b)*"
    found = re.match(rf"(?:(?:< ?)?(?:\d{{1,2}}\+?|[ab]|[ivx]{{1,4}}) ?/ ?)?{number}", value, re.IGNORECASE)
    return ({"printed_xp": int(re.sub("[, ]", "", found[1]))}, value[found.end() :]) if found else ({}, value)


def _kinds(value: str, _: list[str]) -> Found:
    words = [word.strip().lower() for word in value.split(",")]
    if unknown := [word for word in words if word not in (*Kind, "none")]:
        raise RuleError(f"“{unknown[0][:40]}” is no kind. The kinds are {', '.join(Kind)} and none.")
    return {"kinds": tuple(kind for kind in Kind if kind in words)}, ""


def _number(field: str, least: int, most: int, sign: str = "") -> Callable[[str, list[str]], Found]:
    """A number outside the range belongs to another game's scale, and stays a note."""

    def read(value: str, _: list[str]) -> Found:
        found = re.match(rf"({sign}\d{{1,3}}){_WHOLE}(?! ?- ?\d)", value)
        return (
            ({field: int(found[1])}, value[found.end() :]) if found and least <= int(found[1]) <= most else ({}, value)
        )

    return read


READERS: dict[Label, Callable[[str, list[str]], Found]] = {
    Label.AC: _ac,
    Label.ASCENDING_AC: lambda value, assumed: _ac(value, assumed, ascending=True),
    Label.HD: _hit_dice,
    Label.LEVEL: _number("level", 1, 36),
    Label.THAC0: _thac0,
    Label.BONUS: _number("printed_attack_bonus", -10, 40, "[-+]?"),
    Label.SAVE: _number("printed_save", 1, 30),
    Label.MORALE: _number("morale", 2, 12),
    Label.DEXTERITY: _number("dexterity", 3, 18),
    Label.XP: _xp,
    Label.KIND: _kinds,
}
