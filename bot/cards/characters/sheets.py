"""The character sheet, the party and the odds."""

from collections.abc import Iterator
from dataclasses import asdict
from fractions import Fraction

from bot.cards import text
from bot.cards.actions import Action
from bot.cards.card import Button, Card
from bot.cards.characters.advancing import level_button
from bot.cards.characters.hirelings import hireling_line
from bot.cards.gear.gear import kit_offer, use_menu
from bot.cards.gear.stash import stash_page
from bot.cards.magic.spellbooks import magic_line, slots_line, spells_button
from bot.cards.text import bold, counted, dotted, escape, in_rows, signed, small
from bot.model.characters.sheets import Chances, Party, Sheet
from rules.characters import advancement, attributes
from rules.characters.attributes import Attribute
from rules.characters.character import Character
from rules.fights import combat
from rules.gear import movement
from rules.gear.gear import distinct
from rules.house import HouseRules

ITEMS_A_PAGE, BAR_CELLS = 25, 10


def calling(character: Character) -> str:
    """Such as "Wizard 2 (Fighter 1)"."""
    acting, *others = sorted(character.careers, key=lambda career: career is not character.career)
    idle = "".join(f" ({career.character_class.title()} {career.level})" for career in others)
    return f"{acting.character_class.title()} {acting.level}{idle}"


def _heading(sheet: Sheet) -> str:
    character = sheet.character
    state = "dead" if sheet.dead else "retired" if sheet.retired else "away" if sheet.away else None
    return dotted(bold(character.name), character.ancestry.title(), calling(character), state)


def _vitals(sheet: Sheet) -> str:
    character = sheet.character
    armor_class = text.armor_class(combat.armor_class(character, sheet.house))
    return dotted(
        text.hit_points(character.hp, character.max_hp), armor_class, f"Move {movement.movement_rate(character)}"
    )


def sheet_lines(sheet: Sheet) -> list[str]:
    holdover = [f"Next test today: **{signed(sheet.holdover)}** last test"] if sheet.holdover else []
    vitals = dotted(_vitals(sheet), f"Save {sheet.character.save}")
    scores, spells = (
        text.score_lines(sheet.character.scores, sheet.house.modifiers),
        slots_line(sheet.character, sheet.house),
    )
    return [_heading(sheet), vitals, *scores, *filter(None, [spells]), *holdover]


def front(sheet: Sheet) -> Card:
    share, more = Button("Share", Action.SHARE_SHEET.id(sheet.id)), Button("More", Action.MORE.id(sheet.id, 0))
    if not sheet.yours:
        return Card(sheet_lines(sheet), [[share]])
    if sheet.retired:
        left = [stash_belongings(sheet.id)] if sheet.character.coins or sheet.character.gear else []
        return Card(sheet_lines(sheet), [[Button("Bring back", Action.BRING_BACK.id(sheet.id)), more, share], left])
    tests = [Button(attribute.short, Action.TEST.id(sheet.id, attribute), "primary") for attribute in Attribute]
    rolls = [Button("Attack", Action.ATTACK.id(sheet.id)), Button("Save", Action.SAVE.id(sheet.id))]
    rolls += spells_button(sheet)
    kit = kit_offer(sheet)
    return Card(
        [*sheet_lines(sheet), *kit.lines], [*kit.rows, level_button(sheet), *in_rows(tests, 3), [*rolls, more, share]]
    )


def stash_belongings(character_id: str) -> Button:
    return Button("Gear to the stash", Action.STASH_BELONGINGS.id(character_id))


def shared(sheet: Sheet) -> Card:
    return Card(sheet_lines(sheet), public=True)


def more(sheet: Sheet, page: int) -> Card:
    """The rest of the sheet. Gear past the first page has pages of its own."""
    character = sheet.character
    pages = in_rows(distinct(character.gear), ITEMS_A_PAGE) or [()]
    page = min(page, len(pages) - 1)
    gear = "**Gear** " + (
        dotted(*(escape(str(item)) for item in pages[page])) or "none yet; `/gear buy` opens the catalogue"
    )
    notes = [f"**Notes** {escape(character.notes)}"] if character.notes else []
    details = [gear]
    if page == 0:
        details += [*_burden(character), "", *_abilities(character, sheet.house), "", *_paces(character), *notes]
    buttons = [Button("Sheet", Action.SHEET.id(sheet.id))]
    if len(pages) > 1:
        following = (page + 1) % len(pages)
        buttons.append(Button("More gear" if following else "First page", Action.MORE.id(sheet.id, following)))
    return Card([_heading(sheet), *details], [*use_menu(sheet), buttons])


