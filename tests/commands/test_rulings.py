import pytest


@pytest.fixture
async def dm(party):
    await party.ana.roll(3, 3, d6=2, reason="the rope")
    return party.referee.dms[0]


async def test_only_reveal_shows_anything_and_it_previews_first(party, dm):
    referee, shown = party.referee, len(party.public())
    await party.restart()
    preview = await referee.press(dm, "Reveal")
    expected = "Revealed · secret die for Mira\nStrength 7 · the rope\nd6 [2] fails"
    assert preview.text.endswith(expected)
    assert len(party.public()) == shown
    second = await referee.press(dm, "Reveal")
    await referee.press(preview, "Post it")
    assert "revealed already" in (await referee.press(second, "Post it")).text
    assert [message.text for message in party.public()[shown:]] == [expected]
    assert "d6 [2] fails" in (await party.ben.do("table log")).text
    assert "revealed" in (await referee.do("secret log")).text


async def test_overruling_flips_the_verdict_and_can_be_flipped_back(party, dm):
    stale, shown = dm.controls[1]["custom_id"], len(party.public())
    await party.referee.press(dm, "Overrule")
    assert "d6 [2] fails\nThe referee rules: it succeeds." in dm.text
    assert "it succeeds" in (await party.referee.forge(stale)).text
    await party.referee.press(dm, "Overrule")
    assert "it fails" in dm.text
    assert len(party.public()) == shown


async def test_success_at_a_cost_is_revealed_in_the_referees_words_without_the_die(party, dm):
    stale = await party.referee.press(dm, "Reveal")
    await party.referee.fill(await party.referee.press(dm, "Success at a cost"), "the rope frays")
    assert "changed since" in (await party.referee.press(stale, "Post it")).text
    await party.referee.press(await party.referee.press(dm, "Reveal"), "Post it")
    assert party.public()[-1].text.endswith("the rope\nSuccess at a cost: the rope frays")


async def test_a_roll_with_no_single_verdict_is_overruled_in_words(party):
    reaction = await party.referee.do("secret reaction", character="Mira")
    ruled = await party.referee.fill(await party.referee.press(reaction, "Overrule"), "they bow")
    assert ruled.private
    assert "The referee rules: they bow" in ruled.text


async def test_the_log_pages_through_everything_and_brings_the_buttons_back(party):
    for n in range(12):
        await party.ana.roll(3, 3, reason=f"<{n}>")
    log, seen = await party.referee.do("secret log"), ""
    while "Older" in log.buttons:
        seen += log.text
        await party.referee.press(log, "Older")
    assert [(seen + log.text).count(f"<{n}>") for n in range(12)] == [1] * 12
    await party.referee.press(log, "Newer")
    await party.referee.pick(log, "Pick a secret", "3.")
    ruled = await party.referee.press(log, "Overrule")
    assert (ruled.private, "<4>" in ruled.text) == (True, True)
    await party.referee.press(await party.referee.press(log, "Reveal"), "Post it")
    assert "<4>" in party.public()[-1].text


async def test_a_reveal_that_the_channel_refuses_is_reported(party, dm):
    party.env.inject_error("POST", f"/channels/{party.channel.id}/messages", status=403, code=50013)
    posted = await party.referee.press(await party.referee.press(dm, "Reveal"), "Post it")
    assert "could not post" in posted.followups[0].text


async def test_a_reveal_in_one_thread_can_be_repeated_for_the_table(party, dm):
    for where in (await party.new_thread(members=[party.referee]), party.channel):
        preview = await party.referee.press(await party.referee.do("secret log", where), "Reveal")
        await party.referee.press(preview, "Post it")
        assert "d6 [2] fails" in party.public(where)[-1].text
