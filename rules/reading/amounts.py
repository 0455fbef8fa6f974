"""How many, as adventures print it: in figures, in words, as dice or as a range."""

import re
from dataclasses import dataclass

from rules.errors import RuleError
from rules.reading.notation import WHOLE_NUMBER, DiceReader
from rules.rolls.dice import Dice
from rules.rolls.expressions import Expression

MOST_DICE, MOST_SIDES, MOST_PLUS = 100, 1_000, 9_999
AMOUNT = r"(?:\d{0,4} ?d\d{1,4}(?: ?[-+] ?\d{1,4}(?![\dd]))?|\d{1,4}(?: ?- ?\d{1,4})?)(?!\d)"
"""The pattern of what `read_amount` reads."""
DIE = r"[0-9]{0,4}d(?:[0-9]{1,5}|%)"
DICE = rf"{DIE}(?:(?:[-+]| [-+] | ?[x×*] ?)(?:{DIE}|{WHOLE_NUMBER})){{0,3}}(?![0-9])"
RANGE = rf"({WHOLE_NUMBER})(?: ?- ?| to )({WHOLE_NUMBER})"

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1_000}
_WORD, _MULTIPLE = "|".join(_NUMBERS), "|".join(_MULTIPLES)
SPELT = (
    rf"(?:half a dozen|(?:a (?={_MULTIPLE}))?(?:{_WORD}|{_MULTIPLE})\b"
    rf"(?:(?:[- ]|(?<=hundred) and |(?<=thousand) and )(?:{_WORD}|{_MULTIPLE})\b(?![- ]handed|-[a-z]+ed\b)){{0,8}})"
)
_MULTIPLIED_SUM = re.compile(rf"{DIE} ?[-+] ?[0-9]+(?= ?[x×*] ?[0-9])", re.IGNORECASE)
_USUAL_SIDES = (6, 4, 8, 10, 12, 20, 3)


def require_within(what: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise RuleError(f"{what} goes from {least:,} to {most:,}.")


@dataclass(frozen=True, slots=True)
class Amount:
    """Dice that can be stored: `Amount(2, 6, 1)` is 2d6+1, and `Amount(plus=3)` a flat 3."""

    count: int = 0
    sides: int = 6
    plus: int = 0

    def __post_init__(self) -> None:
        require_within("The number of dice", self.count, 0, MOST_DICE)
        require_within("A die's number of sides", self.sides, 1, MOST_SIDES)
        require_within("A number", self.plus, -MOST_PLUS if self.count else 0, MOST_PLUS)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{f'{self.plus:+}' if self.plus else ''}" if self.count else str(self.plus)

    @property
    def least(self) -> int:
        return self.count + self.plus

    @property
    def most(self) -> int:
        return self.count * self.sides + self.plus

    def roll(self, dice: Dice) -> int:
        """At least 1, unless it is a flat 0."""
        return max(1, sum(dice(self.sides) for _ in range(self.count)) + self.plus) if self.count else self.plus


def read_amount(text: str) -> Amount:
    """`1d4+2`, `d6`, `3`, or a range such as `2-8`. The text has matched `AMOUNT`."""
    text = text.replace(" ", "").lower()
    count, die, rest = text.partition("d")
    if not die:
        least, _, most = text.partition("-")
        return _dice_for_range(int(least), int(most or least))
    sides, _, plus = rest.replace("-", "+-").partition("+")
    if count and not int(count):
        raise RuleError(f"{text} rolls no dice.")
    return Amount(int(count or 1), int(sides), int(plus or 0))


def read_spelt(spelt: str) -> int:
    """The text has matched `SPELT`."""
    words = re.split("[- ]", spelt.lower())
    thousands = rest = 0
    for word in words:
        if word == "thousand":
            thousands, rest = (rest or 1) * 1_000, 0
        elif word in _MULTIPLES:
            rest = (rest or 1) * _MULTIPLES[word]
        elif word in _NUMBERS and rest % (10 if _NUMBERS[word] < 10 else 100) + (rest == 10 > _NUMBERS[word]):
            raise RuleError(f"I cannot read “{spelt}”. Write the number in figures.")
        else:
            rest += _NUMBERS.get(word, 0)
    return rest // 2 if words[0] == "half" else thousands + rest


def read_number(text: str) -> Expression:
    """Figures, or what has matched `SPELT`, `DICE` or `RANGE`."""
    if re.fullmatch(SPELT, text, re.IGNORECASE):
        text = str(read_spelt(text))
    elif found := re.fullmatch(RANGE, text):
        text = range_as_dice(found)
    return DiceReader(sum_first(text), None).to_the_end()


def sum_first(text: str) -> str:
    """A book's "1d6+1 × 100" is from 200 to 700, whatever arithmetic says."""
    return _MULTIPLIED_SUM.sub(r"(\g<0>)", text)


def range_as_dice(found: re.Match[str]) -> str:
    """For a match of `RANGE`. 100-600 is 1d6×100."""
    least, most, times = int(found[1].replace(",", "")), int(found[2].replace(",", "")), 1
    while 0 < least < most and least % 10 == most % 10 == 0:
        least, most, times = least // 10, most // 10, times * 10
    amount = _dice_for_range(least, most)
    return f"{amount}" if times == 1 else f"({amount})×{times}" if amount.plus else f"{amount}×{times}"


def _dice_for_range(least: int, most: int) -> Amount:
    """The dice that the old books meant: 2-8 is 2d4, 2-7 is 1d6+1 and 4-10 is 2d4+2."""
    spread = most - least
    if spread < 0:
        raise RuleError(f"The range {least}-{most} runs backwards.")
    if not spread:
        return Amount(plus=least)
    fits = [(spread // (sides - 1), sides) for sides in _USUAL_SIDES if spread % (sides - 1) == 0]
    plain_first = sorted((count != least, count, sides) for count, sides in fits if count <= min(least, MOST_DICE))
    _, count, sides = plain_first[0] if plain_first else (False, 1, spread + 1)
    return Amount(count, sides, least - count)
