"""Playing a key, room by room."""

import pytest

from tests.commands.adventure.keys import load, room, undo


@pytest.fixture
async def keyed(party):
    await load(party)
    return party


def options_of(card, placeholder):
    return [option["label"] for option in card.menu(placeholder)["options"]]


def heard(table):
    return "\n".join(message.text for message in table.public())


async def test_a_room_is_one_tap_from_the_screen_and_the_next_one_tap_from_its_exits(keyed):
    stair = await keyed.referee.press(await keyed.referee.do("ref screen"), "Room")
    assert stair.private
    assert stair.text.splitlines() == [
        "1. Stair",
        "> Brine drips down the steps.",
        "The third step is loose.",
        "Exits: 2",
    ]
    vats = await keyed.referee.pick(stair, "Exits…", "2. Vats")
    assert options_of(vats, "Exits…") == ["1. Stair · visited", "2a. Drain"]
    await keyed.restart()
    assert (await room(keyed)).text.startswith("2. Vats · visited")


async def test_a_table_with_no_key_has_no_room_button(party):
    assert "Room" not in (await party.referee.do("ref screen")).buttons


async def test_a_room_with_no_exits_written_offers_those_near_it(keyed):
    assert options_of(await room(keyed, "drain"), "Go to…") == ["1. Stair", "2. Vats"]


async def test_a_word_of_two_titles_is_asked_about(keyed):
    asked = await room(keyed, "ai")
    assert (await keyed.referee.pick(asked, "Room…", "Drain")).text.startswith("2a. Drain")
    assert "No room of your key" in await keyed.referee.refused("ref room", room="7")


async def test_only_the_boxed_text_is_read_aloud_and_only_once(keyed):
    stair = await room(keyed, "1")
    read = await keyed.referee.press(stair, "Read aloud")
    assert not read.private
    assert read.text == "> Brine drips down the steps."
    assert "already" in (await keyed.referee.press(stair, "Read aloud")).text
    assert not (await keyed.referee.press(await room(keyed), "Read aloud")).private


async def test_numbers_in_a_box_are_not_read_aloud(party):
    await load(party, "## 1. Pit\n> It is dark.\n\nBelow:\n\n> Eel: AC 7, HD 2")
    assert (await party.referee.press(await room(party), "Read aloud")).text == "> It is dark."


async def test_boxed_text_stays_text(party):
    await load(party, "## 1. Pit\n> @everyone <#1> ||x|| /sheet")
    read = await party.referee.press(await room(party), "Read aloud")
    assert read.markdown.count("\\|") == 4
    assert "@everyone" not in read.markdown
    assert "</sheet" not in read.markdown


async def test_a_room_remembers_who_is_left_and_their_wounds(party):
    await load(party, "## 1. Den\nFoes: 3 Trolls: AC 4; HD 6; hp 30, 20, 25")
    den = await room(party)
    await party.referee.press(den, "Start fight")
    assert "in the fight already" in (await party.referee.press(den, "Start fight")).text
    await party.referee.do("fight edit", foe="Troll 1", state="down")
    await party.referee.do("fight edit", foe="Troll 3", hp="-11")
    den = await party.referee.press(await party.referee.do("fight end"), "Room")
    assert "Left of its foes: 2 Trolls" in den.text

    await party.referee.press(den, "Start fight")
    assert "HP 14/14" in (await party.referee.do("fight show", foe="Troll 2")).text
    await party.referee.do("fight edit", foe="trolls", state="fled")
    await party.referee.do("fight end")
    den = await room(party)
    assert "No foes are left" in den.text
    assert "Start fight" not in den.buttons


async def test_two_rooms_in_one_fight_each_keep_their_own(keyed):
    await keyed.referee.press(await room(keyed, "2"), "Start fight")
    await keyed.referee.press(await room(keyed, "2a"), "Start fight")
    await keyed.referee.do("fight edit", foe="skeletons", state="down")
    await keyed.referee.do("fight end")
    assert "No foes are left" in (await room(keyed, "2")).text
    assert "Left of its foes: Salt Crab" in (await room(keyed, "2a")).text


async def test_undo_gives_a_room_back_its_foes_and_its_treasure(keyed):
    vats = await room(keyed, "2")
    for label in ("Start fight", "Give treasure"):
        await keyed.referee.press(vats, label)
        assert label not in (await room(keyed)).buttons
        await undo(keyed)
        assert label in (await room(keyed)).buttons


async def test_a_stat_line_gives_its_numbers_to_those_on_the_foes_line(party):
    await load(party, "## 1. Drain\nFoes: 2 salt crabs\nThey click.\nSalt Crab: HD 3; AC 3[16]; Atk claw (1d4)")
    await party.referee.press(await room(party), "Start fight")
    assert "AC 3 [16]" in (await party.referee.do("fight show", foe="Salt Crab 2")).text


async def test_foes_that_are_not_plain_stop_at_the_preview(party):
    await load(party, "## 1. Larder\nFoes: 2 kobolds raiding the shelves")
    preview = await party.referee.press(await room(party), "Start fight")
    assert "Kobold" not in heard(party)
    await party.referee.press(preview, "Use it")
    assert "Kobolds" in heard(party)
    assert "raiding" not in heard(party)
    assert "in the fight" in (await room(party)).text


async def test_a_room_with_no_foes_written_asks_who(keyed):
    await keyed.referee.fill(await keyed.referee.press(await room(keyed, "1"), "Start fight"), "ogre")
    assert "in the fight" in (await room(keyed)).text


