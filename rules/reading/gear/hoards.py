"""Reading treasure as adventures print it. Whatever could mean two things is refused by name."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import partial

from rules.errors import RuleError
from rules.gear.coins import COPPER_IN, Coins
from rules.gear.equipment import find_ware
from rules.gear.gear import MOST_POUNDS, Item, make_item
from rules.gear.hoards import HOARD_LENGTH, MOST_PARTS, Nature, Treasure
from rules.gear.item_names import split_bonus
from rules.reading.amounts import RANGE, range_as_dice, sum_first
from rules.reading.coins import COIN, coins_in
from rules.reading.gear.hoard_parts import Part, cut_into_parts
from rules.reading.gear.item_marks import EachOrInAll, without, without_magic, without_weight, without_worth
from rules.reading.gear.items import read_count
from rules.reading.notation import WHOLE_NUMBER
from rules.rolls.dice import Dice
from rules.rolls.expressions import Handful, Roll

LONGEST_PART = 200
OTHER_COINS = {"p": (5, "gp"), "e": (5, "sp")}
"""The game has no platinum or electrum. These are the old books' rates."""


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SO_MANY_AT = rf"(?:([1-9][0-9]?) ?(?:[x×*@]|at|worth) ?)?({WHOLE_NUMBER})"
_SEVERAL_WORTHS = _pattern(
    rf" \((?:worth )?(?=[^()]{{0,20}}(?:, |and|[x×*]))((?:{_SO_MANY_AT}(?: ?gp)?(?:,? and |, )){{0,20}}{_SO_MANY_AT})"
    r" ?gp\)$"
)
_COIN_FIRST = _pattern(r"^([gscep]p):? ?([0-9][0-9,]*)$")
_RANGE = _pattern(rf"(?<![\w,.+-]){RANGE}(?= ?[x×*] ?[0-9]| ?{COIN}\b| [a-z])")
_OTHER_COIN = _pattern(r"(.*[0-9)]) ?([pe])(?:ps?|latinum|lectrum)(?: pieces?| coins?)?")
_WHERE_COINS_LIE = _pattern(
    r"(?<=[a-z]) (?:\((?:loose|hidden|in )[^()0-9]*\)|(?:in|inside|under|on) (?:an?|the|his|her|its|their) [^0-9]+"
    r"|in (?:loose |mixed |assorted )?coin(?:s|age)?|loose|in all|total)$"
)
_LOOSE_MONEY = _pattern(
    r"(?<![a-z])[gscep]ps?\b|[0-9] ?(?:gold|silver|copper) (?:pieces?|coins?)\b|\b(?:worth|valued?)(?: at|:)? [0-9]"
)
_NO_KIND = _pattern(
    r"(?:some |loose |mixed |assorted )?(?:gold|silver|copper|(?:\w+ )?(?:coins?|pieces))|[a-z]{1,2}|each|apiece|total"
)
_STRAY_NUMBER = _pattern(r"[-+x×*/.,% ]*(?:[0-9]*d[0-9]|[0-9][0-9,.]*(?:$|[ ,%]|[a-z]{1,3}$|d\b|[x×*]))")
_MEASURE = _pattern(r"[0-9]+ ?(?:ft|foot|feet|inch|lbs?|pounds?|handed)\b|[-+][1-9] [a-z]")
_COIN_NAMES = [f"{metal}{word}" for metal in ("gold", "silver", "copper") for word in ("", " pieces", " coins")]
_COIN_NAMES += COPPER_IN
_MANY = 20
_FILLER = _pattern(r"^the |days?'?s? (?:worth )?(?:of )?(?=(?:\w+ )?rations)")
_PAIR = _pattern("^(?:an? )?pair of ")
_AROUND_A_COUNT = _pattern("^(?:an? )?set of (?=[0-9])| of$")
_CUT_SHORT = _pattern(r" (?:of|with|and|has|have|carry|carries|holds?|(?<!of )holding|contains?|containing|is|are)$")


@dataclass(slots=True)
class Reading:
    """`rolls` and `remarks` tell the referee how the text was taken."""

    hoard: Treasure = field(default_factory=Treasure)
    natures: dict[str, Nature] = field(default_factory=dict)
    rolls: list[Roll] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def read_hoard(text: str, dice: Dice, new_lot: Callable[[], str]) -> Reading:
    """The hoard, its dice and its lots are the same whatever stands in square brackets."""
    if len(text) > HOARD_LENGTH:
        raise RuleError(f"A hoard can be at most {HOARD_LENGTH:,} characters long.")
    parts, reader = cut_into_parts(text), _Reader(dice, new_lot)
    for position, part in enumerate(parts):
        try:
            reader.read(part)
        except RuleError as error:
            raise RuleError(f"“{(part.text or f'[{part.secret}]')[:100]}”: {error}") from None
        if max(position + 1, len(reader.reading.hoard.items)) > MOST_PARTS:
            raise RuleError(f"A hoard has at most {MOST_PARTS} parts. Enter it as two.")
    if not (reader.reading.hoard.coins or reader.reading.hoard.items):
        raise RuleError("That holds no treasure. Try something like 200 gp, 3 gems (50 gp each), a ring.")
    return reader.reading


