"""Answering one interaction: in time, to the right audience, whether or not it had to be deferred."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

import discord

from bot.cards import refusals, render
from bot.cards.card import Card, Form
from bot.cards.text import escape
from bot.gateway.delivery import Courier
from bot.gateway.forms import answers, with_fresh_id
from bot.gateway.trouble import ALREADY_ANSWERED, DISCORD_TROUBLE, code_of, may_pass, refuses_the_content
from bot.journal.game import Seat
from bot.journal.outbox import Pending

log = logging.getLogger(__name__)

T = TypeVar("T")
PATIENCE_SECONDS = 1.5


class Audience(Enum):
    """How an interaction is deferred. The card still decides who sees the answer."""

    PRIVATE = auto()
    PUBLIC = auto()
    IN_PLACE = auto()


class Exchange:
    def __init__(self, interaction: discord.Interaction, seat: Seat, audience: Audience, courier: Courier) -> None:
        self.interaction, self.seat, self.courier = interaction, seat, courier
        self.notices: list[str] = []
        self._audience = audience
        self._acknowledged = self._expired = False
        self._placeholder: Audience | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._start_deferring)

    def close(self) -> None:
        self._timer.cancel()

    async def send(self, card: Card) -> int | None:
        """Returns the message, if it is known to have arrived."""
        await self._stop_waiting()
        if card.file and not self._acknowledged:  # An upload can take longer than Discord waits.
            await self._defer(Audience.PUBLIC if card.public else Audience.PRIVATE)
        try:
            return None if self._expired else await self._send(self._with_notices(card))
        except discord.NotFound:
            self._expired = True
            return None

    async def update(self, card: Card) -> int | None:
        """Put the card in place of the message that was pressed, if the two have the same audience."""
        await self._stop_waiting()
        interaction, source = self.interaction, self.interaction.message
        if source is None or self._placeholder or card.public == (source.flags.ephemeral or self.seat.guild is None):
            return await self.send(card)
        card = self._with_notices(card)
        try:
            if self._acknowledged:
                await interaction.edit_original_response(**render.for_editing(card))
            else:
                await self._acknowledge(lambda: interaction.response.edit_message(**render.for_editing(card)))
        except discord.NotFound:
            self._expired = not self._acknowledged
            return await self.send(card)
        return source.id

    async def ask(self, form: Form) -> None:
        await self._stop_waiting()
        if self._acknowledged:
            await self.send(refusals.TOO_SLOW_FOR_A_FORM)
        else:
            modal = render.modal(with_fresh_id(form, self.interaction))
            await self._acknowledge(lambda: self.interaction.response.send_modal(modal))

    async def answer_with(self, pending: Pending, *, in_place: bool) -> None:
        """Answer with a message that is owed. If that fails or may have, it stays owed, and the courier sees to it."""
        card, pending.may_be_answered = await self.courier.sender.card_for(pending), True
        try:
            if message := await (self.update if in_place else self.send)(card):
                self.courier.delivered(pending, message)
            if notices := self._take_notices():
                await self.send(Card(notices))
        except DISCORD_TROUBLE as error:
            log.warning("Discord did not take an answer (%s, code %s)", type(error).__name__, code_of(error))
            if refuses_the_content(error):
                await self.send(refusals.NOT_CARRIED)

    async def _send(self, card: Card) -> int | None:
        interaction, private = self.interaction, not card.public
        if not self._acknowledged:
            respond = interaction.response.send_message
            receipt = await self._acknowledge(lambda: respond(**render.for_sending(card), ephemeral=private))
            return receipt.message_id if receipt else None
        # A first follow-up takes the placeholder's audience, whatever it asks for. So the placeholder stays on record
        # until it is known to be filled or gone.
        if self._placeholder is (Audience.PRIVATE if private else Audience.PUBLIC):
            filled = await _twice(lambda: interaction.edit_original_response(**render.for_editing(card)))
            self._placeholder = None
            return filled.id
        if self._placeholder is not None:
            with suppress(discord.NotFound):  # The first try may have arrived.
                await _twice(interaction.delete_original_response)
            self._placeholder = None
        message: discord.WebhookMessage = await interaction.followup.send(
            **render.for_sending(card), ephemeral=private, wait=True
        )
        return message.id

    async def _acknowledge(self, first_answer: Callable[[], Awaitable[T]]) -> T | None:
        """Discord takes only one first answer, so it is safe to repeat. None means that an earlier try arrived."""
        try:
            receipt = await _twice(first_answer)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            receipt = None
        self._acknowledged = True
        return receipt

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer(self._audience))

    async def _defer(self, audience: Audience) -> None:
        in_place = audience is Audience.IN_PLACE and self.interaction.message is not None
        public = audience is Audience.PUBLIC
        try:
            await self._acknowledge(
                lambda: self.interaction.response.defer(ephemeral=not public, thinking=not in_place)
            )
        except DISCORD_TROUBLE:
            return
        self._placeholder = None if in_place else Audience.PUBLIC if public else Audience.PRIVATE

    async def _stop_waiting(self) -> None:
        self._timer.cancel()
        if self._deferring is not None:
            await self._deferring

    def _take_notices(self) -> list[str]:
        notices = [*map(escape, self.seat.warnings), *self.notices]
        self.seat.warnings, self.notices = [], []
        return notices

    def _with_notices(self, card: Card) -> Card:
        return card if card.public else replace(card, lines=[*card.lines, *self._take_notices()])


async def _twice(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py tries again after neither a dropped connection nor a 503."""
    try:
        return await request()
    except DISCORD_TROUBLE as error:
        if not may_pass(error):
            raise
    return await request()


def exchange_of(interaction: discord.Interaction) -> Exchange:
    exchange: Exchange = interaction.extras["exchange"]
    return exchange


def seat_of(interaction: discord.Interaction) -> Seat:
    return exchange_of(interaction).seat


def one_use_seat(interaction: discord.Interaction) -> Seat:
    """For a message that asks a question: however often its buttons are tapped, only the first answer is saved."""
    seat = seat_of(interaction)
    if interaction.message is not None:
        seat.interaction = interaction.message.id
    return seat


async def reply(interaction: discord.Interaction, card: Card) -> None:
    """Answer with a new message. Whatever the action has to announce follows by itself."""
    await exchange_of(interaction).send(card)


async def refresh(interaction: discord.Interaction, card: Card) -> None:
    """Like `reply`, but in place of the message that was pressed, where there is one."""
    await exchange_of(interaction).update(card)


async def announce(interaction: discord.Interaction) -> None:
    """Answer with the first thing that the action has to announce in this channel."""
    exchange = exchange_of(interaction)
    here = (pending for pending in exchange.seat.owed if pending.owed.to == exchange.seat.channel)
    await exchange.answer_with(next(here), in_place=False)


async def redraw(interaction: discord.Interaction, key: str) -> None:
    """Answer a press on a card that is kept current by bringing that card up to date."""
    exchange = exchange_of(interaction)
    async with exchange.courier.sender.drawing(key):
        await exchange.answer_with(next(one for one in exchange.seat.owed if one.card == key), in_place=True)


async def ask(interaction: discord.Interaction, form: Form) -> None:
    await exchange_of(interaction).ask(form)


def typed(interaction: discord.Interaction) -> list[str]:
    """Return what was filled in, a string for each field of the form that was sent."""
    return answers(interaction)
