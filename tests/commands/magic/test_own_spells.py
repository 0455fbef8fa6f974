import pytest

from tests.commands.magic.test_casting_in_fights import IDOLS, fight, hp
from tests.commands.magic.test_spellbooks import book


@pytest.fixture
async def casters(table):
    """Ana plays Mira, a wizard of level 5, and Ben plays Pip, a fighter."""
    await table.ana.enter("Mira", "wizard", level=5, hp=50)
    await table.ben.enter("Pip", hp=50)
    return table


async def ready(table, effect, spell="Magic Missile"):
    added = await table.ana.do("spell add", spell=spell, level=1, effect=effect)
    await table.ana.do("spell prepare", spells=spell)
    return added


async def test_a_spell_does_the_damage_that_it_was_given(casters):
    added = await ready(casters, "d4 + 1 damage")
    assert added.text == "Mira adds Magic Missile to their book · 1st level · 1d4+1 damage · no test"
    assert await book(casters.ana, "Book") == ["Book 1st: Magic Missile (1d4+1 damage)"]
    card = await fight(casters, IDOLS)
    await casters.restart()
    casters.dice.load(3)
    await casters.ana.pick(await casters.ana.press(card, "Cast"), "Cast…", "Magic Missile → Idol 2")
    assert casters.public()[-1].text.splitlines() == [
        "Mira casts Magic Missile at Idol 2",
        "Damage 1d4 [3] +1 spell = 4",
        "Idol 2 takes 4.",
    ]
    assert await hp(casters, "Idol 1", "Idol 2") == [20, 16]


async def test_a_save_halves_it_where_the_effect_says_so(casters):
    await ready(casters, "9 damage, save for half", "Frost")
    await fight(casters, IDOLS, 20, 1)
    assert "Damage 9" in (await casters.ana.do("cast", spell="Frost", target="idols 1-2")).text
    assert await hp(casters, "Idol 1", "Idol 2", "Idol 3") == [16, 11, 20]


async def test_a_spell_heals(casters):
    await ready(casters, "heals 1d8", "Mend")
    await casters.ben.do("hp", change="-10")
    casters.dice.load(7)
    assert "Pip heals 7 · HP 47/50" in (await casters.ana.do("cast", spell="Mend", target="Pip")).text


async def test_adding_it_again_changes_what_is_already_prepared(casters):
    await casters.ana.do("spell add", spell="Magic Missile", level=1)
    await casters.ana.do("spell prepare", spells="Magic Missile")
    changed = await casters.ana.do("spell add", spell="magic missile", effect="7 damage")
    assert changed.text == "Mira changes Magic Missile · 7 damage"
    assert "already" in await casters.ana.refused("spell add", spell="Magic Missile", effect="7 damage")
    await casters.ana.do("spell add", spell="Magic Missile", level=1, effect="9 damage")
    await casters.ana.press(await casters.ana.do("undo"), "Undo")
    assert "Damage 7" in (await casters.ana.do("cast", spell="Magic Missile")).text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"spell": "Sleep", "effect": "1d6 damage"}, "only for a spell of the table's own"),
        ({"spell": "Zap", "effect": "1d6 damage"}, "give its level too"),
        ({"spell": "Zap", "level": 1, "effect": "1d6 damage per level"}, "Write it like"),
    ],
)
async def test_an_effect_that_cannot_be_kept_is_refused(casters, options, words):
    assert words in await casters.ana.refused("spell add", **options)


async def test_another_caster_and_a_scroll_have_the_effect_that_the_table_knows(casters):
    await ready(casters, "7 damage")
    await casters.ben.enter("Zed", "wizard")
    await casters.ben.do("gear add", item="Scroll of Magic Missile")
    await fight(casters, IDOLS)
    casters.dice.load(5, 5)
    await casters.ben.do("cast", spell="Scroll of Magic Missile", target="Idol 1")
    assert await hp(casters, "Idol 1") == [13]
    assert "7 damage" in (await casters.ben.do("spell add", spell="Magic Missile", level=1)).text


async def test_a_file_has_the_effect_in_words(casters):
    await ready(casters, "3d6 damage, save for half")
    name, content = (await casters.ana.do("char export")).file
    assert b'"3d6 damage, save for half"' in content
    await casters.ben.do("char import", file=(name, content.replace(b"Mira", b"Nara")))
    assert await book(casters.ben, "Book", character="Nara") == ["Book 1st: Magic Missile (3d6 damage, save for half)"]
    spoilt = content.replace(b"Mira", b"Lara").replace(b"save for half", b"or so")
    assert "effect" in await casters.ben.refused("char import", file=(name, spoilt))
