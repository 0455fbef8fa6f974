"""Nothing is lost when two sets of secrets are put together."""

import pytest

from tests.commands.undoing import undo

BEAR = "Cave Bear: HD {}; AC 7"


async def write_list(referee, text, name="Crypt", where=None):
    await referee.fill(await referee.do("ref list", where, name=name), text)


async def drawn(referee, name, where=None):
    return (await referee.do("secret draw", where, list=name)).text


async def seat_the_admin(table):
    return await table.referee.do("table referee", user=table.admin.actor)


async def hand_over(table, seated):
    return await table.referee.press(seated, "Hand over my secrets")


@pytest.fixture
async def two_crypts(table):
    await write_list(table.referee, "xyzzy")
    seated = await seat_the_admin(table)
    await write_list(table.admin, "plugh")
    await hand_over(table, seated)
    return table


async def test_both_lists_of_one_name_are_kept_and_the_new_referee_is_told(two_crypts):
    assert "plugh" in await drawn(two_crypts.admin, "Crypt")
    assert "xyzzy" in await drawn(two_crypts.admin, "Crypt B")
    assert "The list Crypt is now Crypt B." in two_crypts.admin.dms[0].text


async def test_undoing_the_givers_list_does_not_remove_the_other(two_crypts):
    admin = two_crypts.admin
    for (key,) in two_crypts.query("SELECT key FROM journal WHERE kind = 'ListWritten' ORDER BY id LIMIT 1"):
        assert "cannot be undone" in (await admin.forge(f"undo:{key}:0")).text
    assert "plugh" in await drawn(admin, "Crypt")


async def test_undoing_a_removal_does_not_overwrite_a_list_that_was_handed_over(table):
    await write_list(table.referee, "xyzzy")
    seated = await seat_the_admin(table)
    await write_list(table.admin, "plugh")
    await write_list(table.admin, "")
    await hand_over(table, seated)
    assert "Something else has taken the place" in (await undo(table.admin)).text
    assert "xyzzy" in await drawn(table.admin, "Crypt")


async def test_two_lists_that_are_alike_become_one(table):
    await write_list(table.referee, "xyzzy")
    seated = await seat_the_admin(table)
    await write_list(table.admin, "xyzzy")
    await hand_over(table, seated)
    assert await table.admin.suggestions("secret draw", "list") == ["Crypt"]


async def test_both_monsters_of_one_name_can_be_fought(party):
    await party.referee.do("fight start", foes=BEAR.format(9))
    await party.referee.do("fight end")
    seated = await seat_the_admin(party)
    await party.admin.do("fight start", foes=BEAR.format(2))
    await party.admin.do("fight end")
    await hand_over(party, seated)
    assert "HD 2" in (await party.admin.do("secret monster", name="Cave Bear")).text
    assert "HD 9" in (await party.admin.do("fight start", foes="2 Cave Bear B")).text


async def test_an_import_keeps_the_list_that_was_made_ready_for_it(table):
    await write_list(table.referee, "xyzzy")
    file = (await table.referee.do("table export")).file
    tower = await table.new_channel("tower")
    await table.referee.do("table start", tower)
    await write_list(table.referee, "plugh", where=tower)
    assert "Crypt is now Crypt B" in (await table.referee.do("table import", tower, file=file)).text
    assert "xyzzy" in await drawn(table.referee, "Crypt", tower)
    assert "plugh" in await drawn(table.referee, "Crypt B", tower)


async def test_too_many_together_are_refused_without_telling_the_giver_of_what(table):
    await table.referee.do("secret timer", name="Tide", turns=5)
    seated = await seat_the_admin(table)
    for number in range(20):
        await table.admin.do("secret timer", name=f"Doom {number}", turns=5)
    before = table.dump()
    refusal = await hand_over(table, seated)
    assert "too many" in refusal.text
    assert "20" not in refusal.text
    assert table.dump() == before


async def test_a_foe_that_fell_meanwhile_has_no_hp_when_its_numbers_arrive(party):
    await party.referee.do("fight start", foes="Imp: HD 4; hp 10; AC 9")
    seated = await seat_the_admin(party)
    await party.admin.do("fight edit", foe="Imp", state="down")
    await hand_over(party, seated)
    assert "HP 0/10" in (await party.admin.do("fight show", foe="Imp")).text


async def test_both_secret_conditions_of_one_name_are_kept(party):
    await party.referee.do("secret condition", name="Rot", on="Pip", days=3)
    seated = await seat_the_admin(party)
    await party.admin.do("secret condition", name="Rot", on="Pip", days=9)
    await hand_over(party, seated)
    assert "Rot B" in (await party.admin.do("ref screen")).text
