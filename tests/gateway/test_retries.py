"""What the courier does while a failure lasts, and after it."""

import logging

from tests.gateway.test_delivery import reasons, tries


async def test_closed_dms_are_tried_ever_less_often_and_none_passes_another(party):
    party.break_dms()
    await party.ana.roll(3, 3)
    await party.ana.roll(3, 3)
    await party.wait(250)
    assert len(tries(party)) <= 8
    assert len({request.json["nonce"] for request in tries(party)}) == 1


async def test_a_run_of_failures_is_one_line_in_the_hosts_log(party, caplog):
    party.break_dms()
    await party.ana.roll(3, 3)
    await party.wait(20)
    [warning] = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert "50007" in warning.getMessage()
    assert not warning.exc_info


async def test_a_referee_who_shares_no_server_with_the_bot_gets_the_invite_link(party):
    party.break_dms(403, 50278)
    await party.ana.roll(3, 3)
    assert "oauth2/authorize" in (await party.referee.do("party")).text


async def test_a_failure_is_forgotten_with_the_dm_that_was_withdrawn(party):
    party.break_dms()
    await party.ana.roll(3, 3)
    await party.ana.press(await party.ana.do("char forget"), "Erase my data")
    assert "Privacy Settings" not in (await party.referee.do("party")).text
    await party.wait(2)
    await party.ben.roll(3, 3)
    before = len(tries(party))
    await party.wait(3)
    assert len(tries(party)) == before + 1


async def test_what_is_owed_after_a_restart_queues_behind_what_was_owed_before(party):
    party.break_dms()
    earlier = [f"before {number}" for number in range(3)]
    for reason in earlier:
        await party.ana.roll(3, 3, reason=reason)
    await party.restart()
    await party.ana.roll(3, 3, reason="after")
    party.mend_discord()
    await party.restart()
    assert reasons(party.referee) == [*earlier, "after"]


async def test_a_pointer_that_is_refused_too_waits_like_any_failure(party):
    path = f"/channels/{party.channel.id}/messages"
    party.env.inject_error("POST", path, status=400, code=50035, times=None)
    before = len(party.env.http_requests)
    await party.ana.enter("Hild")
    assert [request.path for request in party.env.http_requests[before:]].count(path) == 2


async def test_a_card_that_is_still_shut_away_after_a_restart_is_kept_for_later(party):
    await party.referee.do("fight start", foes="ogre")
    card = party.public()[-1]
    party.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await party.ben.do("hp", change="-1")
    await party.restart()
    party.mend_discord()
    await party.wait(5)
    assert "5/6" in card.text


async def test_nothing_is_deferred_after_a_suggestion_or_a_form(party):
    await party.ana.suggestions("sheet", "character")
    await party.referee.do("ref chart", name="Climb")
    before = len(party.env.http_requests)
    await party.wait(3)
    assert party.env.http_requests[before:] == []


async def test_a_whole_backlog_goes_as_soon_as_one_dm_gets_through(party):
    party.break_dms()
    for reason in ("first", "second", "third"):
        await party.ana.roll(3, 3, reason=reason)
    party.mend_discord()
    await party.referee.do("party")
    assert reasons(party.referee) == ["first", "second", "third"]


async def test_an_announcement_does_not_wait_for_an_edit_that_is_failing(party):
    await party.referee.do("fight start", foes="ogre")
    party.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await party.ben.do("hp", change="-1")
    await party.ana.enter("Hild")
    assert "Hild" in party.public()[-1].text