async def test_treasure_is_given_once_however_often_it_is_tapped(keyed):
    vats = await room(keyed, "2")
    await keyed.at_once(*[(keyed.referee, vats, "Give treasure")] * 2)
    assert "given already" in (await keyed.referee.press(vats, "Give treasure")).text
    assert "300 gp" in (await keyed.ana.do("party")).text
    assert "healing" not in heard(keyed)


async def test_with_no_line_of_treasure_the_form_opens_on_what_the_prose_says(keyed):
    form = await keyed.referee.press(await room(keyed, "2a"), "Give treasure")
    assert "Under the grate lie 40 sp." in str(form.form)
    assert "smells" not in str(form.form)
    await keyed.referee.fill(form, "40 sp")
    assert "Treasure given" in (await room(keyed)).text


async def test_a_second_hoard_is_given_from_the_same_room(party):
    await load(party, "## 1. Den\nTreasure: 30 gp\nA loose stone hides 500 sp.")
    await party.referee.press(await room(party), "Give treasure")
    assert "500" not in heard(party)
    form = await party.referee.press(await room(party), "More treasure")
    assert "A loose stone hides 500 sp." in str(form.form)
    assert "Room" in (await party.referee.fill(form, "500 sp")).buttons
    assert "500 sp" in heard(party)


@pytest.mark.parametrize("button", ["Give treasure", "More treasure"])
async def test_magic_in_a_rooms_prose_stops_at_the_preview_though_it_is_plain(party, button):
    sentence = "In the chest are 9 gp and a Potion of Flying."
    assert "Treasure will need a look" in (await load(party, f"## 1. Den\n{sentence}")).text
    if button == "More treasure":
        await party.referee.fill(await party.referee.press(await room(party), "Give treasure"), "2 sp")
    preview = await party.referee.fill(await party.referee.press(await room(party), button), sentence)
    assert "9 gp" not in heard(party)
    await party.referee.press(preview, "Hide the magic")
    await party.referee.press(preview, "Use it")
    assert "9 gp" in heard(party)
    assert "Flying" not in heard(party)


async def test_a_turn_passes_on_the_rooms_card_and_the_channel_hears_nothing(keyed):
    await keyed.referee.do("ref timer", name="Torch")
    stair = await room(keyed, "1")
    before = heard(keyed)
    await keyed.referee.press(stair, "+1 turn")
    assert stair.text.startswith("1. Stair")
    assert "Day 1 · turn 1 · Torch" in stair.text
    assert heard(keyed) == before


async def test_a_turn_that_brings_a_wandering_monster_opens_the_screen_once(keyed):
    await keyed.referee.do("table settings", wandering_checks="on")
    await keyed.referee.do("ref turn", count=5)
    stair = await room(keyed, "1")
    keyed.secret_dice.load(1)
    screen = await keyed.referee.press(stair, "+1 turn")
    assert "wandering" in screen.text.lower()
    assert "Room" in screen.buttons
    assert (await keyed.referee.press(stair, "+1 turn")).text.startswith("1. Stair")


async def test_the_way_back_leads_to_a_passage_with_no_number_too(party):
    await load(party, "1. STAIR: Wet.\nB. ORC LAIR\nFoes: 2 orcs\n2. VATS: Full.")
    lair = await party.referee.pick(await room(party, "1"), "Go to…", "ORC LAIR")
    await party.referee.press(lair, "Start fight")
    assert "Left of its foes: 2 Orcs" in (await party.referee.press(await party.referee.do("fight end"), "Room")).text


async def test_boxes_for_hit_points_take_no_lines(party):
    await load(party, "## 1. Den\n3 Orcs: AC 14, HD 1\nHP 4 ☐☐☐☐ 2 ☐☐\n3 ☐☐☐")
    assert (await room(party)).markdown.splitlines()[1:] == ["**3 Orcs:** AC 14, HD 1 HP 4 2 3"]


async def test_a_long_room_is_shown_whole_by_the_page_and_edited_whole(party):
    lines = [f"Line {number} of the *frieze* shows a {'very ' * 12}long snake." for number in range(74)]
    await load(party, "## 1. Hall\n" + "\n".join(lines))
    hall = await room(party)
    seen = []
    for _ in range(5):
        assert not hall.stored.embeds
        seen += hall.text.splitlines()[1:]
        await party.referee.press(hall, "Next page")
    assert seen == [line.replace("*", "") for line in lines]

    form = await party.referee.press(hall, "Edit")
    title, *parts = (field["component"]["value"] for field in form.form["components"])
    await party.referee.fill(form, "Gallery", *parts)
    assert title == "Hall"
    assert "\\n".join(lines) in party.query("SELECT state FROM rooms")[0][0]


async def test_an_edit_makes_a_room_ready_and_an_empty_one_removes_it(keyed):
    drain = await room(keyed, "2a")
    await keyed.referee.fill(await keyed.referee.press(drain, "Edit"), "Drain", "## 2a. Drain\nTreasure: 40 sp")
    assert drain.text.splitlines() == ["2a. Drain · visited", "Treasure: 40 sp"]
    await keyed.referee.fill(await keyed.referee.press(drain, "Edit"), "", "")
    assert await keyed.referee.suggestions("ref room", "room") == ["1. Stair", "2. Vats"]


async def test_a_player_is_offered_no_room(keyed):
    assert await keyed.ana.suggestions("ref room", "room") == []
