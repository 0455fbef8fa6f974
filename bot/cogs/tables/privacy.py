"""Erasing a person's data."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cards.tables import privacy as cards
from bot.cogs.controls import control
from bot.gateway.exchange import refresh, reply, seat_of
from bot.play.tables import privacy


class PrivacyCommands(Cog):
    @app_commands.command(description="Erase your characters and rolls from this server. It asks first")
    async def forget(self, interaction: Interaction) -> None:
        await reply(interaction, cards.ASK_TO_FORGET)

    @control(Action.FORGET)
    async def forget_confirmed(self, interaction: Interaction) -> None:
        erased, still_refereeing = await privacy.forget(seat_of(interaction))
        await refresh(interaction, cards.forgotten(erased, still_refereeing))
