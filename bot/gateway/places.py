"""Keeping the place of a button that has done its one job, so that a second tap lands on nothing."""

from dataclasses import replace

import discord

from bot.cards.card import MOST_ROWS, Button, Card, Menu, Row
from bot.gateway.forms import control_id


def with_place_kept(card: Card, press: discord.Interaction) -> Card:
    """Add a row with a dead button to a card that would otherwise put a live one where the pressed button was."""
    pressed = control_id(press)
    place = _place_of(pressed, press.message)
    rows = [row for row in card.rows if row]
    if place is None or len(rows) == MOST_ROWS:
        return card
    row, column = place
    in_its_row = rows[row] if row < len(rows) else ()
    if isinstance(in_its_row, Menu) or column >= len(in_its_row):
        return card
    is_still_there = any(pressed in _ids_in(other) for other in rows)  # An id may be in a message only once.
    if in_its_row[column].disabled or is_still_there:
        return card
    rows.insert(row, [Button("✓ Done", pressed, disabled=True)])
    return replace(card, rows=rows)


def _ids_in(row: Row) -> list[str]:
    return [row.id] if isinstance(row, Menu) else [button.id for button in row]


def _place_of(button_id: str, message: discord.Message | None) -> tuple[int, int] | None:
    for row, parts in enumerate(message.components if message else []):
        for column, control in enumerate(getattr(parts, "children", [])):
            if isinstance(control, discord.Button) and control.custom_id == button_id:
                return row, column
    return None
