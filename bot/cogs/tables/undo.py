"""/undo."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cards.tables import undo as cards
from bot.cogs.controls import control, picked
from bot.gateway.exchange import Audience, refresh, reply, seat_of
from bot.play.rolls import corrections
from bot.play.tables import undo
from rules import Attribute


def _count(agreed: str) -> int | None:
    return None if agreed == cards.ONLY_THIS else int(agreed)


class Undo(Cog):
    @app_commands.command(name="undo", description="Take something back, or correct a test on the same dice")
    async def offer(self, interaction: Interaction) -> None:
        await self.offer_button(interaction)

    @control(Action.UNDO_OFFER, Audience.PRIVATE)
    async def offer_button(self, interaction: Interaction) -> None:
        await reply(interaction, cards.offer(await undo.offer(seat_of(interaction))))

    @control(Action.UNDO_PICK)
    async def pick(self, interaction: Interaction, _menu: str) -> None:
        key, *change = picked(interaction)[0].split()
        if change:
            correction = corrections.Correction(Attribute(change[0]), int(change[1]))
            await refresh(interaction, cards.offer(await corrections.preview(seat_of(interaction), key, correction)))
        else:
            await refresh(interaction, cards.offer(await undo.offer(seat_of(interaction), key)))

    @control(Action.UNDO)
    async def take_back(self, interaction: Interaction, key: str, agreed: str) -> None:
        result = await undo.take_back(seat_of(interaction), key, _count(agreed))
        await refresh(interaction, cards.outcome(result, Action.UNDO, key))

    @control(Action.CORRECT)
    async def correct(self, interaction: Interaction, key: str, attribute: str, modifier: str, agreed: str) -> None:
        correction = corrections.Correction(Attribute(attribute), int(modifier))
        result = await corrections.correct(seat_of(interaction), key, correction, _count(agreed))
        await refresh(interaction, cards.outcome(result, Action.CORRECT, key, attribute, modifier))
