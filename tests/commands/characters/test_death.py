async def test_a_death_offers_the_stash_and_a_new_character(party):
    await party.ben.do("gold", change="+12 gp 5 sp")
    await party.ben.do("gear add", item="shield")
    [news] = (await party.referee.do("char retire", character="Pip", dead=True)).followups
    assert news.text == "Pip is dead."
    assert news.buttons == ["New character", "Gear to the stash"]
    assert "another player's" in (await party.ana.press(news, "Gear to the stash")).text
    await party.at_once(*[(party.ben, news, "Gear to the stash")] * 2)
    assert [one.text for one in party.public()[-2:]] == [
        "Pip is dead.",
        "What Pip carried goes to the stash.\n12 gp 5 sp · Shield",
    ]
    assert news.buttons == ["New character"]
    assert not (await party.ana.do("gear take", item="shield")).private
    draft = await party.ben.press(news, "New character")
    assert draft.private
    assert "Fighter" in draft.buttons
    assert news.text == "Pip is dead."


async def test_the_dead_can_come_back_and_the_retired_can_die(party):
    await party.ben.do("gear add", item="shield")
    await party.ben.do("char retire")
    [news] = (await party.ben.do("char retire", character="Pip", dead=True)).followups
    assert "dead already" in await party.ben.refused("char retire", character="Pip", dead=True)
    assert "not both" in await party.ben.refused("char retire", character="Pip", dead=True, back=True)
    sheet = await party.ben.do("sheet", character="Pip")
    assert "dead" in sheet.text
    assert "Gear to the stash" in sheet.buttons
    await party.ben.press(sheet, "Bring back")
    assert "dead" not in sheet.text
    assert "back in play" in (await party.ben.press(news, "Gear to the stash")).text


async def test_a_player_is_told_who_is_active_now(party):
    await party.ana.enter("Hild")
    assert "Mira is the active character now." in (await party.ana.do("char retire")).text
    assert "active" not in (await party.ana.do("char retire", dead=True)).text
