"""The buttons on a secret. Only Reveal shows anything in a channel."""

from discord import Interaction
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cards.rolls import secrets as cards
from bot.cogs.controls import control
from bot.gateway.exchange import Audience, ask, refresh, reply, seat_of, typed
from bot.model.results import SecretRecord
from bot.play.rolls import rulings


async def show_ruled(interaction: Interaction, ruled: SecretRecord, *notes: str) -> None:
    """A DM is brought up to date. In a channel the button may be on the log, which stays as it is."""
    card = cards.secret(ruled, *notes)
    if interaction.guild_id:
        await reply(interaction, card)
    else:
        await refresh(interaction, card)


class Rulings(Cog):
    @control(Action.OVERRULE)
    async def overrule(self, interaction: Interaction, key: str, verdict: str) -> None:
        await show_ruled(interaction, await rulings.rule(seat_of(interaction), key, succeeds=verdict == "succeeds"))

    @control(Action.ASK_RULING)
    async def ask_for_words(self, interaction: Interaction, key: str, kind: str) -> None:
        await ask(interaction, cards.ruling_form(await rulings.look_at(seat_of(interaction), key), kind))

    @control(Action.RULING)
    async def rule_in_words(self, interaction: Interaction, key: str, kind: str) -> None:
        succeeds = True if kind == "cost" else None
        ruled = await rulings.rule(seat_of(interaction), key, succeeds=succeeds, words=typed(interaction)[0])
        await show_ruled(interaction, ruled)

    @control(Action.DROP_HOLDOVER, Audience.PRIVATE)
    async def drop_holdover(self, interaction: Interaction, key: str) -> None:
        await reply(interaction, cards.noted(await rulings.drop_holdover(seat_of(interaction), key)))

    @control(Action.PREVIEW, Audience.PRIVATE)
    async def preview(self, interaction: Interaction, key: str) -> None:
        await reply(interaction, cards.preview(await rulings.preview(seat_of(interaction), key)))

    @control(Action.REVEAL)
    async def reveal(self, interaction: Interaction, key: str, ruling_key: str) -> None:
        shown = await rulings.reveal(seat_of(interaction), key, ruling_key)
        await refresh(interaction, cards.posted(shown))
