async def test_ten_rounds_make_a_turn_and_a_timer_counts_from_when_it_is_set(table):
    referee = table.referee
    await referee.do("ref round")
    await referee.do("ref timer", name="Bless", turns=1)
    for _ in range(9):
        passed = await referee.do("ref round")
    assert passed.text == "Day 1 · turn 1 · 1 round later\nBless: 1 round left"
    assert "Bless runs out." in (await referee.do("ref round")).text


async def test_lights_go_out_once_in_the_reply_that_ends_them(table):
    referee = table.referee
    await referee.do("ref timer", name="torch")
    await referee.do("ref timer", name="Pip's Lantern")
    assert " out" not in (await referee.do("ref turn", count=5)).text
    await table.restart()
    assert "torch goes out." in (await referee.do("ref turn")).text
    assert "torch" not in (await referee.do("ref turn", count=17)).text
    assert "Pip's Lantern goes out." in (await referee.do("ref turn", count=9)).text


async def test_timers_end_early_or_with_the_day(table):
    referee = table.referee
    assert "how long" in await referee.refused("ref timer", name="Bless")
    assert "No timer" in await referee.refused("ref timer", name="torch", turns=0)
    await referee.do("ref timer", name="torch")
    await referee.do("ref timer", name="Bless", turns=3)
    assert (await referee.do("ref timer", name="Torch", turns=0)).text == "torch goes out."
    assert "Bless runs out." in (await referee.do("ref day")).text
    assert "Day 2 · turn 1" in (await referee.do("ref turn")).text


async def test_a_secret_timer_tells_only_its_keeper(party):
    assert (await party.referee.do("secret timer", name="Ghouls", turns=2)).private
    assert "Secret: Ghouls: 2 turns left" in (await party.referee.do("ref screen")).text
    await party.admin.do("table referee", user=party.ben.actor)
    assert "Ghouls" not in (await party.ben.do("ref screen")).text
    await party.ben.do("ref turn", count=2)
    assert "Ghouls runs out." in party.referee.dms[-1].text
    assert not any("Ghouls" in message.text for message in party.seen_by(party.ben))


async def test_wandering_checks_fall_every_six_turns_when_switched_on(table):
    await table.referee.do("ref turn", count=7)
    assert table.referee.dms == []
    await table.referee.do("table settings", wandering_checks="on")
    table.secret_dice.load(2, 1)
    assert (await table.referee.do("ref turn", count=11)).text == "Day 1 · turn 18 · 11 turns later"
    [dm] = table.referee.dms
    assert "Turn 12: d6 [2] needs 1 · quiet\nTurn 18: d6 [1] needs 1 · a monster comes" in dm.text


async def test_the_screen_is_redrawn_in_place_and_only_time_is_announced(party):
    referee = party.referee
    screen = await referee.do("ref screen")
    await party.restart()
    for label, heading in (("Listen", "Listen check"), ("Search", "Search check"), ("Elf passing", "Passing check")):
        pressed = await referee.press(screen, label)
        assert pressed.id == screen.id
        assert pressed.followups == []
        assert heading in screen.text
    for label, time in (("+1 turn", "Day 1 · turn 1"), ("+1 round", "turn 1 · round 1"), ("New day", "Day 2")):
        [news] = (await referee.press(screen, label)).followups
        assert screen.private
        assert not news.private
        assert time in screen.text
        assert time in news.text
    assert len(referee.dms) == 3
    assert "Day 2 begins" in (await referee.press(screen, "Undo")).text


async def test_a_secret_test_from_the_screen(party):
    screen = await party.referee.do("ref screen")
    await party.referee.press(screen, "Test")
    await party.referee.pick(screen, "Character", "Pip")
    party.secret_dice.load(6, 6)
    await party.referee.press(screen, "Dex")
    assert "Secret test for Pip\nDexterity\nExceptional Success (13)" in screen.text
    assert "Drop the change" in screen.buttons


async def test_an_absent_character_is_left_out(party):
    referee = party.referee
    screen = await referee.do("ref screen")
    await referee.pick(screen, "Who is away?", "Pip")
    for command, options in (
        ("secret listen", {}),
        ("ref xp", {"amount": 9}),
        ("ref initiative", {}),
        ("ref call", {"attribute": "wisdom"}),
    ):
        assert "Pip" not in (await referee.do(command, **options)).text
    await referee.pick(screen, "Who is away?")
    assert "Pip" in (await referee.do("secret listen")).text


async def test_a_test_from_the_screen_takes_a_modifier_and_can_be_overruled_and_revealed(party):
    screen = await party.referee.do("ref screen")
    await party.referee.press(screen, "Test")
    await party.referee.pick(screen, "Modifier", "-2")
    await party.referee.pick(screen, "Character", "Pip")
    party.secret_dice.load(3, 3)
    await party.referee.press(screen, "Str")
    assert "Secret test for Pip\nStrength\nFailure (4)" in screen.text
    assert "it succeeds" in (await party.referee.press(screen, "Overrule")).text
    await party.referee.press(await party.referee.press(screen, "Reveal"), "Post it")
    assert "it succeeds" in party.public()[-1].text
