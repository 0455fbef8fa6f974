"""A menu keeps its choice until its message is edited, and picking that line again sends nothing. This clears it."""

import logging

import discord
from cachetools import TTLCache

from bot.cards.card import Card, Menu
from bot.gateway.sending import TOKEN_SECONDS, Sender
from bot.gateway.trouble import DISCORD_TROUBLE, code_of

log = logging.getLogger(__name__)

MESSAGES_REMEMBERED = 5_000


class Menus:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._tokens: TTLCache[int, str] = TTLCache(MESSAGES_REMEMBERED, TOKEN_SECONDS)
        self._clearing: set[int] = set()

    def note_answer(self, interaction: discord.Interaction, card: Card, message: int) -> None:
        """Remember who wrote a private message that has a menu, since only an interaction's token can edit one."""
        if not card.public and any(isinstance(row, Menu) for row in card.rows):
            self._tokens[message] = interaction.token

    async def clear(self, interaction: discord.Interaction) -> None:
        """Edit the message whose menu was used, changing nothing in it."""
        message = interaction.message
        if message is None or message.id in self._clearing:
            return
        self._clearing.add(message.id)
        try:
            if message.flags.ephemeral:
                view = discord.ui.View.from_message(message, timeout=None)
                view.stop()
                webhook = self._sender.webhook(self._tokens.get(message.id, interaction.token))
                await webhook.edit_message(message.id, view=view)
            else:
                # No part is sent, since someone else's action may have redrawn it by now.
                await message.edit()
        except DISCORD_TROUBLE as error:
            log.debug("A menu could not be cleared (code %s)", code_of(error))
        finally:
            self._clearing.discard(message.id)
