"""Characters and campaigns, exported and imported."""

from discord import Attachment, Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards import files as cards
from bot.cards.characters.sheets import front
from bot.cards.tables import tables as table_cards
from bot.cogs.options import Name, OwnOrRetired
from bot.gateway.exchange import reply, seat_of
from bot.play.files import transfer
from bot.play.files.uploads import Upload


class CharacterFiles(Cog):
    @app_commands.command(description="Download a character as a file")
    async def export(self, interaction: Interaction, character: OwnOrRetired | None = None) -> None:
        await reply(
            interaction,
            cards.character_file(await transfer.export_character(seat_of(interaction), character)),
        )

    @app_commands.command(name="import", description="Bring in a character from a file")
    @app_commands.describe(file="A file from /char export, up to 2 MB", name="Another name, if theirs is taken here")
    async def import_(self, interaction: Interaction, file: Attachment, name: Name | None = None) -> None:
        sheet = await transfer.import_character(seat_of(interaction), Upload(file.size, file.read), name)
        await reply(interaction, front(sheet))


class CampaignFiles(Cog):
    @app_commands.command(description="Download the campaign, to move it to another server or host")
    async def export(self, interaction: Interaction) -> None:
        await reply(interaction, cards.campaign_file(await transfer.export_campaign(seat_of(interaction))))

    @app_commands.command(name="import", description="Fill a new table from a file")
    @app_commands.describe(file="A file from /table export, up to 10 MB")
    async def import_(self, interaction: Interaction, file: Attachment) -> None:
        imported = await transfer.import_campaign(seat_of(interaction), Upload(file.size, file.read))
        await reply(interaction, table_cards.done(imported))
