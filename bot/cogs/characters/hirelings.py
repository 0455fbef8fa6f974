"""Hiring and dismissing."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.answers import show_change
from bot.cogs.options import Name, OwnCharacter, Suggested, Text
from bot.gateway.exchange import seat_of
from bot.model.limits import NAME_LENGTH
from bot.play import suggestions
from bot.play.characters import hirelings
from bot.play.fights import allies

OwnAlly = Annotated[str, Suggested(allies.own_allies)]


class HirelingCommands(Cog):
    @app_commands.command(description="Take on a hireling")
    @app_commands.describe(
        name="The hireling's name",
        basic="A guard, torchbearer or the like, who does not count toward the Charisma limit",
        stats="For one who fights: soldier, or a stat line such as AC 7, HD 1, Atk spear (1d6)",
    )
    async def hire(
        self,
        interaction: Interaction,
        name: Name,
        basic: bool = False,
        stats: Annotated[str, Text(1_000)] | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        sheet = await hirelings.hire(seat_of(interaction), character, name, special=not basic, stats=stats)
        await show_change(interaction, sheet)

    @app_commands.command(description="Part with a hireling")
    @app_commands.describe(name="The hireling's name")
    async def dismiss(
        self,
        interaction: Interaction,
        name: Annotated[str, Suggested(suggestions.hirelings, NAME_LENGTH)],
        character: OwnCharacter | None = None,
    ) -> None:
        await show_change(interaction, await hirelings.dismiss(seat_of(interaction), character, name))
