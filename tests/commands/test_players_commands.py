"""A player needs nothing from /ref, /secret, /fight or /table."""


async def test_the_log_is_reached_from_the_recap(party):
    await party.ben.roll(5, 5, reason="the rope")
    log = await party.ana.press(await party.ana.do("recap"), "Log")
    assert log.private
    assert log.text == (await party.ana.do("table log")).text


async def test_the_fight_is_reached_from_the_party(party):
    assert "The fight" not in (await party.ana.do("party")).buttons
    await party.referee.do("fight start", foes="ogre")
    for person in (party.ana, party.referee):
        shown = await person.press(await person.do("party"), "The fight")
        assert shown.private
        assert shown.text == (await person.do("fight show")).text
