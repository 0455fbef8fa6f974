"""What a newcomer's cards carry along in small print: the roll that waits for a character, and a form's answers.

Each card hands it to the next, so it needs nothing saved, and survives a restart.
"""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.text import escape, small, unmark
from bot.model.characters.creation import WaitingRoll
from rules.names import plain

_WAITING = "Waiting for your character:"
_COMMAND = "command"
_TAP = "your tap on"
_PICKED = "picked"


def kept_lines(heading: str, values: Mapping[str, str]) -> list[str]:
    """Return a heading and a small line for each value, which `kept_in` reads back."""
    return [heading, *(small(f"{name}: {escape(plain(value))}") for name, value in values.items() if plain(value))]


def kept_in(message: str, heading: str) -> dict[str, str]:
    """Return the values that a message keeps under this heading."""
    lines = message.splitlines()
    if heading not in lines:
        return {}
    values = {}
    for line in lines[lines.index(heading) + 1 :]:
        if not line.startswith(small("")):
            break
        name, _, value = line.removeprefix(small("")).partition(": ")
        values[name] = unmark(value)
    return values


def with_waiting_roll(card: Card, roll: WaitingRoll | None) -> Card:
    if roll is None:
        return card
    values = {_COMMAND: roll.command, **roll.options, _TAP: roll.control, _PICKED: " ".join(roll.picked)}
    return replace(card, lines=[*card.lines, *kept_lines(_WAITING, values)])


def waiting_roll_in(message: str) -> WaitingRoll | None:
    values = kept_in(message, _WAITING)
    if _TAP in values:
        return WaitingRoll(control=values[_TAP], picked=tuple(values.get(_PICKED, "").split()))
    if _COMMAND in values:
        return WaitingRoll(command=values.pop(_COMMAND), options=values)
    return None
