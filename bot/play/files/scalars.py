"""Single values in a file, as a program or a person writes them. `at` is always their place in the file."""

import re
from contextlib import suppress
from enum import Enum
from typing import Any

from bot.play.files.faults import WrongField, blaming
from bot.play.files.fields import OTHER_WORDS
from bot.play.text import tidy, tidy_lines, tidy_name
from rules.names import keyboard_marks, name_key

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,19}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(\.[0-9]{1,20})?")
_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def text(node: Any, at: str, least: int, most: int) -> str:
    if type(node) not in (str, int) and node is not None:
        raise WrongField(at, "it should be text in quotes")
    with blaming(at):
        return (tidy_name if least else tidy)("" if node is None else str(node), "it", most)


def lines(node: Any, at: str, most: int) -> str:
    if not isinstance(node, str):
        raise WrongField(at, "it should be text in quotes")
    with blaming(at):
        return tidy_lines(node, "it", most)


def number(node: Any, at: str, least: int, most: int, *, whole: bool = True) -> Any:
    if isinstance(node, str) and (found := _NUMBER.fullmatch(keyboard_marks(node[:50]).strip())):
        node = (float if found[1] else int)(found[0].replace(",", ""))
    # Beyond 2^53 a float has lost digits, as a spreadsheet does to a Discord id.
    exact = type(node) is int or (type(node) is float and abs(node) < 2**53 and (node.is_integer() or not whole))
    if not exact or not least <= node <= most:
        raise WrongField(at, f"it should be a {'whole ' * whole}number from {least:,} to {most:,}")
    return int(node) if whole else float(node)


def yes_or_no(node: Any, at: str) -> bool:
    if isinstance(node, str | int) and (answer := _YES_OR_NO.get(name_key(str(node)))) is not None:
        return answer
    raise WrongField(at, "it should be true or false")


def choice(node: Any, at: str, choices: list[Any]) -> Any:
    """One of an enum's members or a literal's values."""
    words = {str(one.value if isinstance(one, Enum) else one): one for one in choices}
    if isinstance(node, str | int):
        with suppress(KeyError):
            return words[str(node)]
        others = {word: one for word, one in OTHER_WORDS.items() if one in choices}
        with suppress(KeyError):
            return (others | {name_key(word): one for word, one in words.items()})[name_key(str(node))]
    raise WrongField(at, f"it should be one of: {', '.join(words)}")
