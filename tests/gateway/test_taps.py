"""Double taps that the plumbing catches, whatever the button does."""

import pytest


@pytest.mark.parametrize(("seconds", "turns"), [(0.2, 1), (0.6, 2)])
async def test_a_tap_on_a_card_that_was_redrawn_too_lately_to_be_read_does_nothing(party, seconds, turns):
    screen = await party.referee.do("ref screen")
    await party.referee.press(screen, "+1 turn")
    party.env.backend.advance_clock(seconds)
    await party.referee.press(screen, "+1 turn")
    assert f"turn {turns}" in screen.text


async def test_two_taps_at_once_roll_once_and_a_later_one_rolls_again(party):
    sheet = await party.ana.do("sheet")
    await party.at_once(*[(party.ana, sheet, "Attack")] * 2)
    assert sum("d20" in message.text for message in party.public()) == 1
    await party.ana.press(sheet, "Attack")
    assert sum("d20" in message.text for message in party.public()) == 2


async def test_two_people_who_tap_at_once_both_count(party):
    call = await party.referee.do("ref call", attribute="wisdom")
    await party.at_once((party.ana, call, "Roll"), (party.ben, call, "Roll"))
    assert "Waiting" not in call.text


async def test_a_card_is_shared_again_only_once_it_has_changed(party):
    card = await party.ana.do("party")
    await party.ana.press(card, "Share")
    assert "already shared" in (await party.ana.press(card, "Share")).text
    await party.ana.do("hp", change="-1")
    assert not (await party.ana.press(card, "Share")).private


async def test_again_under_plain_dice_is_for_anyone_and_any_number_of_times_but_not_twice_in_a_second(party):
    roll = await party.ana.do("roll dice", dice="d6")
    assert not (await party.ana.press(roll, "Again")).private
    assert "counts once" in (await party.ana.press(roll, "Again")).text
    assert not (await party.ben.press(roll, "Again")).private
    party.env.backend.advance_clock(1)
    assert not (await party.ana.press(roll, "Again")).private
