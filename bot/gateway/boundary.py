"""What every command and press passes through: admission on the way in, and the one place that errors end."""

import asyncio
import logging
import secrets
import time
from collections import OrderedDict, deque
from dataclasses import replace
from math import ceil
from typing import Protocol

import discord
from discord import app_commands

from bot.cards import refusals
from bot.cards.card import Card
from bot.gateway.delivery import Courier
from bot.gateway.exchange import Audience, Exchange, typed
from bot.gateway.trouble import DISCORD_TROUBLE
from bot.journal.game import Game, Seat
from bot.model.errors import Refusal, StorageError
from bot.model.results import File
from rules import RuleError

log = logging.getLogger(__name__)

EVENTS_REMEMBERED = 5_000
MINUTE = 60
WORTH_KEEPING = 100


class Admission(Protocol):
    """The settings that say who may use the bot, and how often."""

    @property
    def allowed_guilds(self) -> frozenset[int]: ...

    @property
    def rate_limit(self) -> int: ...


class RateLimit:
    """At most `per_minute` for each user in any 60 seconds. 0 is no limit."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._uses: OrderedDict[int, deque[float]] = OrderedDict()

    def seconds_to_wait(self, user: int, now: float) -> int:
        """A use that need not wait is counted."""
        if not self.per_minute:
            return 0
        while self._uses and next(iter(self._uses.values()))[-1] <= now - MINUTE:
            self._uses.popitem(last=False)
        uses = self._uses.setdefault(user, deque(maxlen=self.per_minute))
        if len(uses) == self.per_minute and uses[0] > now - MINUTE:
            return ceil(uses[0] + MINUTE - now)
        uses.append(now)
        self._uses.move_to_end(user)
        return 0


class Boundary:
    def __init__(self, game: Game, courier: Courier, admission: Admission) -> None:
        self._game, self._courier, self._allowed_guilds = game, courier, admission.allowed_guilds
        self._rate_limit = RateLimit(admission.rate_limit)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand: set[asyncio.Task[object]] = set()
        self._stopping = False

    async def admit(self, interaction: discord.Interaction, audience: Audience) -> bool:
        """Whether the calling task should go on. What it owes is sent once that task has ended, however it ends."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > EVENTS_REMEMBERED:
            self._seen.popitem(last=False)
        exchange = interaction.extras["exchange"] = Exchange(
            interaction, self._seat(interaction), audience, self._courier
        )
        if interaction.type is discord.InteractionType.autocomplete:
            exchange.close()
            return self._is_invited(interaction) and not self._stopping
        task = asyncio.current_task()
        assert task is not None
        self._in_hand.add(task)
        task.add_done_callback(lambda _: self._finish(task, exchange))
        if refusal := self._refusal(interaction):
            await self._try_to_send(exchange, refusal)
            return False
        if interaction.type is discord.InteractionType.application_command:
            notice = self._courier.notice_for(interaction.user.id)
            exchange.notices += [notice] if notice else []
            self._courier.deliver_to(interaction.user.id)  # They may just have opened their DMs.
        return True

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        while isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError) and error.__cause__:
            error = error.__cause__
        exchange: Exchange | None = interaction.extras.get("exchange")
        if exchange is None or interaction.type is discord.InteractionType.autocomplete:
            log.error("An interaction could not be handled", exc_info=error)
        elif isinstance(error, Refusal | RuleError):
            await self._try_to_send(exchange, _with_what_was_typed(refusals.refusal(error), interaction))
        else:
            reference = secrets.token_hex(4)
            log.error("Failure %s (saved: %s)", reference, exchange.seat.saved, exc_info=error)
            card = refusals.failure(reference, saved=exchange.seat.saved, storage=isinstance(error, StorageError))
            await self._try_to_send(exchange, card)

    async def stop(self, patience: float) -> None:
        """Turn new commands away, and let those in hand finish."""
        self._stopping = True
        if self._in_hand:
            _, unfinished = await asyncio.wait(self._in_hand, timeout=patience)
            for task in unfinished:
                task.cancel()

    def _finish(self, task: asyncio.Task[object], exchange: Exchange) -> None:
        self._in_hand.discard(task)
        exchange.close()
        exchange.interaction.extras.clear()  # The two refer to each other.
        if exchange.notices:  # A form has no room for one.
            self._courier.remind(exchange.seat.user)
        self._courier.release(exchange.seat.owed)

    def _is_invited(self, interaction: discord.Interaction) -> bool:
        return not self._allowed_guilds or interaction.guild_id in (None, *self._allowed_guilds)

    def _refusal(self, interaction: discord.Interaction) -> Card | None:
        if not self._is_invited(interaction):
            return refusals.NOT_INVITED
        if self._stopping:
            return refusals.RESTARTING
        wait = self._rate_limit.seconds_to_wait(interaction.user.id, time.monotonic())
        return refusals.too_fast(self._rate_limit.per_minute, wait) if wait else None

    def _seat(self, interaction: discord.Interaction) -> Seat:
        channel, here = interaction.channel, interaction.channel_id or 0
        thread = channel if isinstance(channel, discord.Thread) else None
        return Seat(
            _game=self._game,
            user=interaction.user.id,
            user_name=interaction.user.display_name,
            guild=interaction.guild_id,
            channel=here,
            home=thread.parent_id if thread else here,
            in_private_thread=thread is not None and thread.is_private(),
            is_manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
            interaction=interaction.id,
            token=interaction.token,
            at=int(interaction.created_at.timestamp()),
        )

    @staticmethod
    async def _try_to_send(exchange: Exchange, card: Card) -> None:
        try:
            await exchange.send(card)
        except DISCORD_TROUBLE as error:
            log.warning(
                "Discord did not take an answer (%s, code %s)", type(error).__name__, getattr(error, "code", None)
            )


def _with_what_was_typed(refusal: Card, interaction: discord.Interaction) -> Card:
    """Discord empties a form that has been sent, so a long text is handed back with its refusal."""
    text = "\n".join(typed(interaction)) if interaction.type is discord.InteractionType.modal_submit else ""
    if len(text) < WORTH_KEEPING:
        return refusal
    return replace(refusal, file=File("what-you-typed.txt", text.encode(errors="replace")))
