"""Telling a double tap from two taps that were meant: the second was made before the first one's answer was seen."""

import asyncio
from datetime import timedelta
from typing import Any, NamedTuple

import discord

from bot.gateway.exchange import Exchange

# No tap on a redrawn button can come back sooner than the first of these, and nobody reads one before the second.
_THERE_AND_BACK = timedelta(milliseconds=30)
_A_GLANCE = timedelta(milliseconds=400)


def landed_unseen(interaction: discord.Interaction) -> bool:
    """Tell whether a tap hit a button of a private card that the tap before it had only just redrawn."""
    message = interaction.message
    data: Any = interaction.data
    if message is None or message.edited_at is None or data.get("component_type") != discord.ComponentType.button.value:
        return False
    is_private = message.flags.ephemeral or interaction.guild_id is None  # Others' taps redraw a public one.
    return is_private and _THERE_AND_BACK < interaction.created_at - message.edited_at < _A_GLANCE


class _Tap(NamedTuple):
    user: int
    message: int
    control: str
    picked: tuple[str, ...]


class _InHand(NamedTuple):
    exchange: Exchange
    task: asyncio.Task[object]


class Taps:
    """The buttons and menus that are being answered."""

    def __init__(self) -> None:
        self._in_hand: dict[_Tap, _InHand] = {}

    async def is_repeat(self, exchange: Exchange, task: asyncio.Task[object]) -> bool:
        """Tell whether this is the second half of a double tap whose first half did its job."""
        interaction = exchange.interaction
        if interaction.type is not discord.InteractionType.component or interaction.message is None:
            return False
        data: Any = interaction.data
        tap = _Tap(
            user=interaction.user.id,
            message=interaction.message.id,
            control=data["custom_id"],
            picked=tuple(data.get("values", ())),
        )
        while (first := self._in_hand.get(tap)) and not first.task.done():
            came_before_the_answer = not first.exchange.has_begun_answering
            await asyncio.wait([first.task])
            # Both times are Discord's own, so the host's clock does not matter.
            was_made_before_it = interaction.id < first.exchange.answered_at
            if first.exchange.succeeded and (came_before_the_answer or was_made_before_it):
                return True
        self._in_hand[tap] = _InHand(exchange, task)
        task.add_done_callback(lambda _: self._forget(tap, task))
        return False

    def _forget(self, tap: _Tap, task: asyncio.Task[object]) -> None:
        if tap in self._in_hand and self._in_hand[tap].task is task:
            del self._in_hand[tap]
