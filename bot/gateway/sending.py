"""Sending one message that is owed. No request is ever cancelled: that can leave discord.py's locks held for good."""

import asyncio
import logging
from collections import OrderedDict
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.http import Route

from bot.cards import refusals, render
from bot.cards.card import Card
from bot.cards.describe import announcements, current_card
from bot.cards.rolls import secrets
from bot.gateway.trouble import DISCORD_TROUBLE, code_of, may_pass, refuses_the_content, shuts_us_out
from bot.journal.game import Game
from bot.journal.outbox import Pending
from bot.journal.records import public_records, secret_record
from bot.model.errors import StorageError
from bot.model.outbox import Delivery, Owed
from bot.play.current import current_state

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
DM_CHANNELS_REMEMBERED = 5_000


class _Original:
    """Discord's name for an interaction's first answer, where a message's id would go. As a str it would be quoted."""

    def __str__(self) -> str:
        return "@original"


ORIGINAL: Any = _Original()


class Sender:
    def __init__(self, client: discord.Client, game: Game) -> None:
        self._client, self._game = client, game
        self._dm_channels: OrderedDict[int, int] = OrderedDict()
        self._drawing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def drawing(self, key: str) -> asyncio.Lock:
        """One edit of a card at a time, or an earlier state could land on top of a later one."""
        return self._drawing.setdefault(key, asyncio.Lock())

    async def card_for(self, pending: Pending) -> Card:
        """What a public message says."""
        if not pending.card:
            return announcements(public_records(pending.entries))
        entry = await self._game.outbox.card(pending.card) or pending.entries[0]
        [record], table = public_records([entry]), await self._game.table(entry.table_id)
        return current_card(await current_state(record.event, record, table, self._game.entries))

    async def send(self, pending: Pending) -> int | None:
        """Returns where a public message now stands, if it does. Raises if it should be tried again."""
        if pending.is_dm:
            await self._send_secret(pending)
            return None
        if not pending.card:
            return await self._post(pending, await self._card_or_pointer(pending), replacing=None)
        async with self.drawing(pending.card):
            if message := await self._keep_current(pending, pending.card):
                self._game.outbox.remember_card(pending.card, message)
            return message

    async def dm(self, user: int, card: Card, nonce: str | None = None) -> None:
        await self._to_channel(await self._dm_channel(user), card, nonce)

    async def _send_secret(self, pending: Pending) -> None:
        """A secret that can never be sent as it is must not block those behind it, so a pointer goes instead."""
        entry = pending.entries[0]
        record = secret_record(entry, await self._game.table(entry.table_id))
        try:
            await self.dm(pending.owed.to, secrets.secret(record), entry.key)
        except Exception as error:
            if isinstance(error, DISCORD_TROUBLE) and not refuses_the_content(error):
                raise
            _log_unsendable(error)
            await self.dm(pending.owed.to, secrets.pointer(record), entry.key)

    async def _card_or_pointer(self, pending: Pending) -> Card:
        try:
            return await self.card_for(pending)
        except StorageError:
            raise
        except Exception as error:  # noqa: BLE001 (a fault in one card must not stop the channel's others)
            _log_unsendable(error)
            return refusals.NOT_SHOWN

    async def _keep_current(self, pending: Pending, key: str) -> int | None:
        entry, card = await self._game.outbox.card(key), await self._card_or_pointer(pending)
        if entry is None or entry.message is None:
            return await self._post(pending, card, replacing=None) if entry else None
        old = self._client.get_partial_messageable(entry.channel).get_partial_message(entry.message)
        if pending.owed.delivery is Delivery.CARD_ANEW:
            if message := await self._post(pending, card, replacing=old.id):
                with suppress(*DISCORD_TROUBLE):
                    await old.delete()
            return message
        try:
            await old.edit(**render.for_editing(card))
        except discord.NotFound:
            # A card with nothing left to press is not worth bringing back.
            return await self._post(pending, card, replacing=old.id) if any(card.rows) else None
        except discord.HTTPException as error:
            if may_pass(error) or error.status == 429:
                raise
            log.warning("A card could not be brought up to date (code %s)", error.code)
        return old.id

    async def _post(self, pending: Pending, card: Card, replacing: int | None) -> int | None:
        owed = pending.owed
        if pending.may_be_answered and replacing is None and (message := await self._answer_showing(pending, card)):
            return message
        # Discord tells repeats by their nonce alone, so it has to differ for each place that an entry is shown.
        nonce = f"{owed.entries[0]}{(replacing or owed.to) % 2**32:08x}"
        try:
            return await self._to_channel(owed.to, card, nonce)
        except discord.HTTPException as error:
            if shuts_us_out(error):
                # Anyone's action can redraw a card, and they may have no business with the place where it stood.
                is_redrawn = pending.card and (replacing or pending.entries[0].in_private_thread)
                if is_redrawn and owed.to != owed.origin:
                    return None
                return await self._say_through_the_interaction(owed, card)
            if not refuses_the_content(error) or card is refusals.NOT_SHOWN:
                raise
            _log_unsendable(error)
            return await self._post(pending, refusals.NOT_SHOWN, replacing)

    async def _answer_showing(self, pending: Pending, card: Card) -> int | None:
        """The interaction's own answer, if that shows the card or was left waiting for it."""
        if pending.owed.to != pending.owed.origin or not (webhook := self._webhook(pending.owed)):
            return None
        try:
            answer = await webhook.fetch_message(ORIGINAL)
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            return None
        shown = answer.content.partition("\n")[0].strip()
        if answer.flags.ephemeral or shown not in ("", card.lines[0].partition("\n")[0].strip()):
            return None
        if not shown or pending.card:
            await webhook.edit_message(ORIGINAL, **render.for_editing(card))
        return answer.id

    async def _say_through_the_interaction(self, owed: Owed, card: Card) -> int | None:
        """Where the bot may not post, it may still answer. For another channel, it can only tell the asker so."""
        here = owed.to == owed.origin
        if webhook := self._webhook(owed):
            parts = render.for_sending(card if here else refusals.not_posted(owed.to, card))
            try:
                message: discord.WebhookMessage = await webhook.send(**parts, ephemeral=not here, wait=True)
            except discord.HTTPException as error:
                if may_pass(error):
                    raise
            else:
                return message.id if here else None
        log.warning("The bot may not post in the channel %s, so an announcement is only in the table's log", owed.to)
        return None

    def _webhook(self, owed: Owed) -> discord.Webhook | None:
        application = self._client.application_id
        if not owed.token or not application or discord.utils.utcnow().timestamp() > owed.at + TOKEN_SECONDS:
            return None
        webhook = discord.Webhook.partial(application, owed.token, client=self._client)
        webhook.type = discord.WebhookType.application
        return webhook

    async def _to_channel(self, channel: int, card: Card, nonce: str | None) -> int:
        target = self._client.get_partial_messageable(channel)
        return (await target.send(**render.for_sending(card), nonce=nonce)).id  # type: ignore[arg-type]  # None is "any".

    async def _dm_channel(self, user: int) -> int:
        if user not in self._dm_channels:
            # `create_dm` queues everyone's behind one request, and no public name gives each a queue of their own.
            route = Route("POST", "/users/@me/channels", metadata=str(user))
            self._dm_channels[user] = int((await self._client.http.request(route, json={"recipient_id": user}))["id"])
            if len(self._dm_channels) > DM_CHANNELS_REMEMBERED:
                self._dm_channels.popitem(last=False)
        return self._dm_channels[user]


def _log_unsendable(error: Exception) -> None:
    if isinstance(error, DISCORD_TROUBLE):
        log.warning("Discord would not carry a message (code %s), so a pointer goes in its place", code_of(error))
    else:
        log.error("A message could not be worded, so a pointer goes in its place", exc_info=error)
