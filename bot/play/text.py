"""Typed text, made fit to store."""

import re
import unicodedata

from bot.model.errors import Refusal
from bot.model.table import NAME_LENGTH, REASON_LENGTH

# Controls, direction overrides, blank fillers and half characters. The joiners stay: emoji and scripts need them.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    "\ufeff\uffa0\ud800-\udfff]"
)


def plain(text: str) -> str:
    """One line, with nothing invisible in it."""
    visible = _UNSEEN.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def tidy(text: str | None, what: str, longest: int) -> str:
    cleaned = plain(text or "")
    if len(cleaned) > longest:
        raise Refusal(f"{what} can be at most {longest:,} characters long.")
    return cleaned


def tidy_name(text: str, what: str = "A name", longest: int = NAME_LENGTH) -> str:
    name = tidy(text, what, longest)
    if all(unicodedata.category(character)[0] in "CMZ" for character in name):
        raise Refusal(f"{what} needs at least one letter or sign that can be seen.")
    return name


def tidy_reason(text: str | None) -> str:
    return tidy(text, "A reason", REASON_LENGTH)


def same_name(one: str, other: str) -> bool:
    return plain(one).casefold() == plain(other).casefold()
