"""The party's saving throws."""

from bot.cards import text
from bot.cards.actions import Action
from bot.cards.card import Button, Card
from bot.cards.describe import announcement, describe
from bot.cards.text import dotted, escape, name, small
from bot.model.rolls.saves import Saved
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
