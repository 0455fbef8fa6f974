"""The baseline: discord.py answering with a fixed line, and no database."""

import os

import discord


def main(_arguments):
    bot = discord.Client(intents=discord.Intents(guilds=True))
    group = discord.app_commands.Group(name="roll", description="Roll")
    discord.app_commands.CommandTree(bot).add_command(group)

    @group.command(name="test", description="A fixed line")
    async def fixed(interaction: discord.Interaction, attribute: str):
        await interaction.response.send_message("Failure (4)")

    bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
