from tests.adventure.playing import play


async def test_a_whole_adventure_needs_no_refusal_and_few_commands():
    counts = await play()
    assert counts["Four characters, equipped"]["players'", "commands"] <= 5
    assert counts["A wandering monster"]["referee's", "commands"] == 0
    assert counts["The hoard"]["referee's", "commands"] == 1
    assert counts["The hoard"]["referee's", "taps"] == 2
