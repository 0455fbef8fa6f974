"""What a caster could cast just now and at whom, as menus and autocomplete offer it."""

from collections import Counter

from bot.journal.game import Seat
from bot.model.magic.casting import Castable
from bot.model.table import PlayerCharacter
from bot.play.fights.allies import allies_of
from bot.play.magic.spell_targets import NOBODY, wounded
from bot.play.view import View, look
from rules.fights.foes import by_kind, name_of
from rules.magic.spell_effects import Does, Effect, effect_named
from rules.magic.spell_learning import as_caster, book_of, may_prepare, spells_for
from rules.magic.spell_slots import prepared_spells, slots_of
from rules.magic.spells import SPELLS, Spell, forms
from rules.names import name_key
from rules.reading.magic.scrolls import scrolls_in
from rules.reading.magic.spell_names import answers_to, label, split_last

ONE_MENU = 25
Target = tuple[str, str]
"""As the command reads it, and as people do."""


def castable(view: View, pc: PlayerCharacter) -> list[Castable]:
    """Each prepared spell and carried scroll, at each likely target. Single foes are listed if one menu holds them."""
    sheet = pc.sheet
    prepared = dict.fromkeys(spell.name for spell in prepared_spells(sheet))
    scrolls = scrolls_in(sheet.gear, spells_for(sheet)) if SPELLS[sheet.acting_class] else []
    written = dict.fromkeys(name for _, name in scrolls)

    def choices(*, every_foe: bool) -> list[Castable]:
        found = []
        for name in prepared:
            found += aimed(view, name, scroll=False, every_foe=every_foe)
        for name in written:
            found += aimed(view, name, scroll=True, every_foe=every_foe)
        return found

    in_full = choices(every_foe=True)
    return in_full if len(in_full) <= ONE_MENU else choices(every_foe=False)


def aimed(view: View, spell: str, *, scroll: bool, every_foe: bool) -> list[Castable]:
    effect = effect_named(spell)
    targets = _foes(view, effect, every_foe=every_foe) if effect.is_attack else _allies(view, effect)
    return [Castable(spell, target, shown, scroll) for target, shown in targets or [("", "")]]


def _foes(view: View, effect: Effect, *, every_foe: bool) -> list[Target]:
    fight = view.table.fight
    kinds = list(by_kind(fight.standing if fight else []).values())
    targets: list[Target] = []
    if effect.does in (Does.BLAST, Does.SLEEP, Does.HOLD):
        if len(kinds) > 1:
            targets.append(("all foes", "all foes"))
        targets += [(f"{alike[0].id}*", name_of(alike)) for alike in kinds]
        kinds = [alike for alike in kinds if len(alike) > 1 and effect.does is Does.HOLD]  # One alone saves at −2.
    for alike in kinds:
        singled_out = alike if every_foe else alike[:1]
        targets += [(foe.id, foe.name) for foe in singled_out]
    return targets


def _allies(view: View, effect: Effect) -> list[Target]:
    if effect.does is Does.HEAL:
        hurt = [(ally.id, f"{ally.sheet.name} · HP {ally.sheet.hp}/{ally.sheet.max_hp}") for ally in wounded(view)]
        return [*hurt, (NOBODY, "someone with no sheet")] if hurt else []
    if effect.surrounds_caster:
        return [("party", "the party"), ("", "")]
    return [(ally.id, ally.sheet.name) for ally in allies_of(view.table.party)] if effect.does is Does.BLESS else []


async def to_cast(seat: Seat, character: str | None, typed: str) -> list[str]:
    """What is ready. Once something is typed the rest follow, for a scroll that is not on the sheet."""
    sheet = (await look(seat)).character(character).sheet
    ready = prepared_spells(sheet)
    every = spells_for(sheet)
    times_ready = Counter(spell.book_name for spell in ready)
    either_form = dict.fromkeys([*ready, *_with_reverses(ready)])
    labels = [
        label(spell, f"{times_ready[spell.book_name]} ready") for spell in either_form if answers_to(spell, typed)
    ]
    labels += [item.name for item, _ in scrolls_in(sheet.gear, every) if name_key(typed) in name_key(item.name)]
    if typed:
        rest = [spell for spell in every if spell not in either_form]
        labels += [label(spell, "not prepared") for spell in _matching(rest, typed)]
    return labels


async def to_prepare(seat: Seat, character: str | None, typed: str) -> list[str]:
    """The list so far, with each way to finish its last name."""
    view = await look(seat)
    sheet = view.character(character).sheet
    start, last = split_last(typed)
    levels = {slots.level for slots in slots_of(sheet, view.table.house, view.table.clock.day) if slots.empty}
    spells = [spell for spell in book_of(sheet) if spell.level in levels or last]
    return [start + spell.name for spell in _matching(_with_reverses(spells), last)]


def _with_reverses(spells: list[Spell]) -> list[Spell]:
    return [form for spell in spells for form in forms(spell)]


async def to_learn(seat: Seat, character: str | None, typed: str) -> list[str]:
    if not (caster := as_caster((await look(seat)).character(character).sheet)):
        return []
    new = [spell for spell in spells_for(caster) if not spell.reverses and not may_prepare(caster, spell)]
    return [label(spell) for spell in _matching(new, typed)]


async def to_forget(seat: Seat, character: str | None, typed: str) -> list[str]:
    if not (caster := as_caster((await look(seat)).character(character).sheet)):
        return []
    added = {known.name for known in caster.spells.known}
    spells = dict.fromkeys([*(spell for spell in book_of(caster) if spell.name in added), *prepared_spells(caster)])
    return [label(spell) for spell in _matching(list(spells), typed)]


async def targets(seat: Seat, _character: str | None, typed: str) -> list[str]:
    table = (await look(seat)).table
    start, last = split_last(typed)
    standing = table.fight.standing if table.fight else []
    names = [*map(name_of, by_kind(standing).values()), *(ally.sheet.name for ally in allies_of(table.party))]
    names += [foe.name for foe in standing]
    return [start + name for name in dict.fromkeys(names) if name_key(last) in name_key(name)]


def _matching(spells: list[Spell], typed: str) -> list[Spell]:
    fitting = [spell for spell in spells if answers_to(spell, typed)]
    return sorted(fitting, key=lambda spell: not name_key(spell.name).startswith(name_key(typed)))
