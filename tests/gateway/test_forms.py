"""What every form gets from the plumbing."""

import pytest

from bot.cards.card import Choice, Field, Form, Option
from bot.cards.rolls import attribute_tests as chart_cards
from bot.cogs.rolls import attribute_tests as chart_cog
from bot.gateway.exchange import typed

CLASSES = [Option("Cleric", "cleric"), Option("Fighter", "fighter", chosen=True)]


async def test_each_opening_has_an_id_of_its_own_and_outlasts_a_restart(table):
    first = await table.referee.do("ref list", name="Crypt")
    second = await table.referee.do("ref list", name="Crypt")
    assert first.form["custom_id"] != second.form["custom_id"]
    await table.restart()
    assert "rolled on 1d2" in (await table.referee.fill(first, "goblin\norc")).text


async def test_a_form_that_an_earlier_release_opened_still_works(table):
    opened = await table.referee.do("ref list", name="Crypt: 2")
    opened.form["custom_id"] = opened.form["custom_id"].rpartition(":@")[0]
    assert "Crypt: 2" in (await table.referee.fill(opened, "goblin\norc")).text


@pytest.mark.parametrize("radio", [False, True])
async def test_a_field_can_be_a_menu_or_a_radio_group(table, monkeypatch, radio):
    fields = [
        Field("Name", 20),
        Choice("Class", CLASSES, radio=radio),
        Choice("Second class", CLASSES, radio=radio),
        Choice("Third class", [Option("Cleric", "cleric"), Option("Wizard", "wizard")], required=False, radio=radio),
    ]
    answers = []

    def note_answers(interaction):
        answers.extend(typed(interaction))
        return ["words"] * 5

    monkeypatch.setattr(chart_cards, "Form", lambda title, form_id, _: Form(title, form_id, fields))
    monkeypatch.setattr(chart_cog, "typed", note_answers)
    await table.referee.fill(await table.referee.do("ref chart", name="Any"), "Mira", "Cleric")
    assert answers == ["Mira", "cleric", "fighter", ""]
