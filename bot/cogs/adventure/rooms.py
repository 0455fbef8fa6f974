"""/ref room, and the controls of a room's card.

Another room always comes as a new message, so that it is at the foot of the channel, under whatever has happened since.
"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.adventure import rooms as cards
from bot.cards.adventure.rooms import RoomAction
from bot.cards.card import Card
from bot.cards.exploring.screen import clock_lines, panel
from bot.cogs.controls import control, picked
from bot.cogs.options import Suggested
from bot.gateway.exchange import Audience, announce, ask, refresh, reply, seat_of, typed
from bot.play.adventure import rooms
from bot.play.exploring.clock import pass_time
from bot.play.exploring.screen import screen
from rules.exploring.clock import ROUNDS_PER_TURN

ARoom = Annotated[str, Suggested(rooms.room_names)]


async def refresh_with_way_back(interaction: Interaction, card: Card) -> None:
    """Answer with a card that has pushed the room's own out of sight, and so a Room button if the party is in one."""
    if await rooms.is_in_one(seat_of(interaction)):
        card = cards.with_room_button(card)
    await refresh(interaction, card)


async def _open(interaction: Interaction, typed_room: str | None) -> None:
    seat = seat_of(interaction)
    found = await rooms.find(seat, typed_room)
    if len(found) > 1:
        await reply(interaction, cards.which_room(found))
    else:
        await reply(interaction, cards.room_card(await rooms.enter(seat, found[0].key)))


class RoomCommands(Cog):
    @app_commands.command(name="room", description="Open a room of your key")
    @app_commands.describe(room="Its number, or a word of its title. The room last opened, if left out")
    async def open_room(self, interaction: Interaction, room: ARoom | None = None) -> None:
        await _open(interaction, room)

    @control(RoomAction.LAST, Audience.PRIVATE)
    async def open_last_room(self, interaction: Interaction) -> None:
        await _open(interaction, None)

    @control(RoomAction.ENTER, Audience.PRIVATE)
    async def enter_room(self, interaction: Interaction) -> None:
        await reply(interaction, cards.room_card(await rooms.enter(seat_of(interaction), picked(interaction)[0])))

    @control(RoomAction.LOOK, Audience.PRIVATE)
    async def look_at_room(self, interaction: Interaction, _menu: str) -> None:
        await reply(interaction, cards.room_card(await rooms.show(seat_of(interaction), picked(interaction)[0])))

    @control(RoomAction.PAGE)
    async def turn_page(self, interaction: Interaction, page: str, key: str) -> None:
        await refresh(interaction, cards.room_card(await rooms.show(seat_of(interaction), key), int(page)))

    @control(RoomAction.TURN)
    async def pass_a_turn(self, interaction: Interaction, page: str, key: str) -> None:
        seat = seat_of(interaction)
        view = await rooms.show(seat, key)
        await pass_time(seat, ROUNDS_PER_TURN, quietly=True)
        now = await screen(seat)
        if now.something_comes:
            await reply(interaction, panel(now))
        else:
            await refresh(interaction, cards.room_card(view, int(page), clock_lines(now)))

    @control(RoomAction.READ, Audience.PUBLIC)
    async def read_aloud(self, interaction: Interaction, readings: str, key: str) -> None:
        await rooms.read_aloud(seat_of(interaction), key, int(readings))
        await announce(interaction)

    @control(RoomAction.ASK_NOTE, Audience.PRIVATE)
    async def ask_for_note(self, interaction: Interaction, key: str) -> None:
        await ask(interaction, cards.note_form((await rooms.show(seat_of(interaction), key)).room))

    @control(RoomAction.NOTE)
    async def write_note(self, interaction: Interaction, key: str) -> None:
        [note] = typed(interaction)
        await refresh(interaction, cards.room_card(await rooms.write_note(seat_of(interaction), key, note)))

    @control(RoomAction.ASK_TEXT, Audience.PRIVATE)
    async def ask_for_text(self, interaction: Interaction, key: str) -> None:
        await ask(interaction, cards.text_form((await rooms.show(seat_of(interaction), key)).room))

    @control(RoomAction.REWRITE)
    async def rewrite_room(self, interaction: Interaction, key: str) -> None:
        title, *parts = typed(interaction)
        view = await rooms.rewrite(seat_of(interaction), key, title, "\n".join(parts))
        await refresh(interaction, cards.room_card(view) if view else cards.REMOVED)

    @control(RoomAction.SCREEN, Audience.PRIVATE)
    async def open_screen_from_room(self, interaction: Interaction) -> None:
        await reply(interaction, panel(await screen(seat_of(interaction))))
