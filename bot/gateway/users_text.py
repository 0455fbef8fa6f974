"""A refusal or a warning is one string, in which our words and users' are mixed. This finds what might be theirs."""

import json
from contextlib import suppress

import discord
import msgspec

from bot.journal.game import Seat
from bot.journal.recording import TableReader
from bot.model.errors import StorageError


async def users_text(interaction: discord.Interaction, seat: Seat) -> str:
    """Return, run together, all that was typed into this interaction and every name at its table."""
    text = json.dumps(interaction.data, default=str)
    if seat.table_id:
        with suppress(StorageError):
            reader = await TableReader.peek(seat, seat.table_id)
            text += msgspec.json.encode(reader.table).decode()
    return text
