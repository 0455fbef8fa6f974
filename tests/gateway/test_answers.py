"""An interaction's own answer: its receipt, and taps that must not be taken for double ones."""

from bot.gateway import exchange
from tests.gateway.test_boundary import slow  # noqa: F401 (a fixture)


async def test_a_roll_that_was_answered_takes_one_request(party):
    before = len(party.env.http_requests)
    await party.ana.do("roll dice", dice="d6")
    [request] = party.env.http_requests[before:]
    assert request.path.endswith("/callback")


async def test_a_redrawing_whose_receipt_was_lost_is_no_failure(party):
    call = await party.referee.do("ref call", attribute="wisdom")
    party.env.inject_error("POST", "/interactions/*", status=400, code=exchange.ALREADY_ANSWERED)
    await party.ana.actor.click(party.ana._handle(call), label="Roll")
    assert party.query("SELECT count(*) FROM journal WHERE kind = 'Tested'") == [(1,)]
    assert not [request for request in party.env.http_requests if "reference" in str(request.json)]


async def test_an_announcement_is_never_put_in_a_private_placeholder(party, slow, caplog):  # noqa: F811
    party.env.inject_error("PATCH", "/webhooks/*", status=503, times=None)
    party.env.inject_error("POST", "/webhooks/*", status=503, times=None)
    party.env.inject_error("POST", f"/channels/{party.channel.id}/messages", status=503, times=None)
    await party.ana.actor.slash(party.channel, "char edit", name="Quillon")
    party.mend_discord()
    await party.restart()
    assert "Quillon" in party.public()[-1].text
    caplog.clear()


async def test_a_tap_on_a_public_card_counts_however_lately_another_redrew_it(party):
    call = await party.referee.do("ref call", attribute="wisdom")
    await party.ana.press(call, "Roll")
    party.env.backend.advance_clock(0.2)
    await party.ben.press(call, "Roll")
    assert "Waiting" not in call.text


async def test_a_pick_counts_however_lately_its_card_was_redrawn(party):
    screen = await party.referee.do("ref screen")
    await party.referee.press(screen, "+1 turn")
    party.env.backend.advance_clock(0.2)
    await party.referee.pick(screen, "Who is away?", "Pip")
    assert party.query("""SELECT count(*) FROM characters WHERE state LIKE '%"away":true%'""") == [(1,)]


async def test_the_second_of_two_taps_is_not_told_that_a_refused_one_counted(party):
    call = await party.referee.do("ref call", attribute="wisdom")
    first, second = await party.at_once(*[(party.admin, call, "Roll")] * 2)
    assert second.text == first.text
