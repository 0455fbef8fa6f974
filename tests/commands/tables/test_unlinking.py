"""Nothing is posted in a channel that has left the table, since it may be another table's by now."""

import pytest


@pytest.fixture
async def annex(party):
    channel = await party.new_channel("annex")
    await party.referee.do("table link", channel)
    return channel


async def leave(party):
    """Unlink the first channel, and return a function that tells whether it has been left alone since."""
    await party.referee.do("table unlink")
    seen = [message.text for message in party.public()]
    return lambda: [message.text for message in party.public()] == seen


@pytest.mark.parametrize("restart", [False, True])
async def test_a_fights_card_and_its_ending_follow_the_table(party, annex, restart):
    await party.referee.do("fight start", foes="3 goblins")
    left_alone = await leave(party)
    await party.ben.do("hp", annex, change="-2")
    if restart:
        await party.restart()
    await party.ben.do("hp", annex, change="-1")
    [card] = [message for message in party.public(annex) if message.text.startswith("Round")]
    assert "3/6" in card.text
    await party.referee.do("fight round", annex)
    await party.referee.do("fight end", annex)
    assert "is over" in party.public(annex)[-1].text
    assert left_alone()


async def test_a_hoards_card_follows_it_too(party, annex):
    await party.referee.do("ref loot", treasure="90 gp, 2 gems (10 gp each)")
    left_alone = await leave(party)
    await party.ana.do("gear take", annex, item="gem")
    assert "Split" in party.public(annex)[-1].buttons
    assert left_alone()


async def test_an_undo_is_said_where_the_table_is(party, annex):
    await party.ben.do("hp", change="-2")
    left_alone = await leave(party)
    await party.ben.press(await party.ben.do("undo", annex), "Undo")
    assert party.public(annex)[-1].text.startswith("Undone")
    assert left_alone()


async def test_a_reveal_from_a_dm_goes_to_a_channel_that_the_table_still_has(party, annex):
    await party.ana.roll(3, 3, d6=1)
    left_alone = await leave(party)
    await party.referee.press(await party.referee.press(party.referee.dms[0], "Reveal"), "Post it")
    assert party.public(annex)[-1].text.startswith("Revealed")
    assert left_alone()


async def test_a_table_that_has_ended_posts_nowhere(party):
    await party.ana.roll(3, 3, d6=1)
    await party.referee.press(await party.referee.do("table end"), "End the table")
    assert "/table link" in (await party.referee.press(party.referee.dms[0], "Reveal")).text


async def test_a_thread_leaves_with_its_channel_and_not_with_another(party, annex):
    thread = await party.new_thread()
    await party.referee.do("fight start", thread, foes="ogre")
    await party.referee.do("table unlink", annex)
    await party.referee.do("fight round")
    assert party.public(thread)[-1].text.startswith("Round 2")
    await party.referee.do("table link", annex)
    await party.referee.do("table unlink")
    await party.referee.do("fight round", annex)
    assert party.public(thread)[-1].text.startswith("Round 2")
    assert any(message.text.startswith("Round 3") for message in party.public(annex))


async def test_what_a_private_thread_saw_is_not_moved_into_the_open(party, annex):
    thread = await party.new_thread(members=[party.referee, party.ana])
    await party.ana.do("gold", thread, change="+77")
    await party.referee.do("table unlink")
    shown = len(party.public(annex)) + len(party.public(thread))
    assert (await party.referee.press(await party.referee.do("undo", annex), "Undo")).text.startswith("Undone")
    assert len(party.public(annex)) + len(party.public(thread)) == shown
    assert "77" not in (await party.ben.do("table log", annex)).text
