"""Start fight and Give treasure, on a room's card. Each goes through its reader's preview."""

from functools import partial

from discord import Interaction
from discord.ext.commands import Cog

from bot.cards.adventure.rooms import RoomAction, with_room_button
from bot.cards.fights.fight_views import referees_view
from bot.cards.fights.monsters import foes_form, foes_outline
from bot.cards.gear import treasure as treasure_cards
from bot.cogs.controls import control
from bot.cogs.gear.treasure import hide_the_magic
from bot.cogs.previews import kept_text, pasted_text, previewing, show_preview
from bot.gateway.exchange import Audience, ask, seat_of
from bot.play.adventure import holdings


async def _fight(interaction: Interaction, key: str, text: str, *, is_typed: bool) -> None:
    use = RoomAction.ENTER_FOES.id(key)
    async with previewing(interaction, text, use=use, edit=RoomAction.ASK_FOES.id(key), outline=foes_outline):
        view = await holdings.start_fight(seat_of(interaction), key, text if is_typed else None)
        await show_preview(interaction, referees_view(view))


async def _give(interaction: Interaction, key: str, text: str) -> None:
    use = RoomAction.ENTER_HOARD.id(key)
    outline = partial(treasure_cards.outline, hide=RoomAction.HIDE_MAGIC.id(key))
    async with previewing(interaction, text, use=use, edit=RoomAction.ASK_HOARD.id(key), outline=outline):
        looted = await holdings.give_treasure(seat_of(interaction), key, text)
        await show_preview(interaction, with_room_button(treasure_cards.looted(looted)))


class RoomHoldings(Cog):
    @control(RoomAction.FIGHT, Audience.PRIVATE)
    async def fight_in_room(self, interaction: Interaction, key: str) -> None:
        if text := await holdings.foes_written(seat_of(interaction), key):
            await _fight(interaction, key, text, is_typed=False)
        else:
            await self.ask_for_rooms_foes(interaction, key)

    @control(RoomAction.ASK_FOES, Audience.PRIVATE)
    async def ask_for_rooms_foes(self, interaction: Interaction, key: str) -> None:
        await holdings.foes_written(seat_of(interaction), key)
        await ask(interaction, foes_form(RoomAction.ENTER_FOES.id(key), kept_text(interaction)))

    @control(RoomAction.ENTER_FOES, Audience.PRIVATE)
    async def fight_typed_foes_in_room(self, interaction: Interaction, key: str) -> None:
        await _fight(interaction, key, pasted_text(interaction), is_typed=True)

    @control(RoomAction.TREASURE, Audience.PRIVATE)
    async def give_rooms_treasure(self, interaction: Interaction, key: str) -> None:
        written = await holdings.treasure_written(seat_of(interaction), key)
        if written.line:
            await _give(interaction, key, written.line)
        else:
            await self.ask_for_rooms_hoard(interaction, key)

    @control(RoomAction.ASK_HOARD, Audience.PRIVATE)
    async def ask_for_rooms_hoard(self, interaction: Interaction, key: str) -> None:
        written = await holdings.treasure_written(seat_of(interaction), key)
        text = kept_text(interaction) or written.prose
        await ask(interaction, treasure_cards.form(text, RoomAction.ENTER_HOARD.id(key)))

    @control(RoomAction.ENTER_HOARD, Audience.PRIVATE)
    async def give_typed_treasure_in_room(self, interaction: Interaction, key: str) -> None:
        await _give(interaction, key, pasted_text(interaction))

    @control(RoomAction.HIDE_MAGIC)
    async def hide_the_magic_in_room(self, interaction: Interaction, key: str) -> None:
        await hide_the_magic(interaction, use=RoomAction.ENTER_HOARD.id(key), edit=RoomAction.ASK_HOARD.id(key))
