"""A test that the referee calls for from everyone."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cogs.answers import PUBLIC
from bot.cogs.controls import control
from bot.cogs.options import AnAttribute, Modifier, Reason
from bot.gateway.exchange import Audience, announce, redraw, seat_of
from bot.play.rolls import calls


class CallCommands(Cog):
    @app_commands.command(description="Call for a test from everyone, on one card", extras=PUBLIC)
    async def call(
        self, interaction: Interaction, attribute: AnAttribute, modifier: Modifier = 0, reason: Reason | None = None
    ) -> None:
        await calls.call(seat_of(interaction), attribute, modifier, reason)
        await announce(interaction)

    @control(Action.CALL)
    async def answer_call(self, interaction: Interaction, key: str, rollers: str) -> None:
        await calls.answer(seat_of(interaction), key, calls.Rollers(rollers))
        await redraw(interaction, key)

    @control(Action.NUDGE_CALL, Audience.PUBLIC)
    async def nudge_for_call(self, interaction: Interaction, key: str) -> None:
        await calls.nudge(seat_of(interaction), key)
        await announce(interaction)
