"""Making, choosing, exporting and erasing characters."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Field, Form, Menu, Option
from bot.cards.sheets import calling
from bot.cards.tables import CANCEL
from bot.cards.text import bold, counted, dotted, in_rows, score_lines, small
from bot.model.results import Choices, Drafting, File, Sheet
from bot.model.table import NAME_LENGTH
from rules.ancestries import Ancestry
from rules.attributes import Attribute
from rules.classes import CLASSES, CharacterClass

_KEEP = "keep"


def _choices_id(action: Action, draft_id: str, choices: Choices) -> str:
    """Only the scores are stored. What has been picked travels in the buttons."""
    swap = "-".join(choices.swap) if choices.swap else _KEEP if choices.swap_settled else None
    return action.id(draft_id, choices.character_class, choices.ancestry, swap)


def read_choices(chosen: str, ancestry: str, swap: str) -> Choices:
    prime, _, other = swap.partition("-")
    return Choices(
        CharacterClass(chosen) if chosen else None,
        Ancestry(ancestry) if ancestry else None,
        (Attribute(prime), Attribute(other)) if other else None,
        swap_settled=bool(swap),
    )


def draft(state: Drafting) -> Card:
    choices, scores = state.choices, state.scores

    def pick(label: str, picked: Choices) -> Button:
        return Button(label, _choices_id(Action.DRAFT, state.id, picked), "primary")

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
        prompt = ["**Last, a name.** Hit points and gold are rolled with it."]
        buttons = [Button("Name them", _choices_id(Action.ASK_NAME, state.id, choices), "primary")]
    picked = (one.title() for one in (choices.ancestry, choices.character_class) if one)
    lines = [
        dotted("**New character**", " ".join(picked) or "3d6 in order"),
        *score_lines(scores, state.house.modifiers),
        *prompt,
    ]
    return Card(lines, [*in_rows(buttons, 3 if state.swaps else 4), last_row])


def name_form(state: Drafting) -> Form:
    return Form("Name your character", _choices_id(Action.NAME, state.id, state.choices), [Field("Name", NAME_LENGTH)])


def choose_active(sheets: Sequence[Sheet]) -> Card:
    options = [Option(dotted(sheet.character.name, calling(sheet.character)), sheet.id) for sheet in sheets]
    menus = [Menu("Character", Action.SWITCH.id(n), part) for n, part in enumerate(in_rows(options, MOST_OPTIONS))]
    return Card(["Whom do you want to play?"], menus)


def character_file(file: File) -> Card:
    return Card(["`/char import` takes this file back, at any table."], file=file)


ASK_TO_FORGET = Card(
    [
        "**Erase your data in this server?**",
        "Your characters, and every roll and change that names you or them, go from all of its tables. "
        "This cannot be undone; `/char export` saves a character first.",
        small("Messages already in Discord stay. The host's daily backups keep a copy for about two weeks."),
    ],
    [[Button("Erase my data", Action.FORGET.id(), "danger"), CANCEL]],
)


def forgotten(characters: int, still_refereeing: Sequence[str]) -> Card:
    lines = [f"Your data in this server is erased, with {counted(characters, 'character')}."]
    if still_refereeing:
        lines.append(
            f"You still referee {', '.join(map(bold, still_refereeing))}, so that seat and its secrets remain. "
            "To erase those too, use `/table referee` or `/table end`, then `/char forget` again."
        )
    return Card(lines)
