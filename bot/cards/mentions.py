"""Commands that a message names, as mentions that can be tapped.

Cards write a command plainly, as /char new or `/char new`. `text.escape` keeps users' text from looking like one.
"""

import re
from collections.abc import Mapping

CommandIds = Mapping[str, int]
"""For each command that can be run, such as "char new", the id that Discord gave to its first word."""

_PIECE = re.compile(
    r"""
      \\.                                   # an escaped character, as in users' text: \/sheet
    | ```.*?```                             # a block of code
    | `(?P<code>[^`\n]+)`                   # `/char edit notes:`
    | (?<![\w/<])(?P<bare>/[a-z]+(?:\ [a-z]+)?)\b   # /char new, or /undo and the word after it
    """,
    re.VERBOSE | re.DOTALL,
)


def with_mentions(markdown: str, commands: CommandIds) -> str:
    """Turn each command in it into a mention. Options that followed one in backticks stay in backticks."""
    if "/" not in markdown:
        return markdown

    def replace(piece: re.Match[str]) -> str:
        words = piece["code"] or piece["bare"] or ""
        name = _command_that_starts(words, commands)
        if name is None:
            return piece[0]
        rest = words.removeprefix(f"/{name}")
        if piece["code"] and rest:
            rest = f" `{rest.strip()}`"
        return f"</{name}:{commands[name]}>{rest}"

    return _PIECE.sub(replace, markdown)


def _command_that_starts(text: str, commands: CommandIds) -> str | None:
    if not text.startswith("/"):
        return None
    words = text[1:].split(" ")
    return next((name for name in (" ".join(words[:2]), words[0]) if name in commands), None)
