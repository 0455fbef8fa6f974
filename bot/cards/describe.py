"""The wording of a public event. The channel, the log and undo all show the same lines."""

from collections.abc import Sequence
from functools import singledispatch

from bot.cards.card import Card, Row
from bot.cards.text import Aside, clip, dotted, escape, length, unmark
from bot.model.events import Public

SUMMARY_LINES, SUMMARY_LINE_LENGTH = 5, 160


@singledispatch
def describe(event: Public) -> list[str]:
    # A secret has no wording here, so handing one to a public card fails instead of leaking.
    raise TypeError(f"{type(event).__name__} has no public wording")


def announce(event: Public, *rows: Row) -> Card:
    return Card(describe(event), rows, public=True)


def essentials(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if not isinstance(line, Aside)]


def summary(lines: Sequence[str]) -> str:
    """An event's lines as one short one."""
    lines = essentials(lines)
    shown = [
        line if length(line) <= SUMMARY_LINE_LENGTH else escape(clip(unmark(line), SUMMARY_LINE_LENGTH))
        for line in lines[:SUMMARY_LINES]
    ]
    return dotted(*shown, f"and {len(lines) - len(shown)} more" if len(lines) > len(shown) else None)
