"""The baseline: discord.py commits one row through SQLAlchemy and aiosqlite, as durably as the bot, and answers."""

import os

import discord
from sqlalchemy import Column, Integer, MetaData, String, Table, insert
from sqlalchemy.ext.asyncio import create_async_engine

ROLLS = Table("rolls", MetaData(), Column("id", Integer, primary_key=True), Column("attribute", String))


class Floor(discord.Client):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True))
        self.engine = create_async_engine("sqlite+aiosqlite:///rolls.db", pool_size=1, max_overflow=0)

    async def setup_hook(self):
        async with self.engine.begin() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            await connection.exec_driver_sql("PRAGMA synchronous=FULL")
            await connection.run_sync(ROLLS.create)


def main(_arguments):
    bot = Floor()
    group = discord.app_commands.Group(name="roll", description="Roll")
    discord.app_commands.CommandTree(bot).add_command(group)

    @group.command(name="test", description="A saved row and a fixed line")
    async def fixed(interaction: discord.Interaction, attribute: str):
        async with bot.engine.begin() as connection:
            await connection.execute(insert(ROLLS), {"attribute": attribute})
        await interaction.response.send_message("Failure (4)")

    bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
