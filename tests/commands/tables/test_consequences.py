"""What an undo or an erasure does to the entries around the one that it is about."""

from tests.commands.undoing import undo


async def test_the_secret_die_behind_an_undone_test_is_undone_even_in_a_dm_that_is_still_owed(party):
    party.break_dms()
    await party.ana.roll(3, 3)
    await undo(party.referee)
    assert party.query("SELECT undone FROM journal WHERE kind = 'SecretDie'") == [(1,)]
    party.mend_discord()
    await party.wait(10)
    assert "undone" in party.referee.dms[0].text.lower()


async def test_a_question_can_be_answered_again_only_once_its_answer_is_undone(party):
    question = await party.ben.do("gold", change="5")
    await party.ben.press(question, "Gain 5")
    assert "already done" in (await party.ben.press(question, "Gain 5")).text
    await undo(party.ben)
    assert "has 5 gp" in (await party.ben.press(question, "Gain 5")).text


async def test_a_secret_timer_can_be_undone_by_the_referee_who_was_handed_it(party):
    await party.referee.do("secret timer", name="Tide", turns=5)
    await party.ben.do("hp", change="-2")
    seated = await party.referee.do("table referee", user=party.admin.actor)
    await party.referee.press(seated, "Hand over my secrets")
    await undo(party.admin, "Tide")
    assert "Tide" not in (await party.admin.do("ref screen")).text


async def test_a_secret_in_two_places_moves_with_a_hand_over_and_the_public_one_stays(party):
    await party.referee.do("fight start", foes="ogre")
    seated = await party.referee.do("table referee", user=party.admin.actor)
    await party.referee.press(seated, "Hand over my secrets")
    assert (await undo(party.admin)).text.startswith("Undone")
    assert "Ogre" not in str(party.query("SELECT state FROM tables"))


async def test_a_sitting_referee_loses_what_they_did_in_the_open_and_their_characters_secrets(party):
    referee = party.referee
    await referee.enter("Quillon")
    await referee.roll(3, 3, command="secret test", character="Quillon")
    await referee.do("roll dice", dice="d6", reason="in the open")
    await referee.do("secret dice", dice="d6", reason="as referee")
    await referee.press(await referee.do("char forget"), "Erase my data")
    journal = str(party.query("SELECT event FROM journal"))
    assert "Quillon" not in journal
    assert "in the open" not in journal
    assert "as referee" in journal


async def test_an_erasure_of_many_slices_misses_no_entry(party, monkeypatch):
    monkeypatch.setattr("bot.journal.erasure.SLICE", 1)
    for _ in range(4):
        await party.ana.roll(3, 3)
        await party.ben.roll(3, 3)
    await party.ana.press(await party.ana.do("char forget"), "Erase my data")
    assert "Mira" not in str(party.dump())
    assert party.query("SELECT count(*) FROM journal WHERE kind = 'Tested'") == [(4,)]


async def test_a_roll_in_a_public_thread_is_in_the_log(party):
    await party.ana.do("roll dice", await party.new_thread(), dice="d6", reason="in a thread")
    assert "in a thread" in (await party.ben.do("table log")).text


async def test_a_log_that_just_fills_a_page_offers_no_older_one(table):
    for _ in range(9):
        await table.ana.do("roll dice", dice="d6")
    assert "Older" not in (await table.ana.do("table log")).buttons
    await table.ana.do("roll dice", dice="d6")
    assert "Older" in (await table.ana.do("table log")).buttons


async def test_a_value_that_was_set_twice_goes_all_the_way_back_when_the_first_is_undone_first(party):
    await party.ana.enter("Hild")
    await party.ana.enter("Oswin")
    for name in ("Mira", "Hild"):
        await party.ana.do("char switch", character=name)
    first, second = (key for (key,) in party.query("SELECT key FROM journal WHERE kind = 'Switched' ORDER BY id"))
    await party.referee.forge(f"undo:{first}:0")
    assert "Hild" in (await party.ana.do("sheet")).text
    await party.referee.forge(f"undo:{second}:0")
    assert "Oswin" in (await party.ana.do("sheet")).text


async def test_an_undo_takes_the_secret_behind_it_from_a_former_referee_too(party):
    await party.referee.do("table referee", user=party.admin.actor)
    await party.ana.roll(3, 3)
    await party.admin.do("table referee", user=party.referee.actor)
    assert (await undo(party.referee)).text.startswith("Undone")
    assert party.query("SELECT keeper, undone FROM journal WHERE kind = 'SecretDie'") == [(party.admin.id, 1)]
