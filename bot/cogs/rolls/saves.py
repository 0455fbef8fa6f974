"""The party's saving throws."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cards.fights.fights import FightAction
from bot.cogs.answers import PUBLIC
from bot.cogs.characters.hirelings import OwnAlly
from bot.cogs.controls import control
from bot.cogs.fights.combat import ANY_OTHER_MODIFIER, D20Modifier
from bot.cogs.options import OneOf, Reason
from bot.gateway.exchange import Audience, announce, seat_of
from bot.play.rolls import saves
from rules.characters.classes import Hazard

Against = Annotated[Hazard, OneOf({hazard.value: hazard for hazard in Hazard})]


class SaveRolls(Cog):
    @app_commands.command(description="Make a saving throw", extras=PUBLIC)
    @app_commands.describe(against="What it is against", magic="Whether that is magic", modifier=ANY_OTHER_MODIFIER)
    async def save(
        self,
        interaction: Interaction,
        against: Against | None = None,
        magic: bool = False,
        modifier: D20Modifier = 0,
        character: OwnAlly | None = None,
        reason: Reason | None = None,
    ) -> None:
        seat, against = seat_of(interaction), against or Hazard.OTHER
        await saves.save(seat, character, against, magic=magic, modifier=modifier, reason=reason)
        await announce(interaction)

    @control(Action.SAVE, Audience.PUBLIC)
    async def save_button(self, interaction: Interaction, character: str) -> None:
        await saves.save(seat_of(interaction), character)
        await announce(interaction)

    @control(FightAction.SAVE, Audience.PUBLIC)
    async def save_in_a_fight(self, interaction: Interaction) -> None:
        await saves.save(seat_of(interaction), None)
        await announce(interaction)

    @control(FightAction.SAVE_AGAINST_BLOW, Audience.PUBLIC)
    async def save_against_blow(self, interaction: Interaction, key: str) -> None:
        await saves.save_against_blow(seat_of(interaction), key)
        await announce(interaction)
