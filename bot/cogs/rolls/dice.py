"""Any dice, open and secret."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cards.rolls import dice as cards
from bot.cards.rolls import secrets as secret_cards
from bot.cogs.answers import PUBLIC
from bot.cogs.controls import control
from bot.cogs.options import Reason
from bot.gateway.exchange import Audience, announce, refuse_a_double_tap, reply, seat_of
from bot.play.rolls.dice import roll, roll_in_secret


class DiceRolls(Cog):
    @app_commands.command(name="dice", description="Roll any dice. It needs no table, and works in DMs", extras=PUBLIC)
    async def any_dice(self, interaction: Interaction, dice: str, reason: Reason | None = None) -> None:
        await self.dice_button(interaction, dice, reason or "")

    @control(Action.DICE, Audience.PUBLIC)
    async def dice_button(self, interaction: Interaction, notation: str, reason: str) -> None:
        refuse_a_double_tap(interaction)
        away_from_a_table = await roll(seat_of(interaction), notation, reason)
        if away_from_a_table:
            await reply(interaction, cards.dice(away_from_a_table))
        else:
            await announce(interaction)


class SecretDiceCommands(Cog):
    @app_commands.command(name="dice", description="Roll any dice in secret")
    async def any_dice(self, interaction: Interaction, dice: str, reason: Reason | None = None) -> None:
        await reply(interaction, secret_cards.secret(await roll_in_secret(seat_of(interaction), dice, reason)))
