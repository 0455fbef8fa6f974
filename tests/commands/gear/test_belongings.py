import pytest


@pytest.mark.parametrize(
    ("options", "faces", "line"),
    [
        ({"change": "-3"}, [], "Pip takes 3 damage · HP 3/6"),
        ({"change": "-5", "giant": True}, [], "Pip takes 2 damage (half of 5) · HP 4/6"),
        ({"change": "-1d6+1"}, [3], "Pip takes 4 damage · 1d6 [3] + 1 = 4 · HP 2/6"),
        ({"change": "-1d6-3"}, [1], "Pip takes 0 damage · 1d6 [1] - 3 = -2 · HP 6/6"),
        ({"change": "-40"}, [], "Pip takes 40 damage · HP 0/6 down"),
        ({"change": "+2", "giant": True}, [], "Pip heals 0 (of 2) · HP 6/6"),
        ({"change": "-2-3"}, [], "Pip takes 5 damage · 2 + 3 = 5 · HP 1/6"),
        ({"change": "=4/6"}, [], "Pip is set to 4 · HP 4/6"),
        ({"change": "-2 hp"}, [], "Pip takes 2 damage · HP 4/6"),
        ({"change": " = 2"}, [], "Pip is set to 2 · HP 2/6"),
    ],
)
async def test_hit_points(party, options, faces, line):
    party.dice.load(*faces)
    changed = await party.ben.do("hp", **options)
    assert not changed.private
    assert changed.text == line


@pytest.mark.parametrize(
    ("change", "words"), [("=7", "at most 6"), ("-3 fire", "“fire”"), ("--3", "below zero"), ("-2#d6", "“#d6”")]
)
async def test_bad_changes_are_refused(party, change, words):
    assert words in await party.ben.refused("hp", change=change)


async def test_a_bare_number_is_asked_about_and_answered_once(party):
    question = await party.ben.do("hp", change="4", giant=True)
    assert question.private
    assert question.buttons == ["Damage 4", "Heal 4", "Set to 4"]
    answers = await party.at_once((party.ben, question, "Damage 4"), (party.ben, question, "Damage 4"))
    assert sorted(answer.private for answer in answers) == [False, True]
    assert "HP 4/6" in (await party.ben.do("sheet")).text
    assert "has 3 sp" in (await party.ben.press(await party.ben.do("gold", change="3 sp"), "Gain 3 sp")).text


async def test_gold_has_small_coins_and_weight_and_no_overdraft(party):
    party.dice.load(1, 2, 3)
    assert "has 60 gp" in (await party.ben.do("gold", change="+3d6x10")).text
    assert "has 59 gp 5 sp" in (await party.ben.do("gold", change="-5 SP")).text
    assert "5 sp short" in await party.ben.refused("gold", change="-60")
    assert "has 700 gp · Move 6" in (await party.ben.do("gold", change="=700gp")).text
    assert "at most" in await party.ben.refused("gold", change="+999999999")


async def test_buying_spends_gold_and_armor_goes_on_at_once(party):
    await party.ben.do("gold", change="=100")
    assert (await party.ben.do("gear buy", item="plate")).text == (
        "Pip buys Plate mail for 50 gp and puts it on · 50 gp left · AC 2 [17] · Move 6"
    )
    assert "AC 1 [18]" in (await party.ben.do("gear buy", item="Shield")).text
    assert "puts it on" not in (await party.ben.do("gear buy", item="Leather")).text
    assert "Torches ×12 for 2 gp" in (await party.ben.do("gear buy", item="torch", quantity=2)).text
    assert "has only 23 gp" in await party.ben.refused("gear buy", item="Long bow")
    assert "has no “pike”" in await party.ben.refused("gear buy", item="pike")
    assert "Small sack or Large sack" in await party.ben.refused("gear buy", item="sack")
    assert "AC 5 [14]" in (await party.ben.do("gear wear", item="leather")).text
    assert "takes off Shield · AC 6 [13]" in (await party.ben.do("gear wear", item="shield")).text
    assert "Move 9" in (await party.ben.do("gear drop", item="Plate mail")).text
    assert "only 12" in await party.ben.refused("gear drop", item="Torches", quantity=13)
    assert "carries no" in await party.ben.refused("gear drop", item="Plate mail")


async def test_free_text_items(party):
    assert "Move 3" in (await party.ana.do("gear add", item="Stone idol", weight=80.5, quantity=2)).text
    await party.ana.do("gear add", item="Ring", bonus=2, magic=True)
    assert "AC 7 [12]" in (await party.ana.do("gear wear", item="Ring +2")).text
    assert "not armor" in await party.ana.refused("gear wear", item="Stone idol")
    assert "another weight" in await party.ana.refused("gear add", item="Stone idol", weight=1.0)
    assert "only magic armor" in (await party.ana.do("gear add", item="Leather")).text
    assert "only magic armor" not in (await party.ana.do("gear add", item="Elven chain mail", magic=True)).text


async def test_suggestions_come_from_the_catalogue_and_the_sheet(party):
    await party.ben.do("gear add", item="Sling", bonus=1)
    await party.ben.do("gear add", item="Shield")
    assert await party.ben.suggestions("gear buy", "item", "tor") == ["Torches ×6 · 1 gp"]
    assert (await party.ben.suggestions("roll attack", "weapon"))[:3] == ["Sling +1", "Unarmed", "Battle axe"]
    assert await party.ben.suggestions("gear wear", "item") == ["Shield · take off"]
    assert await party.referee.suggestions("gear drop", "item", character="Pip") == ["Sling +1", "Shield"]
    assert await party.ana.suggestions("gear drop", "item", character="Pip") == []
