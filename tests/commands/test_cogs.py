import logging
from enum import StrEnum

import pytest
from discord import Interaction, app_commands
from discord.ext.commands import Cog, GroupCog

from bot.client import Tree
from bot.cogs.controls import Router, control
from bot.cogs.loading import new_cogs, refuse_clashes, usages


class Extra(StrEnum):
    WAVE = "wave"
    ALSO_UNDO = "undo"


class Waves(Cog):
    @app_commands.command()
    async def wave(self, interaction: Interaction): ...

    @control(Extra.WAVE)
    async def wave_button(self, interaction, hand): ...


def test_a_router_has_the_controls_of_its_own_cogs_only():
    assert {action: found.arity for action, found in Router([Waves()]).controls.items()} == {"wave": 1}
    assert "wave" not in Router(new_cogs()).controls


def test_two_handlers_of_one_id_are_refused():
    class Second(Cog):
        @control(Extra.ALSO_UNDO)
        async def press(self, interaction): ...

    with pytest.raises(TypeError, match="both handle 'undo'"):
        Router([*new_cogs(), Second()])


def test_a_group_cannot_hide_one_subjects_method_or_command_behind_anothers():
    class Others(Cog):
        @app_commands.command(name="wave")
        async def greet(self, interaction: Interaction): ...

        async def wave_button(self, interaction): ...

    class Both(Others, Waves, GroupCog): ...

    with pytest.raises(TypeError, match="more than one /wave, wave_button"):
        refuse_clashes(Both)


def test_every_command_and_option_is_described_in_full():
    described = [one for usage in usages() for one in (usage, *usage.parameters)]
    assert [one for one in described if one.description.endswith("…") or len(one.description) > 100] == []


async def test_the_bot_starts_quietly_with_slash_commands_only(server, caplog):
    await server.restart()
    bot = server.env.bot
    assert [record.message for record in caplog.records if record.levelno >= logging.WARNING] == []
    assert bot.commands == set()
    assert not bot.intents.messages
    assert not bot.intents.message_content
    assert isinstance(bot.tree, Tree)
    assert await bot.tree.is_registered()
