"""/ref key."""

from discord import Attachment, Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards import previews
from bot.cards.adventure import key as cards
from bot.cards.adventure.key import KeyAction
from bot.cards.adventure.rooms import RoomAction
from bot.cogs.controls import control
from bot.cogs.previews import kept_text, show_preview
from bot.gateway.exchange import Audience, ask, refresh, reply, seat_of, typed
from bot.play.adventure import key
from bot.play.files.uploads import Upload
from bot.play.view import look_as_referee
from rules import RuleError


class KeyCommands(Cog):
    @app_commands.command(name="key", description="Load an adventure's rooms, to play them one tap at a time")
    @app_commands.describe(file="A text or Markdown file, up to 1 MB. Leave it out to paste")
    async def load_key(self, interaction: Interaction, file: Attachment | None = None) -> None:
        if file is None:
            await self.ask_for_key(interaction)
            return
        report = await key.load_file(seat_of(interaction), file.filename, Upload(file.size, file.read))
        await reply(interaction, cards.report_card(report))

    @control(KeyAction.ASK, Audience.PRIVATE)
    async def ask_for_key(self, interaction: Interaction) -> None:
        await look_as_referee(seat_of(interaction))
        await ask(interaction, cards.form(kept_text(interaction)))

    @control(KeyAction.LOAD)
    async def load_pasted_key(self, interaction: Interaction) -> None:
        [text] = typed(interaction)
        try:
            card = cards.report_card(await key.load(seat_of(interaction), text))
        except RuleError as error:
            card = previews.not_read(str(error), text, edit=KeyAction.ASK.id())
        await show_preview(interaction, card)

    @control(RoomAction.KEY, Audience.PRIVATE)
    async def look_over_key(self, interaction: Interaction) -> None:
        await reply(interaction, cards.report_card(await key.look_over(seat_of(interaction))))

    @control(KeyAction.ASK_TO_CLEAR)
    async def ask_to_clear_key(self, interaction: Interaction) -> None:
        await refresh(interaction, cards.ask_to_clear(await key.count_rooms(seat_of(interaction))))

    @control(KeyAction.KEEP)
    async def keep_key(self, interaction: Interaction) -> None:
        await refresh(interaction, cards.report_card(await key.look_over(seat_of(interaction))))

    @control(KeyAction.CLEAR)
    async def clear_key(self, interaction: Interaction) -> None:
        await key.clear(seat_of(interaction))
        await refresh(interaction, cards.CLEARED)
