import re

from bot.play.tables import logs


def reasons(text):
    return [int(n) for n in re.findall(r"no\. (\d+)", text)]


async def ana_rolls(party, numbers):
    for n in numbers:
        await party.ana.do("roll dice", dice="d6", reason=f"no. {n}")


async def catch_up(person):
    log = await person.do("table log")
    await person.press(log, "Since I last acted")
    return log


async def test_catching_up_reads_forward_from_ones_last_action_with_nothing_twice(party):
    await ana_rolls(party, [0])
    await party.ben.do("roll door")
    await ana_rolls(party, range(1, 24))
    await party.referee.do("secret dice", dice="d6")
    log = await catch_up(party.ben)
    assert log.private
    assert "13 more lines" in log.text
    read = reasons(log.text)
    while "Newer" in log.buttons:
        await party.ben.press(log, "Newer")
        read += reasons(log.text)
    assert read == list(range(1, 24))
    await party.ben.press(log, "Whole log")
    assert reasons(log.text) == list(range(14, 24))


async def test_catching_up_with_nothing_missed_and_with_no_action_to_start_from(party):
    assert "Nothing has happened since" in (await catch_up(party.ben)).text
    never = await catch_up(party.admin)
    assert "no recent action of yours" in never.text
    assert "is open" in never.text


async def test_a_secret_roll_is_not_the_referees_last_action(party):
    await party.referee.do("ref turn")
    await ana_rolls(party, [1])
    await party.referee.do("secret dice", dice="d6")
    assert reasons((await catch_up(party.referee)).text) == [1]


async def test_catching_up_looks_only_so_far_back(party, monkeypatch):
    monkeypatch.setattr(logs, "MOST_MISSED", 12)
    monkeypatch.setattr("bot.journal.logs.BATCH", 6)
    await ana_rolls(party, range(20))
    log = await catch_up(party.ben)
    assert reasons(log.text) == list(range(8, 18))
    await party.ben.press(log, "Newer")
    assert reasons(log.text) == [18, 19]


async def test_the_secret_log_as_a_file_has_ones_own_secrets_and_their_rulings(party):
    referee = party.referee
    await referee.do("table referee", user=party.ben.actor)
    await party.ben.do("secret dice", dice="d6", reason="no. 99")
    await party.ben.do("table referee", user=referee.actor)
    await party.ana.roll(3, 3, d6=2, reason="no. 0")
    await referee.fill(await referee.press(referee.dms[-1], "Success at a cost"), "the rope frays")
    await referee.do("ref day")
    for n in range(1, 8):
        await referee.do("secret dice", dice="d6", reason=f"no. {n}")
    download = await referee.press(await referee.do("secret log"), "Markdown file")
    name, content = download.file
    assert name == "secret-log.md"
    assert download.private
    assert reasons(content.decode()) == list(range(8))
    day_1, day_2 = content.decode().split("## Day 2")
    assert "d6 [2]" in day_1
    assert "the rope frays" in day_1
    assert "no. 1" in day_2
