"""Loading a key, and keeping it."""

import pytest

from tests.commands.adventure.keys import KEY, load, room, undo


async def test_loading_says_how_many_rooms_and_which_need_a_look(table):
    report = await load(table, KEY + "## 3. Well\nFoes: some sort of eel\nExits: 9")
    assert report.private
    assert report.text.splitlines()[:2] == ["4 rooms", "1, 2, 2a, 3"]
    assert "Foes will need a look in: 3" in report.text
    assert "Treasure will need a look in: 2a" in report.text
    assert "Exits lead to no room: 3 to 9" in report.text
    looked_at = await table.referee.pick(report, "Have a look at…", "3. Well")
    assert "Its foes will need a look" in looked_at.text
    assert "visited" not in (await room(table, "3")).text


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
        lambda text: text.replace("\n", "  \n").replace("## 2.", "\f## 2.").encode() + b"\x1a",
    ],
)
async def test_a_key_reads_the_same_however_it_is_saved(table, save):
    text = KEY.replace("loose", "“loose” – café")
    await load(table, text)
    clean = table.query("SELECT key, state FROM rooms ORDER BY key")
    await undo(table)
    assert "3 rooms" in (await load(table, save(text))).text
    assert table.query("SELECT key, state FROM rooms ORDER BY key") == clean


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("key.pdf", b"1. Stair", "copy the text"),
        ("key.md", b"%PDF-1.7\n1. Stair", "copy the text"),
        ("key.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01\n1. Stair", "copy the text"),
        ("key.txt", b"{\\rtf1\n1. Stair}", "copy the text"),
        ("key.md", b"", "found no rooms"),
        ("key.md", b"1. Stair\n" + b"x" * 2**20, "over 1 MB"),
    ],
    ids=["named", "pdf", "picture", "rtf", "empty", "large"],
)
async def test_a_key_that_is_refused_changes_nothing(table, name, content, words):
    await load(table)
    assert words in await table.referee.refused("ref key", file=(name, content))


async def test_the_limit_holds_over_several_loads(table):
    await load(table, "".join(f"## {n}. Cell\n" for n in range(1, 500)))
    assert "more than 500 rooms" in await table.referee.refused("ref key", file=("a.md", b"## 500. A\n## 501. B"))


async def test_a_paste_that_is_refused_is_kept_for_another_try(table):
    refused = await table.referee.fill(await table.referee.do("ref key"), "Stair\nIt is wet.")
    form = await table.referee.press(refused, "Edit")
    assert "It is wet." in str(form.form)
    assert "1 room" in (await table.referee.fill(form, "1. Stair\nIt is wet.")).text


async def test_a_room_of_the_same_number_is_replaced_and_keeps_its_marks(party):
    await load(party)
    vats = await room(party, "2")
    await party.referee.press(vats, "Give treasure")
    await party.referee.fill(await party.referee.press(vats, "Note"), "Lid is off")
    report = await load(party, "Room 2: Tubs\nThey are dry.\nTreasure: 5 gp")
    assert report.text.startswith("1 room · 1 replaced · 3 in the key")
    tubs = await room(party, "2")
    assert tubs.text.splitlines()[:4] == ["2. Tubs · visited", "Treasure given", "Note: Lid is off", "They are dry."]
    await undo(party)
    assert "crusted white" in (await room(party, "2")).text


async def test_clearing_asks_first_and_can_be_undone(table):
    report = await load(table)
    await table.referee.press(report, "Clear the key")
    await table.referee.press(report, "Keep it")
    await table.referee.press(report, "Clear the key")
    assert "Stair" in (await room(table)).text
    await table.referee.press(report, "Clear it")
    assert "/ref key" in await table.referee.refused("ref room")
    await undo(table)
    assert "Stair" in (await room(table)).text


async def test_a_blow_rewrites_no_room(party):
    await load(party)
    await party.referee.press(await room(party, "2"), "Start fight")
    before = party.query("SELECT rowid, state FROM rooms")
    party.dice.load(20, 1)
    await party.ben.do("roll attack", weapon="Mace", target="Skeleton 1")
    assert party.query("SELECT rowid, state FROM rooms") == before
    assert "Brine" not in str(party.query("SELECT state FROM secrets"))


async def test_a_key_goes_with_an_export_marks_and_all(party):
    await load(party)
    await party.referee.fill(await party.referee.press(await room(party, "2"), "Note"), "Lid is off\nBell rung")
    before = (await room(party)).text
    file = (await party.referee.do("table export")).file
    tower = await party.new_channel("tower")
    await party.referee.do("table start", tower)
    await party.referee.do("table import", tower, file=file)
    assert (await party.referee.do("ref room", tower)).text == before


async def test_a_hand_over_keeps_both_rooms_of_one_number(party):
    await load(party)
    passed = await party.referee.do("table referee", user=party.ben.actor)
    assert "no key" in await party.ben.refused("ref room")
    await party.ben.do("ref key", file=("own.md", b"## 1. Gate\nRusted shut."))
    await party.referee.press(passed, "Hand over my secrets")
    assert await party.ben.suggestions("ref room", "room") == ["1. Gate", "1 (2). Stair", "2. Vats", "2a. Drain"]


async def test_a_former_referees_key_is_erased_with_their_data(party):
    await load(party)
    await party.referee.do("table referee", user=party.ben.actor)
    await party.referee.press(await party.referee.do("char forget"), "Erase my data")
    assert "third step" not in str(party.dump())
