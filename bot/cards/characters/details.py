"""The back of a sheet: gear, abilities, paces and notes."""

from collections.abc import Iterator
from dataclasses import asdict

from bot.cards.actions import Action
from bot.cards.card import Button, Card
from bot.cards.characters.hirelings import hireling_line, hirelings_menus
from bot.cards.characters.sheets import heading
from bot.cards.gear.gear import use_menu
from bot.cards.gear.stash import pounds
from bot.cards.magic.spellbooks import magic_line
from bot.cards.text import counted, dotted, escape, in_rows, signed
from bot.model.characters.sheets import AnySheet, Sheet
from rules.characters import advancement, attributes
from rules.characters.character import Adventurer, Character
from rules.characters.hirelings import special_hirelings
from rules.gear import movement
from rules.gear.gear import distinct
from rules.house import HouseRules

ITEMS_A_PAGE = 25


def more(sheet: AnySheet, page: int) -> Card:
    """Gear past the first page has pages of its own."""
    character = sheet.character
    pages = in_rows(distinct(character.gear), ITEMS_A_PAGE) or [()]
    page = min(page, len(pages) - 1)
    gear = dotted(*(escape(str(item)) for item in pages[page])) or "none yet; `/gear buy` opens the catalogue"
    lines = [heading(sheet), f"**Gear** {gear}"]
    if page == 0:
        lines += _burden(sheet)
        if isinstance(sheet, Sheet):
            lines += ["", *_abilities(sheet.character, sheet.house)]
        elif by_hand := _set_by_hand(character):
            lines.append(by_hand.capitalize())
        lines += ["", *_paces(sheet)]
        if character.notes:
            lines.append(f"**Notes** {escape(character.notes)}")

    buttons = [Button("Sheet", Action.SHEET.id(sheet.id))]
    if len(pages) > 1:
        following = (page + 1) % len(pages)
        buttons.append(Button("More gear" if following else "First page", Action.MORE.id(sheet.id, following)))
    hirelings = hirelings_menus(sheet) if isinstance(sheet, Sheet) else []
    return Card(lines, [*use_menu(sheet), *hirelings, buttons])


def _abilities(character: Character, house: HouseRules) -> Iterator[str]:
    needed = advancement.xp_for_next_level(character, house)
    ahead = "at the level cap" if needed is None else f"level {character.career.level + 1} at {needed:,}"
    idle = [f"{one.xp:,} as {one.character_class}" for one in character.careers if one is not character.career]
    yield dotted(f"**XP** {character.career.xp:,}", f"+{advancement.xp_bonus(character)}% bonus", ahead, *idle)
    yield dotted(f"**Attack bonus** {signed(character.attack_bonus)}", _set_by_hand(character))
    if magic := magic_line(character, house):
        yield magic
    extra = attributes.extra_languages(character.scores)
    yield dotted(
        "**Languages** " + ", ".join(["native", *character.ancestry_rules.languages]),
        counted(extra, "extra language") if extra else None,
        escape(character.languages),
        "literate" if attributes.is_literate(character.scores) else "illiterate",
    )
    lead = attributes.leadership(character.scores)
    yield dotted(
        f"**Hirelings** {special_hirelings(character)} of {lead.special_hirelings} special",
        f"loyalty and morale {signed(lead.loyalty)}",
        f"reaction {signed(lead.reaction)} (low is friendly)",
        ", ".join(map(hireling_line, character.hirelings)),
    )
    if traits := character.ancestry_rules.traits:
        yield f"**{character.ancestry.title()}**"
        yield from (f"- {trait}" for trait in traits)


def _set_by_hand(character: Adventurer) -> str | None:
    names = [name.replace("_", " ") for name, value in asdict(character.overrides).items() if value is not None]
    return f"set by hand: {', '.join(names)}" if names else None


def _burden(sheet: AnySheet) -> Iterator[str]:
    character = sheet.character
    yield f"**Gold** {character.coins}"
    yield dotted(
        f"**Load** {pounds(movement.load(character, sheet.stash_share))}",
        f"{pounds(sheet.stash_share)} of it is the stash" if sheet.stash_share else None,
        f"Carry Modifier {signed(attributes.carry_modifier(character.scores))} lb",
    )


def _paces(sheet: AnySheet) -> Iterator[str]:
    rate = movement.movement_rate(sheet.character, sheet.stash_share)
    feet = asdict(movement.paces(rate))
    combat_feet = feet.pop("combat")
    yield dotted(f"**Move {rate}**", None if rate else "too laden to move")
    for pace, move in feet.items():
        yield f"{pace.title()} {move} ft a move, {move * movement.MOVES_PER_TURN} a turn"
    yield f"Combat {combat_feet} ft a round"
