"""The table's log and the referee's."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cards.tables import logs as cards
from bot.cogs.controls import control, picked
from bot.gateway.exchange import Audience, refresh, reply, seat_of
from bot.play.tables import logs


class TableLog(Cog):
    @app_commands.command(description="Page through what has happened, or download it")
    async def log(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, "")

    @control(Action.TABLE_LOG)
    async def turn_page(self, interaction: Interaction, top: str) -> None:
        await refresh(interaction, cards.table_log(await logs.public_page(seat_of(interaction), top)))

    @control(Action.MISSED)
    async def catch_up(self, interaction: Interaction, after: str) -> None:
        await refresh(interaction, cards.missed(await logs.missed(seat_of(interaction), after)))

    @control(Action.TABLE_LOG_FILE, Audience.PRIVATE)
    async def log_file(self, interaction: Interaction) -> None:
        await reply(interaction, await cards.table_log_file(logs.whole_public_log(seat_of(interaction))))


class SecretLog(Cog):
    @app_commands.command(description="Page through your secrets, and rule on or reveal any of them")
    async def log(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, "")

    @control(Action.SECRET_LOG)
    async def turn_page(self, interaction: Interaction, top: str) -> None:
        page = await logs.secret_page(seat_of(interaction), top)
        await refresh(interaction, cards.secret_log(page, next(iter(picked(interaction)), "")))

    @control(Action.SECRET_LOG_FILE, Audience.PRIVATE)
    async def log_file(self, interaction: Interaction) -> None:
        await reply(interaction, await cards.secret_log_file(logs.whole_secret_log(seat_of(interaction))))
