"""The party's saving throws."""

from bot.cards import text
from bot.cards.actions import Action
from bot.cards.card import MOST_OPTIONS, MOST_ROWS, Button, Card, Menu, Option, Row
from bot.cards.describe import announcement, describe
from bot.cards.text import bold, dotted, escape, in_rows, name, signed, small
from bot.model.rolls.saves import Saved, WhichSave
from rules.characters.classes import Hazard


@describe.register
def _save(saved: Saved) -> list[str]:
    saver = f"{name(saved.who)} (down)" if saved.down else name(saved.who)
    threats: list[str] = []
    if saved.against is not Hazard.OTHER:
        threats.append(saved.against)
    if saved.magic:
        threats.append("magic")
    verdict = "Saved" if saved.save.succeeds else "Failed"
    return [
        dotted(saver, "Save", ", ".join(threats), escape(saved.reason)),
        text.equation(saved.save.roll, 20).removeprefix("1"),
        f"**{verdict}** · needs {saved.save.needs} or more",
        *map(small, saved.notes),
    ]


@announcement.register
def _repeatable(saved: Saved, key: str) -> Card:
    return Card(describe(saved), [[Button("Again", Action.AGAIN.id(key))]], public=True)


def which_save(asked: WhichSave) -> Card:
    threats = [Option(f"{threat}: {signed(bonus)}", threat.name) for threat, bonus in asked.bonuses.items()]
    rows: list[Row] = [Menu("Save against…", Action.SAVE_AGAINST.id(asked.who.id), threats)]
    others = [Option(who.name, who.id or "") for who in asked.others]
    for page, options in enumerate(in_rows(others, MOST_OPTIONS)[: MOST_ROWS - 1]):
        title = f"Someone else, from {options[0].label}…" if page else "Someone else…"
        rows.append(Menu(title, Action.SAVE_WHO.id(page), options))
    return Card([f"{bold(asked.who.name)} needs {asked.needs} or more. What is the save against?"], rows)
