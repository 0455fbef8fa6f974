from tests.commands.gear.test_gear import more, undo


async def attack(person, **options):
    person.server.dice.load(10, 4)
    return await person.do("roll attack", **options)


def weapon_in(answer):
    return answer.text.splitlines()[0].removeprefix("Pip · ")


async def test_the_usual_weapon_is_one_that_is_carried(party):
    assert weapon_in(await attack(party.ben)) == "Unarmed"
    await party.ben.do("gear add", item="Mace")
    assert weapon_in(await attack(party.ben)) == "Mace"
    await party.ben.do("gear drop", item="Mace")
    assert weapon_in(await attack(party.ben)) == "Unarmed"
    await party.ben.do("gear add", item="Spear")
    assert weapon_in(await party.ben.press(await party.ben.do("sheet"), "Attack")) == "Spear"
    assert "[4] -3 unarmed = 1" in (await attack(party.ben, weapon="fists")).text


async def test_a_weapon_that_was_never_on_the_sheet_stays_the_usual_one(party):
    first = await attack(party.ben, weapon="mace")
    assert "Not on the sheet" in first.text
    assert weapon_in(await attack(party.ben)) == weapon_in(await party.ben.press(first, "Again")) == "Mace"


async def test_again_never_swaps_a_weapon_that_is_gone(party):
    await party.ben.do("gear add", item="Dagger")
    await party.ben.do("gear add", item="Silver dagger +2")
    thrown = await attack(party.ben, weapon="Dagger", thrown=True)
    await party.ben.do("gear drop", item="Dagger")
    again = await party.ben.press(thrown, "Again")
    assert again.private
    assert "no longer carries Dagger" in again.text


async def test_the_bonus_is_the_one_typed(party):
    await party.ben.do("gear add", item="Sword +1")
    assert "d20 [10] -1 bonus = 9" in (await attack(party.ben, weapon="Sword -1")).text


async def test_shots_use_up_missiles_and_go_on_without_them(party):
    await party.ben.do("gear add", item="long bow, 2 arrows")
    assert "Arrows: 1 left" in (await attack(party.ben)).text
    await undo(party.referee)
    assert "Arrows ×2" in (await more(party.ben)).text
    await attack(party.ben)
    assert "that was the last" in (await attack(party.ben)).text
    empty = await attack(party.ben)
    assert not empty.private
    assert "No arrows" in empty.text


async def test_magic_arrows_add_to_the_bow_and_a_ring_is_no_weapon(party):
    await party.ben.do("gear add", item="long bow, 5 arrows, 5 arrows +1")
    await party.ben.do("gear add", item="Ring of protection +1")
    offered = await party.ben.suggestions("roll attack", "weapon")
    assert offered[:3] == ["Long bow", "Long bow with Arrows +1", "Unarmed"]
    assert "missile" not in (await attack(party.ben)).text
    for weapon in (offered[1], "arrows +1", None):
        assert (await attack(party.ben, **{"weapon": weapon} if weapon else {})).text.count("+1 missile") == 2
    assert "Arrows ×4 · Arrows +1 ×2" in (await more(party.ben)).text
    assert "for wearing" in await party.ben.refused("roll attack", weapon="Ring of protection +1")
