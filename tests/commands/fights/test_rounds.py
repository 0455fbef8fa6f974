"""Who has attacked in a round, and who is within reach."""

import re

from tests.commands.fights.test_fights import IDOL, card, start, strike, undo


async def volley(party):
    """The foes that the card's button attacks with."""
    party.secret_dice.load(*[1] * 10)
    before = len(party.public())
    await party.referee.press(card(party), "Foes attack")
    posted = "\n".join(message.text for message in party.public()[before:])
    return re.findall(r"^(.+) misses", posted, re.MULTILINE)


async def rank(party, *names):
    shown = await party.referee.do("party")
    await party.referee.pick(shown, "Back rank…", *names)
    return shown


async def test_the_button_leaves_out_those_who_have_attacked(party):
    await start(party, "ogre, 2 kobolds")
    party.secret_dice.load(1, 1)
    await party.referee.do("fight attack", foes="ogre, kobold 1", target="Mira")
    assert "Ogre ✓" in card(party).text
    assert "Kobolds ✓" not in card(party).text
    await party.restart()
    assert await volley(party) == ["Kobold 2"]
    assert await volley(party) == []
    await party.referee.do("fight add", foes="orc")
    assert await volley(party) == ["Orc"]
    await party.referee.do("fight round")
    assert await volley(party) == ["Ogre", "Kobold 1", "Kobold 2", "Orc"]


async def test_the_command_attacks_with_all_and_an_undone_volley_does_not_count(party):
    await start(party, "2 kobolds")
    await volley(party)
    await undo(party)
    assert await volley(party) == ["Kobold 1", "Kobold 2"]
    party.secret_dice.load(1, 1)
    assert (await party.referee.do("fight attack")).followups[0].text.count("misses") == 2


async def test_a_second_attack_in_a_round_says_so(party):
    await start(party, IDOL)
    first = await strike(party, 1)
    assert "attack this round" not in first.text
    party.dice.load(1)
    assert "Pip · Mace · second attack this round" in (await party.ben.press(first, "Again")).text
    assert "third attack" in (await strike(party, 1)).text
    await party.referee.do("fight round")
    assert "attack this round" not in (await strike(party, 1)).text
    await undo(party)
    assert "attack this round" not in (await strike(party, 1)).text


async def test_a_spell_is_no_first_attack(party):
    await start(party, IDOL)
    await party.referee.do("cast", spell="Detect Magic", character="Mira")
    assert "Mira ✓" in card(party).text
    assert "attack this round" not in (await party.ana.do("roll attack", weapon="Dagger")).text


async def test_a_second_tap_on_again_makes_no_second_attack(party):
    first = await strike(party)
    await party.ben.press(first, "Again")
    before = party.dump()
    assert (await party.ben.press(first, "Again")).private
    assert party.dump() == before


async def test_the_back_rank_starts_every_fight_out_of_reach(party):
    await party.ana.do("char hire", name="Tam", basic=True)
    shown = await rank(party, "Mira", "Tam")
    assert shown.text.count("back rank") == 2
    assert [one["label"] for one in shown.menu("Back rank…")["options"]] == ["Back rank: Mira", "Back rank: Tam", "Pip"]
    await party.restart()
    for _ in range(2):
        view = await start(party, "6 kobolds")
        assert card(party).text.count("out of reach") == 2
        await volley(party)
        assert party.public()[-1].text.count("misses Pip") == 6
        await party.referee.pick(view, "Out of reach…")
        assert "out of reach" not in card(party).text
        await party.referee.do("fight end")


async def test_changing_rank_in_a_fight_moves_only_those_who_change(party):
    view = await start(party, IDOL)
    await party.referee.pick(view, "Out of reach…", "Pip")
    await rank(party, "Mira")
    assert card(party).text.count("out of reach") == 2
    assert "Out of reach…" in await party.referee.refused("fight attack")
    await undo(party)
    assert card(party).text.count("out of reach") == 1
    assert "back rank" not in (await party.ana.do("party")).text


async def test_only_the_referee_has_the_menu(party):
    assert "Back rank…" not in [control.get("placeholder") for control in (await party.ana.do("party")).controls]
    assert "Only this table's referee" in (await party.ana.forge("backrank:0", ["anyone"])).text


async def test_a_large_party_is_ranked_by_the_section(party):
    for number in range(1, 27):
        await party.ben.do("char hire", name=f"Guard {number}", basic=True)
    shown = await rank(party, "Guard 24 to Guard 26")
    await party.referee.pick(shown, "Back rank: Guard 24 to Guard 26…", "Guard 25")
    view = await start(party, IDOL)
    await party.referee.pick(view, "Out of reach…", "Mira to Guard 23")
    await party.referee.pick(view, "Out of reach: Mira to Guard 23…", "Mira")
    assert "Out of the foes' reach: Mira, Guard 25" in (await party.ana.do("table log")).text
