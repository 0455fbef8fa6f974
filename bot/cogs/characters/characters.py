"""Switching, editing and retiring characters."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cards.characters import characters as cards
from bot.cogs.answers import show_change
from bot.cogs.controls import control, picked
from bot.cogs.options import HitPoints, Level, Name, Number, OneOf, OwnCharacter, OwnMember, Score, Suggested, Text
from bot.gateway.exchange import refresh, reply, seat_of
from bot.model.characters.characters import Retirement
from bot.model.errors import Refusal
from bot.model.limits import NOTES_LENGTH, WORDS_LENGTH
from bot.play import suggestions
from bot.play.characters import characters, editing, sheets
from bot.play.characters.editing import EVERY_OVERRIDE, OVERRIDES, Edits
from rules import Attribute
from rules.characters.character import MOST_XP, OVERRIDE_RANGES, Overrides

Clearable = Annotated[str, OneOf({one: one for one in ("notes", "languages", *OVERRIDES, EVERY_OVERRIDE)})]
OwnMemberOrRetired = Annotated[str, Suggested(suggestions.own_members_and_retired)]


class CharacterCommands(Cog):
    @app_commands.command(description="Choose your active character")
    @app_commands.describe(character="The one to play")
    async def switch(self, interaction: Interaction, character: OwnCharacter | None = None) -> None:
        if character is None:
            await reply(interaction, cards.choose_active(await sheets.own_sheets(seat_of(interaction))))
        else:
            await show_change(interaction, await characters.switch(seat_of(interaction), character))

    @control(Action.SWITCH)
    async def switch_menu(self, interaction: Interaction, _menu: str) -> None:
        await show_change(interaction, await characters.switch(seat_of(interaction), picked(interaction)[0]))

    @app_commands.command(description="Change a sheet. Only the referee changes scores, level or XP")
    @app_commands.describe(
        name="A new name",
        notes="A note to add. With clear: notes, it replaces the old ones",
        languages="A language to add to those known",
        max_hp="Most hit points",
        attack_bonus="Override the attack bonus",
        save="Override the save number",
        ac="Override the descending Armor Class (9 is unarmored)",
        move="Override the movement rate",
        clear="Remove the notes, the languages or an override",
        level="The level of the acting class",
        xp="The XP of the acting class",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: OwnMember | None = None,
        name: Name | None = None,
        notes: Annotated[str, Text(NOTES_LENGTH)] | None = None,
        languages: Annotated[str, Text(WORDS_LENGTH)] | None = None,
        max_hp: HitPoints | None = None,
        attack_bonus: Annotated[int, Number(*OVERRIDE_RANGES["attack_bonus"])] | None = None,
        save: Annotated[int, Number(*OVERRIDE_RANGES["save"])] | None = None,
        ac: Annotated[int, Number(*OVERRIDE_RANGES["ac"])] | None = None,
        move: Annotated[int, Number(*OVERRIDE_RANGES["move"])] | None = None,
        clear: Clearable | None = None,
        strength: Score | None = None,
        intelligence: Score | None = None,
        wisdom: Score | None = None,
        dexterity: Score | None = None,
        constitution: Score | None = None,
        charisma: Score | None = None,
        level: Level | None = None,
        xp: Annotated[int, Number(0, MOST_XP)] | None = None,
    ) -> None:
        given = zip(Attribute, (strength, intelligence, wisdom, dexterity, constitution, charisma), strict=True)
        scores = {attribute: score for attribute, score in given if score is not None}
        edits = Edits(
            name=name,
            notes=notes,
            languages=languages,
            max_hp=max_hp,
            overrides=Overrides(attack_bonus=attack_bonus, save=save, ac=ac, move=move),
            clear=clear,
            scores=scores,
            level=level,
            xp=xp,
        )
        await show_change(interaction, await editing.edit(seat_of(interaction), character, edits))


class RetirementCommands(Cog):
    @app_commands.command(description="Archive a retired or dead character, or bring one back")
    @app_commands.describe(back="Bring them back into play", dead="They died")
    async def retire(
        self,
        interaction: Interaction,
        character: OwnMemberOrRetired | None = None,
        back: bool = False,
        dead: bool = False,
    ) -> None:
        if back and dead:
            raise Refusal("Give back: or dead:, not both.")
        if back:
            await show_change(interaction, await characters.bring_back(seat_of(interaction), character))
        else:
            await reply(
                interaction, cards.retirement(await characters.retire(seat_of(interaction), character, dead=dead))
            )

    @control(Action.BRING_BACK)
    async def bring_back(self, interaction: Interaction, character: str) -> None:
        await show_change(interaction, await characters.bring_back(seat_of(interaction), character))

    @control(Action.STASH_BELONGINGS)
    async def stash_belongings(self, interaction: Interaction, character: str) -> None:
        sheet = await characters.stash_belongings(seat_of(interaction), character)
        in_private = interaction.message is None or interaction.message.flags.ephemeral
        await refresh(interaction, cards.retirement(Retirement(sheet)) if in_private else cards.emptied(sheet))
