"""Rolling up a character, or entering one from paper."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cards.actions import Action
from bot.cards.characters import creation as cards
from bot.cards.magic.spell_choices import MagicAction
from bot.cogs.answers import show_first_sheet
from bot.cogs.controls import control, picked
from bot.cogs.options import AClass, HitPoints, Level, Name, OneOf, Score
from bot.gateway.exchange import ask, refresh, seat_of, typed
from bot.play.characters import creation
from rules.characters.ancestries import Ancestry
from rules.characters.attributes import Scores

AnAncestry = Annotated[Ancestry, OneOf({ancestry.title(): ancestry for ancestry in Ancestry})]


class CreationCommands(Cog):
    @app_commands.command(description="Roll up a new character")
    async def new(self, interaction: Interaction) -> None:
        await self.new_button(interaction)

    @control(Action.NEW_CHARACTER)
    async def new_button(self, interaction: Interaction) -> None:
        await refresh(interaction, cards.draft(await creation.begin(seat_of(interaction))))

    @control(Action.DRAFT)
    async def choose_in_draft(
        self, interaction: Interaction, draft: str, chosen: str, ancestry: str, swap: str
    ) -> None:
        state = await creation.choose(seat_of(interaction), draft, cards.read_choices(chosen, ancestry, swap))
        await refresh(interaction, cards.draft(state))

    @control(MagicAction.DRAFT_SPELLS)
    async def pick_spells(self, interaction: Interaction, draft: str, chosen: str, ancestry: str, swap: str) -> None:
        choices = cards.read_choices(chosen, ancestry, swap, picked(interaction))
        await refresh(interaction, cards.draft(await creation.choose(seat_of(interaction), draft, choices)))

    @control(Action.THROW_AWAY)
    async def throw_away(self, interaction: Interaction, draft: str) -> None:
        state = await creation.throw_away(seat_of(interaction), draft)
        await refresh(interaction, cards.draft(state))

    @control(Action.ASK_NAME)
    async def ask_name(self, interaction: Interaction, draft: str, chosen: str, ancestry: str, swap: str) -> None:
        state = await creation.choose(seat_of(interaction), draft, cards.read_choices(chosen, ancestry, swap))
        await ask(interaction, cards.name_form(state))

    @control(Action.NAME)
    async def finish_draft(self, interaction: Interaction, draft: str, chosen: str, ancestry: str, swap: str) -> None:
        choices = cards.read_choices(chosen, ancestry, swap)
        sheet = await creation.finish(seat_of(interaction), draft, choices, typed(interaction)[0])
        await show_first_sheet(interaction, sheet)

    @app_commands.command(description="Bring in a character from paper")
    @app_commands.describe(
        name="The character's name",
        class_="The class; for an elf, the one they are acting as",
        ancestry="Human, if left out",
        level="1, if left out",
        hp="Most hit points; rolled, if left out",
    )
    @app_commands.rename(class_="class")
    async def enter(
        self,
        interaction: Interaction,
        name: Name,
        class_: AClass,
        strength: Score,
        intelligence: Score,
        wisdom: Score,
        dexterity: Score,
        constitution: Score,
        charisma: Score,
        ancestry: AnAncestry | None = None,
        level: Level = 1,
        hp: HitPoints | None = None,
    ) -> None:
        scores = Scores(strength, intelligence, wisdom, dexterity, constitution, charisma)
        seat = seat_of(interaction)
        sheet = await creation.enter(
            seat, name, chosen=class_, ancestry=ancestry or Ancestry.HUMAN, scores=scores, level=level, hp=hp
        )
        await show_first_sheet(interaction, sheet)
