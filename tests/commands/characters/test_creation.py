import pytest

WEAK_AND_WISE = (2, 2, 2, 3, 3, 2, 5, 5, 4, 3, 4, 4, 1, 1, 1, 6, 6, 6)  # 6, 8, 14, 11, 3, 18


@pytest.fixture
async def draft(table):
    table.dice.load(*WEAK_AND_WISE)
    return await table.ana.do("char new")


async def choose(person, card, *labels):
    for label in labels:
        answer = await person.press(card, label)
    return answer


async def test_from_dice_to_sheet_in_four_taps_and_a_name(table, draft):
    assert draft.private
    form = await choose(table.ana, draft, "Fighter", "Human", "Str 6 ↔ Cha 18", "Name them")
    await table.restart()
    table.dice.load(4, 1, 2, 3)
    sheet = await table.ana.fill(form, "  Hild ")
    assert sheet.text.splitlines()[:4] == [
        "Hild · Human · Fighter 1",
        "HP 5/5 · AC 9 [10] · Move 12 · Save 14",
        "STR 18 +2 · INT 8 -1 · WIS 14 +1",
        "DEX 11 · CON 3 -2 · CHA 6 -1",
    ]
    [announced] = sheet.followups
    assert not announced.private
    assert "[1] [2] [3] × 10 = 60 gp" in announced.text
    assert "Strength swapped with Charisma" in announced.text


async def test_reopening_or_a_restart_does_not_reroll(table, draft):
    scores = draft.text
    await table.restart()
    assert (await table.ana.do("char new")).text == scores


async def test_throwing_scores_away_is_announced_and_a_double_tap_does_it_once(table, draft):
    stale = await table.ana.do("char new")
    thrown = await choose(table.ana, draft, "Throw away", "Throw away and roll again")
    assert not thrown.followups[0].private
    assert "Ana throws away\nSTR 6 · INT 8" in thrown.followups[0].text
    assert "thrown away" in (await table.ana.press(stale, "Throw away")).text
    assert "thrown away" in (await table.ana.press(stale, "Cleric")).text


async def test_taps_where_start_over_was_never_lose_the_scores(table, draft):
    await table.ana.press(draft, "Fighter")
    before = table.dump()
    for label in ("Start over", "Throw away", "Keep them"):
        assert draft.stored.components[1]["components"][0]["label"] == label
        await table.ana.press(draft, label)
    assert table.dump() == before


async def test_only_what_the_rules_allow_is_offered(table, draft):
    await choose(table.ana, draft, "Cleric")
    assert draft.buttons == ["Name them", "Start over"]
    await choose(table.ana, draft, "Start over", "Wizard", "Elf")
    assert [label[:3] for label in draft.buttons if "↔" in label] == ["Str"] * 4 + ["Int"] * 3
    await choose(table.ana, draft, "Keep as rolled")
    assert "STR 6 -1" in draft.text


async def test_a_wizard_has_at_least_one_hit_point(table, draft):
    form = await choose(table.ana, draft, "Wizard", "Human", "Keep as rolled", "Name them")
    table.dice.load(1)
    assert "HP 1/1" in (await table.ana.fill(form, "Wisp")).text


async def test_a_taken_name_keeps_the_draft(table, draft):
    await table.ben.enter("Hild")
    form = await choose(table.ana, draft, "Cleric", "Name them")
    assert "already" in (await table.ana.fill(form, "HILD")).text
    assert "Oswin" in (await table.ana.fill(await table.ana.press(draft, "Name them"), "Oswin")).text


async def test_a_paper_character_becomes_active(party):
    party.dice.load(3, 4, 5)
    entered = await party.ana.enter("Oswin", "cleric", level=3, hp=None, constitution=13)
    assert entered.private
    assert not entered.followups[0].private
    assert "HP 15/15" in entered.text
    assert "Oswin" in (await party.ana.roll(4, 5)).text
    assert "XP 3,000" in (await party.ana.press(entered, "More")).text

    await party.ana.do("char switch", character="mira")
    assert "Mira" in (await party.ana.roll(4, 5)).text
    await party.ana.pick(await party.ana.do("char switch"), "Character", "Oswin")
    assert "Oswin" in (await party.ana.roll(4, 5)).text


async def test_a_limit_of_the_game_stops_a_player_and_warns_the_referee(table):
    assert "dwarf cannot be a wizard" in (await table.ana.enter("Dur", "wizard", ancestry="dwarf")).text
    assert "stops at level 4" in (await table.ana.enter("Pip", ancestry="halfling", level=5)).text
    assert table.query("SELECT * FROM characters") == []
    assert "Allowed, because you are the referee" in (await table.referee.enter("Dur", "wizard", ancestry="dwarf")).text
    await table.referee.do("table settings", ancestry_limits="off")
    assert "Cleric 10" in (await table.ana.enter("Pip", "cleric", ancestry="halfling", level=10)).text


@pytest.mark.parametrize("name", ["\u200b\u202e", "\u3164", "\u0301"])
async def test_an_invisible_name_is_refused(table, name):
    assert "can be seen" in (await table.ana.enter(name)).text


async def test_a_newcomer_is_offered_each_next_step(server):
    stray = await server.ana.do("roll test", attribute="strength")
    assert stray.private
    assert "crypt is open" in (await server.ana.press(stray, "Start a table, as referee")).followups[0].text
    sheetless = await server.ben.do("sheet")
    assert "Choose a class" in (await server.ben.press(sheetless, "Roll a new character")).text
