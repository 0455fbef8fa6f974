"""Hiring and dismissing."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.characters.hirelings import HirelingAction
from bot.cogs.answers import show_change
from bot.cogs.controls import control, picked
from bot.cogs.options import Name, Number, OwnCharacter, Suggested, Text
from bot.gateway.exchange import seat_of
from bot.model.limits import NAME_LENGTH
from bot.model.table import ID_SEPARATOR
from bot.play import suggestions
from bot.play.characters import hirelings, sheets
from bot.play.characters.hirelings import Terms
from bot.play.fights import allies
from rules.characters.character import MOST_WAGE

OwnAlly = Annotated[str, Suggested(allies.own_allies)]


class HirelingCommands(Cog):
    @app_commands.command(description="Take on a hireling, or change their terms")
    @app_commands.describe(
        name="The hireling's name",
        basic="A guard, torchbearer or the like, who does not count toward the Charisma limit",
        stats="For one who fights: soldier, or a stat line such as AC 7, HD 1, Atk spear (1d6)",
        wage="Gold pieces a week: 2 if left out, or 5 for one who fights",
    )
    async def hire(
        self,
        interaction: Interaction,
        name: Name,
        basic: bool | None = None,
        stats: Annotated[str, Text(1_000)] | None = None,
        character: OwnCharacter | None = None,
        wage: Annotated[int, Number(0, MOST_WAGE)] | None = None,
    ) -> None:
        terms = Terms(basic=basic, stats=stats, wage=wage)
        sheet = await hirelings.hire(seat_of(interaction), character, name, terms)
        await show_change(interaction, sheet)

    @app_commands.command(description="Part with a hireling. What they carry goes to the stash")
    @app_commands.describe(name="The hireling's name")
    async def dismiss(
        self,
        interaction: Interaction,
        name: Annotated[str, Suggested(suggestions.hirelings, NAME_LENGTH)],
        character: OwnCharacter | None = None,
    ) -> None:
        await show_change(interaction, await hirelings.dismiss(seat_of(interaction), character, name))

    @control(HirelingAction.SHEET)
    async def hirelings_sheet(self, interaction: Interaction, employer: str, _menu: str) -> None:
        sheet = await sheets.sheet(seat_of(interaction), employer + ID_SEPARATOR + picked(interaction)[0])
        await show_change(interaction, sheet)
