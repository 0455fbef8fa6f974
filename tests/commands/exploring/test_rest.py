async def test_rest_heals_feeds_and_is_one_undo(party):
    await party.ana.do("hp", change="-5")
    await party.ana.do("gear add", item="rations", quantity=2)
    await party.ben.do("gear add", item="rations", quantity=5)
    rested = await party.referee.do("ref rest", days=3)
    assert rested.text == (
        "Day 4 begins · after 3 days of rest\nMira HP 4/6 (+3) · no rations for 1 day\nPip HP 6/6 · 2 rations left"
    )
    assert "Mira HP 5/6 (+1) · no rations\n" in (await party.referee.do("ref rest")).text
    for _ in range(2):
        await party.referee.press(await party.referee.do("undo"), "Undo")
    assert "HP 1/6" in (await party.ana.do("sheet")).text
    assert "Pip HP 6/6 · 4 rations left" in (await party.referee.do("ref rest")).text


async def test_four_weeks_heal_all_and_only_the_referee_calls_a_rest(table):
    await table.ana.enter("Mira", hp=40)
    await table.ana.do("hp", change="-40")
    assert "referee" in await table.ana.refused("ref rest")
    assert "HP 40/40" in (await table.referee.do("ref rest", days=28)).text


async def test_a_timer_longer_than_a_day_outlasts_it(party):
    await party.referee.do("ref timer", name="Curse", turns=432)
    await party.referee.do("secret timer", name="Plague", turns=432)
    assert "Curse: 288 turns left" in (await party.referee.do("ref day")).text
    assert "Curse: 144 turns left" in (await party.referee.do("ref rest")).text
    assert party.referee.dms[-1].text.count("runs out") == 0
    assert "Curse runs out." in (await party.referee.do("ref rest", days=2)).text
    assert "Plague runs out." in party.referee.dms[-1].text


async def test_one_tap_after_a_rest_prepares_the_same_spells(party):
    await party.ana.do("spell add", spell="Light")
    await party.ana.do("spell prepare", spells="Light")
    await party.ana.do("cast", spell="Light")
    await party.ana.press(await party.referee.do("ref rest"), "Prepare spells as before")
    prepared = [line for line in (await party.ana.do("spell list")).text.splitlines() if line.startswith("Prepared")]
    assert "Light" in prepared[0]


async def test_a_wounded_hireling_heals_too(party):
    await party.ben.do("char hire", name="Wat", stats="AC 7, HD 1, hp 5")
    assert "Wat HP 5/5 · no rations" in (await party.referee.do("ref rest")).text
    await party.ben.do("hp", change="-4", character="Wat")
    assert (await party.referee.do("ref rest", days=2)).text.endswith("Wat HP 3/5 (+2) · no rations")


async def test_nobody_eats_their_own_rations_at_an_inn(party):
    await party.ana.do("gear add", item="3 rations")
    await party.ana.do("hp", change="-3")
    night = await party.referee.do("ref rest", days=2, rations=False)
    assert "Mira HP 5/6 (+2)" in night.text
    assert "ration" not in night.text
    assert "2 rations left" in (await party.referee.do("ref rest")).text