class _Reader:
    def __init__(self, dice: Dice, new_lot: Callable[[], str]) -> None:
        self.dice, self.new_lot, self.reading = dice, new_lot, Reading()

    def read(self, part: Part) -> None:
        if len(part.text) > LONGEST_PART:
            raise RuleError("That is too long for one thing. Put a comma between one and the next.")
        text, hoard = _RANGE.sub(range_as_dice, _COIN_FIRST.sub(r"\2 \1", part.text)), self.reading.hoard
        if not text:
            raise RuleError("Square brackets follow what the players see, as in murky potion [Potion of healing].")
        if re.match("[0-9]+ ?%", text):
            raise RuleError("Roll the chance first, and enter what is there.")
        if part.holder and not (part.secret or _LOOSE_MONEY.search(text)):
            self.reading.remarks.append(f"“{part.text}” is left out, and what it holds is kept.")
        elif (coins := self.coins(_WHERE_COINS_LIE.sub("", text))) is not None:
            if part.secret:
                raise RuleError("Coins can have no secret. Enter them as a thing, such as odd coins [100 gp].")
            self.reading.hoard = replace(hoard, coins=(hoard.coins + coins).within_limit())
        else:
            items = self.items(text)
            self.reading.hoard = replace(hoard, items=(*hoard.items, *items))
            self.reading.natures |= {item.lot: Nature(item.name, part.secret) for item in items if part.secret}

    def coins(self, text: str) -> Coins | None:
        other = _OTHER_COIN.fullmatch(text)
        rate, kind = OTHER_COINS[other[2].lower()] if other and not _LOOSE_MONEY.search(other[1]) else (1, "")
        amount = coins_in(sum_first(f"{other[1]} {kind}" if other and kind else text))
        if amount is None:
            return None
        rolled = amount.roll(self.dice)
        coins = Coins(*(count * rate for count in rolled.coins.by_kind.values()))
        self.note(replace(rolled.working, total=rolled.coins.number))
        if kind:
            self.reading.remarks.append(f"“{text}” is taken as {coins}, at {rate} {kind} a coin.")
        return coins

    def note(self, roll: Roll, name: str = "") -> None:
        if any(isinstance(piece, Handful) for piece in roll.working):
            self.reading.rolls.append(replace(roll, working=(*roll.working, name)))

    def items(self, text: str) -> list[Item]:
        text, magic = without_magic(text)
        text, weight, each_weighs = without_weight(text)
        text, listed = without(_SEVERAL_WORTHS, text)
        text, money, shared = without_worth(text)
        name, written = self.counted(text, each=bool(money) and shared is False)
        worths = _count_by_worth(listed[1]) if listed else Counter[int]()
        count = written or worths.total() or 1
        pounds = weight and weight / (1 if each_weighs else count)
        make = partial(self.item, magic=magic)
        if listed and worths.total() != count:
            raise RuleError(f"That gives {worths.total()} worths for {count} things.")
        if listed:
            return [make(name, many, pounds, worth) for worth, many in worths.items()]
        if money and count > 1 and shared is None:
            raise EachOrInAll(money)
        if not money and count >= _MANY and get_close_matches(name.lower(), _COIN_NAMES, cutoff=0.8):
            raise RuleError("Write coins as a number and gp, sp or cp. If they are no coins, give their worth.")
        price = self.coins(money) if money else Coins()
        if price is None:
            raise RuleError("Write its worth as in ring (75 gp).")
        if shared and price.copper % count:
            return [make(f"Set of {count} {name}", 1, pounds and pounds * count, price.copper)]
        return [make(name, count, pounds, price.copper // count if shared else price.copper)]

    def counted(self, text: str, *, each: bool) -> tuple[str, int | None]:
        text = _FILLER.sub("", text)
        text = _PAIR.sub("2 ", _AROUND_A_COUNT.sub("", text)) if each else text
        counted = read_count(text)
        name = _checked_name(counted.name)
        plural = split_bonus(name)[0].split(" of ")[0].endswith("s")
        if re.search(r"\([0-9,]+\)$", text) and not (plural or find_ware(name)):
            raise RuleError("Put a count in front, or say what the number is, as in (75 gp) or (12 charges).")
        roll = counted.count.roll(self.dice) if counted.count else None
        if each and (re.search(" of [0-9]", name) or (" and " in name and not roll) or (plural and not roll)):
            raise RuleError("Say how many there are, as in 3 gems (50 gp each).")
        if roll and roll.total > 1 and ": " in name:
            raise RuleError("Name each by itself, as in scroll of sleep, scroll of light.")
        if roll:
            self.note(roll, f" {name}")
        return name, max(1, roll.total) if roll else None

    def item(self, name: str, count: int, pounds: float | None, worth: int, *, magic: bool) -> Item:
        if pounds and pounds > MOST_POUNDS:
            raise RuleError(f"An item weighs at most {MOST_POUNDS:,} lb.")
        return make_item(name[0].upper() + name[1:], count, pounds, magic=magic, worth=worth, lot=self.new_lot())


def _checked_name(name: str) -> str:
    """What is left when the count, worth and weight are taken out must be a name and no more."""
    if _LOOSE_MONEY.search(name):
        raise RuleError("Write coins as 200 gp, a worth as in ring (75 gp), and a comma between one and the next.")
    if _NO_KIND.fullmatch(name):
        raise RuleError("Write coins as a number and gp, sp or cp.")
    if not any(map(str.isalpha, name)) or (_STRAY_NUMBER.match(name) and not _MEASURE.match(name)):
        raise RuleError("Write it as in 200 gp, 2d6x10 sp or 3 gems.")
    if name.startswith("(") or _CUT_SHORT.search(name):
        raise RuleError("Write only the treasure, as in 200 gp or ring (75 gp).")
    if name.count("(") != name.count(")"):
        raise RuleError("A round bracket has no partner.")
    return name


def _count_by_worth(listed: str) -> Counter[int]:
    """Such as "10, 50 and 100" or "3 × 10 gp, 2 × 50"."""
    worths = Counter[int]()
    for many, gp in re.findall(_SO_MANY_AT, listed.lower()):
        worths[Coins(int(gp.replace(",", ""))).copper] += int(many or 1)
    return worths