def _abilities(character: Character, house: HouseRules) -> Iterator[str]:
    needed = advancement.xp_for_next_level(character, house)
    ahead = "at the level cap" if needed is None else f"level {character.career.level + 1} at {needed:,}"
    idle = [f"{one.xp:,} as {one.character_class}" for one in character.careers if one is not character.career]
    yield dotted(f"**XP** {character.career.xp:,}", f"+{advancement.xp_bonus(character)}% bonus", ahead, *idle)
    by_hand = [name.replace("_", " ") for name, value in asdict(character.overrides).items() if value is not None]
    yield dotted(
        f"**Attack bonus** {signed(character.attack_bonus)}", f"set by hand: {', '.join(by_hand)}" if by_hand else None
    )
    yield from filter(None, [magic_line(character, house)])
    extra = attributes.extra_languages(character.scores)
    yield dotted(
        "**Languages** " + ", ".join(["native", *character.ancestry_rules.languages]),
        counted(extra, "extra language") if extra else None,
        escape(character.languages),
        "literate" if attributes.is_literate(character.scores) else "illiterate",
    )
    lead, special = attributes.leadership(character.scores), sum(one.special for one in character.hirelings)
    yield dotted(
        f"**Hirelings** {special} of {lead.special_hirelings} special",
        f"loyalty and morale {signed(lead.loyalty)}",
        f"reaction {signed(lead.reaction)} (low is friendly)",
        ", ".join(map(hireling_line, character.hirelings)),
    )
    if traits := character.ancestry_rules.traits:
        yield f"**{character.ancestry.title()}**"
        yield from (f"- {trait}" for trait in traits)


def _burden(character: Character) -> Iterator[str]:
    load = f"{movement.load(character):,.2f}".rstrip("0").rstrip(".")
    yield f"**Gold** {character.coins}"
    yield dotted(f"**Load** {load} lb", f"Carry Modifier {signed(attributes.carry_modifier(character.scores))} lb")


def _paces(character: Character) -> Iterator[str]:
    rate = movement.movement_rate(character)
    feet = asdict(movement.paces(rate))
    combat_feet = feet.pop("combat")
    yield f"**Move {rate}**" + ("" if rate else " · too laden to move")
    for pace, move in feet.items():
        yield f"{pace.title()} {move} ft a move, {move * movement.MOVES_PER_TURN} a turn"
    yield f"Combat {combat_feet} ft a round"


def party_lines(party: Party, *, with_class: bool = True) -> list[str]:
    lines = []
    for sheet in party.sheets:
        character = sheet.character
        lines.append(f"{bold(character.name)} {dotted(_vitals(sheet), 'away' if sheet.away else None)}")
        lines += [small(f"{character.ancestry} {character.acting_class} {character.career.level}")] * with_class
    return lines or ["Nobody has joined yet. `/char new` rolls a character."]


def party(members: Party, page: int = 0, *, public: bool = False) -> Card:
    stash = stash_page(members.stash, page)
    rows = [] if public else [*stash.rows, [Button("Share", Action.SHARE_PARTY.id())]]
    return Card([dotted(bold(members.table_name), "the party"), *party_lines(members), *stash.lines], rows, public)


def odds(chances: Chances, *, public: bool = False) -> Card:
    def bar(chance: Fraction) -> str:
        filled = max(round(chance * BAR_CELLS), 1 if chance else 0)
        return f"`{'█' * filled}{'░' * (BAR_CELLS - filled)}` {float(chance):.1%}"

    roll = f"2d6 {text.terms(chances.terms)}".rstrip()
    lines = [
        dotted(bold(chances.name or "An average score"), chances.attribute.title(), roll),
        *(f"{bar(chance)} {result}" for result, chance in chances.odds.results.items()),
        f"{bar(chances.odds.success)} **success overall**",
        small("Uncertain counts as success at a cost." if chances.at_a_cost else "Overall counts the secret d6."),
    ]
    share = Button("Share", Action.SHARE_ODDS.id(chances.character_id, chances.attribute, chances.modifier))
    return Card(lines, [] if public else [[share]], public)
