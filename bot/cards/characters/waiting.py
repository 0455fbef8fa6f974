"""What a newcomer's cards carry along: the roll that waits for a character, and a form's answers.

What was typed is in small print, and what was tapped is in the id of a disabled button. Each card hands it to the next,
so it needs nothing saved, and survives a restart.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.cards.card import LONGEST_ID, Button, Card
from bot.cards.text import escape, small, unmark
from bot.model.characters.creation import WaitingRoll
from rules.names import plain

_WAITING = "Waiting for your character:"
_COMMAND = "command"
_TAP = "waiting "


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
    if roll.command:
        return replace(card, lines=[*card.lines, *kept_lines(_WAITING, {_COMMAND: roll.command, **roll.options})])
    tap = _TAP + " ".join([roll.control, *roll.picked])
    if len(tap) > LONGEST_ID:  # No roll is: it was a handful of things from a menu.
        return card
    return replace(card, rows=[*card.rows, [Button("Your tap is waiting for a character", tap, disabled=True)]])


def waiting_roll_in(message: str, control_ids: Iterable[str]) -> WaitingRoll | None:
    for control_id in control_ids:
        if control_id.startswith(_TAP):
            control, *picked = control_id.removeprefix(_TAP).split(" ")
            return WaitingRoll(control=control, picked=tuple(picked))
    values = kept_in(message, _WAITING)
    if _COMMAND in values:
        return WaitingRoll(command=values.pop(_COMMAND), options=values)
    return None
