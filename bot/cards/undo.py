"""Picking an action to undo or correct, and saying what was taken back."""

from collections.abc import Sequence

from bot.cards import rolls, secrets
from bot.cards.card import Action, Button, Card, Menu, Option, Row
from bot.cards.describe import describe, essentials, summary
from bot.cards.tables import CANCEL
from bot.cards.text import dotted, signed, small, unmark, working
from bot.model.events import Event, Public, Tested
from bot.model.journal import Undone
from bot.model.results import Entangled, Kept, TakenBack, Undoable
from bot.model.secrets import Secret, SecretTest
from rules import Attribute, AttributeTest
from rules.attribute_tests import MOST_MODIFIER

LISTED = 10
ONLY_THIS = "only"


@describe.register
def _undone(undone: Undone) -> list[str]:
    return [dotted("**Undone**", summary(describe(undone.event)))]


def _lines(event: Event) -> list[str]:
    if isinstance(event, Secret):
        return secrets.secret_lines(event)
    assert isinstance(event, Public)
    return describe(event)


def _listed(events: Sequence[Event]) -> list[str]:
    rest = [f"- and {len(events) - LISTED} more"] if len(events) > LISTED else []
    return [*(f"- {summary(_lines(event))}" for event in events[:LISTED]), *rest]


def offer(undoable: Undoable) -> Card:
    picked, test = undoable.picked, undoable.corrected
    lines = [small("Take this back?"), *essentials(_lines(picked.event))]
    rows: list[Row] = []
    if len(undoable.recent) > 1:
        options = [
            Option(unmark(summary(_lines(record.event))), record.key, record.key == picked.key)
            for record in undoable.recent
        ]
        rows.append(Menu("Pick another action", Action.UNDO_PICK.id("action"), options))
    buttons = [Button("Undo", Action.UNDO.id(picked.key, 0), "danger")]
    if test is not None:
        rows += _correction_menus(picked.key, test)
        rolled = picked.event.tested if isinstance(picked.event, SecretTest) else picked.event
        if isinstance(rolled, Tested) and rolled.test != test:
            lines += [small("Corrected, on the same dice:"), f"{rolls.verdict(test)} {working(test.roll)}"]
            buttons.insert(
                0, Button("Correct", Action.CORRECT.id(picked.key, test.attribute, test.modifier, 0), "primary")
            )
    return Card(lines, [*rows, buttons])


def _correction_menus(key: str, test: AttributeTest) -> list[Menu]:
    """Each option holds the whole correction, so the two menus need no memory."""
    attributes = [
        Option(f"Attribute: {one.title()}", f"{key} {one} {test.modifier}", one is test.attribute) for one in Attribute
    ]
    modifiers = [
        Option(f"Modifier: {signed(one)}", f"{key} {test.attribute} {one}", one == test.modifier)
        for one in range(-MOST_MODIFIER, MOST_MODIFIER + 1)
    ]
    return [
        Menu("Attribute", Action.UNDO_PICK.id("attribute"), attributes),
        Menu("Modifier", Action.UNDO_PICK.id("modifier"), modifiers),
    ]


def outcome(result: TakenBack | Entangled, action: Action, *arguments: object) -> Card:
    """`action` and `arguments` repeat the request, should it need an answer first."""
    if isinstance(result, TakenBack):
        lines = ["**Undone**", *_listed(result.events)] if result.events else []
        if isinstance(result.corrected, Kept):
            return secrets.secret(result.corrected, *lines)
        return Card([*lines, f"Corrected to {rolls.verdict(result.corrected.test)}."] if result.corrected else lines)
    count, correcting = len(result.dependents), action is Action.CORRECT
    buttons = [Button("Undo those too" if correcting else "Undo them all", action.id(*arguments, count), "danger")]
    buttons += [Button("Let them stand", action.id(*arguments, ONLY_THIS))] if result.may_stand else []
    lines = [summary(_lines(result.picked.event)), "**Later actions depend on this:**"]
    return Card([*lines, *_listed([record.event for record in result.dependents])], [[*buttons, CANCEL]])


def announcements(result: TakenBack) -> dict[int, Card]:
    """One message for each channel."""
    lines: dict[int, list[str]] = {}
    for announcement in result.announcements:
        lines.setdefault(announcement.channel, []).extend(describe(announcement.event))
    return {channel: Card(said, public=True) for channel, said in lines.items()}
