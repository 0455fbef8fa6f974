"""/ref town."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.gear import town as cards
from bot.cards.gear.town import TownAction
from bot.cogs.controls import control, offered, picked
from bot.gateway.exchange import Audience, refresh, reply, seat_of
from bot.model.gear.town import KeptBack, Town
from bot.play.gear import town


class TownCommands(Cog):
    @app_commands.command(name="town", description="Sell the treasure, pay wages, split the rest and award the XP")
    async def visit_town(self, interaction: Interaction) -> None:
        await self.show_town(interaction)

    @control(TownAction.SHOW, Audience.PRIVATE)
    async def show_town(self, interaction: Interaction) -> None:
        await reply(interaction, cards.town(await town.look(seat_of(interaction), KeptBack())))

    @control(TownAction.KEEP)
    async def keep_back(self, interaction: Interaction, mark: str, bits: str, _menu: str) -> None:
        in_other_menus = cards.kept_back(mark, bits).places - set(map(int, offered(interaction)))
        kept = KeptBack(mark, in_other_menus | set(map(int, picked(interaction))))
        visit = await town.look(seat_of(interaction), kept)
        await refresh(interaction, cards.town(visit, changed=visit.kept.mark != mark))

    @control(TownAction.SETTLE)
    async def settle(self, interaction: Interaction, mark: str, bits: str) -> None:
        result = await town.settle(seat_of(interaction), cards.kept_back(mark, bits))
        await refresh(interaction, cards.town(result, changed=True) if isinstance(result, Town) else cards.SETTLED)
