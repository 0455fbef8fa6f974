"""Making a character."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import text
from bot.cards.actions import Action
from bot.cards.card import ActionId, Button, Card, Field, Form
from bot.cards.describe import describe
from bot.cards.magic.spell_choices import MagicAction
from bot.cards.magic.spellbooks import first_spells_menu, first_spells_prompt
from bot.cards.text import dotted, escape, in_rows, name, score_lines, small
from bot.model.characters.creation import Choices, Drafting, Joined, ScoresRolled
from bot.model.limits import NAME_LENGTH
from rules.characters.ancestries import Ancestry, classes_of
from rules.characters.attributes import Attribute
from rules.characters.classes import CLASSES, CharacterClass
from rules.characters.creation import GOLD_PER_PIP
from rules.magic.spell_learning import FIRST_CHOICES

_KEEP = "keep"


def _choices_id(action: ActionId, draft_id: str, choices: Choices) -> str:
    """Only the scores are stored. What has been picked travels in the buttons."""
    swap = "-".join(choices.swap) if choices.swap else _KEEP if choices.swap_settled else None
    spells = "".join(f"+{FIRST_CHOICES.index(spell)}" for spell in choices.spells)
    return action.id(draft_id, choices.character_class, choices.ancestry, (swap or "") + spells)


def read_choices(chosen: str, ancestry: str, rest: str, spells: Sequence[str] = ()) -> Choices:
    """`spells` are newly picked, in place of any in `rest`."""
    swap, *numbers = rest.split("+")
    picked = (spell for n, spell in enumerate(FIRST_CHOICES) if (spell.name in spells if spells else str(n) in numbers))
    prime, _, other = swap.partition("-")
    return Choices(
        CharacterClass(chosen) if chosen else None,
        Ancestry(ancestry) if ancestry else None,
        (Attribute(prime), Attribute(other)) if other else None,
        swap_settled=bool(swap),
        spells=tuple(picked),
    )


def draft(state: Drafting) -> Card:
    choices, scores = state.choices, state.scores

    def pick(label: str, picked: Choices) -> Button:
        return Button(label, _choices_id(Action.DRAFT, state.id, picked), "primary")

    menus = []
    last_row = [Button("Start over", _choices_id(Action.DRAFT, state.id, Choices()))]
    if choices.character_class is None:
        primes = dotted(*(f"{one.title()} {rules.prime.short.upper()}" for one, rules in CLASSES.items()))
        prompt = ["**Choose a class.**", small(f"Prime attributes: {primes}. A low one can be swapped.")]
        buttons = [pick(one.title(), Choices(one)) for one in CharacterClass]
        last_row = [Button("Throw away", Action.THROW_AWAY.id(state.id), "danger")]
    elif choices.ancestry is None:
        limited = len(state.ancestries) < len(Ancestry)
        prompt = ["**Choose an ancestry.**", *([small("The others cannot take this class.")] if limited else [])]
        buttons = [pick(one.title(), replace(choices, ancestry=one)) for one in state.ancestries]
    elif state.swaps:
        prompt = ["**Your prime attribute is low.** Swap it once with a higher score, or keep it."]
        buttons = [
            pick(f"{low.short} {scores[low]} ↔ {high.short} {scores[high]}", replace(choices, swap=(low, high)))
            for low, high in state.swaps
        ]
        last_row.insert(0, pick("Keep as rolled", replace(choices, swap_settled=True)))
    else:
        wizard = CharacterClass.WIZARD in classes_of(choices.ancestry, choices.character_class)
        menu_id = _choices_id(MagicAction.DRAFT_SPELLS, state.id, replace(choices, spells=()))
        menus = [first_spells_menu(scores, menu_id, [spell.name for spell in choices.spells])] * wizard
        to_pick = wizard and not choices.spells
        prompt = ["**Last, a name.** Hit points and gold are rolled with it."]
        prompt = [f"**Pick your spells,** and then a name. {first_spells_prompt(scores)}"] if to_pick else prompt
        name_id = _choices_id(Action.ASK_NAME, state.id, choices)
        buttons = [Button("Name them", name_id, "secondary" if to_pick else "primary")]
    picked = (one.title() for one in (choices.ancestry, choices.character_class) if one)
    lines = [
        dotted("**New character**", " ".join(picked) or "3d6 in order"),
        *score_lines(scores, state.house.modifiers),
        *prompt,
    ]
    return Card(lines, [*menus, *in_rows(buttons, 3 if state.swaps else 4), last_row])


def name_form(state: Drafting) -> Form:
    return Form("Name your character", _choices_id(Action.NAME, state.id, state.choices), [Field("Name", NAME_LENGTH)])


@describe.register
def _scores(rolled: ScoresRolled) -> list[str]:
    if rolled.thrown_away is None:
        return [f"{name(rolled.who)} rolls up a character", *text.score_lines(rolled.scores)]
    old, new = text.score_lines(rolled.thrown_away), text.score_lines(rolled.scores)
    return [f"{name(rolled.who)} throws away", dotted(*old), "and rolls again", dotted(*new)]


@describe.register
def _joined(joined: Joined) -> list[str]:
    calling = f"{joined.ancestry.title()} {joined.character_class.title()} {joined.level}"
    lines = [
        f"{name(joined.who)} joins the party",
        dotted(calling, text.hit_points(joined.max_hp if joined.hp is None else joined.hp, joined.max_hp)),
        *text.score_lines(joined.scores),
    ]
    if joined.hit_dice:
        least = " (at least 1)" if joined.hit_dice.total < 1 else ""
        lines.append(small(f"Hit points {text.equation(joined.hit_dice)}{least}"))
    if joined.gold_dice:
        gold = joined.gold_dice.total * GOLD_PER_PIP
        lines.append(small(f"Gold 3d6 {text.working(joined.gold_dice)} × {GOLD_PER_PIP} = **{gold} gp**"))
    if joined.book:
        lines.append(small(f"First spells: {escape(', '.join(joined.book))}"))
    swap = f"{joined.swap[0].title()} swapped with {joined.swap[1].title()}" if joined.swap else None
    origin = "rolled here" if joined.gold_dice else "brought in"
    return [*lines, small(dotted(f"Played by {escape(joined.player.name)}", origin, swap))]
