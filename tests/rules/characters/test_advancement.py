import pytest

from rules import ModifierTable
from rules.characters.advancement import (
    gain_level,
    magic_of,
    obstacle_to_level,
    roll_hit_dice,
    xp_bonus,
    xp_for_next_level,
    xp_share,
)
from rules.characters.ancestries import Ancestry, level_cap
from rules.characters.classes import CharacterClass, level_of
from rules.house import HouseRules
from tests.rules.making import HOUSE, someone
from tests.support.dice import ScriptedDice

# XP / attack bonus / save / spells, for cleric | fighter | wizard.
LEVELS = """
0 / 0 / 15 /                | 0 / 0 / 14 /      | 0 / 0 / 15 / 1
1500 / 0 / 14 / 1           | 2000 / 1 / 13 /   | 2500 / 0 / 14 / 2
3000 / 0 / 13 / 2           | 4000 / 2 / 12 /   | 5000 / 0 / 13 / 3 1
6000 / 1 / 12 / 2 1         | 8000 / 2 / 11 /   | 10000 / 0 / 12 / 4 2
12000 / 1 / 11 / 2 2 1      | 16000 / 3 / 10 /  | 20000 / 1 / 11 / 4 2 1
24000 / 2 / 10 / 2 2 1 1    | 32000 / 4 / 9 /   | 40000 / 1 / 10 / 4 2 2
48000 / 2 / 9 / 2 2 2 1 1   | 64000 / 4 / 8 /   | 80000 / 2 / 9 / 4 3 2 1
96000 / 3 / 8 / 2 2 2 2 2   | 128000 / 5 / 7 /  | 160000 / 2 / 8 / 4 3 3 2
192000 / 4 / 7 / 3 3 3 2 2  | 256000 / 6 / 6 /  | 320000 / 3 / 7 / 4 3 3 2 1
384000 / 5 / 6 / 3 3 3 3 3  | 512000 / 6 / 5 /  | 640000 / 3 / 6 / 4 4 3 2 2
"""


@pytest.mark.parametrize(("level", "row"), list(enumerate(LEVELS.strip().splitlines(), start=1)))
def test_the_level_tables(level, row):
    for calling, cell in zip(("cleric", "fighter", "wizard"), row.split("|"), strict=True):
        found = level_of(CharacterClass(calling), level)
        assert [found.xp, found.attack_bonus, found.save, *found.spells] == [
            int(n) for n in cell.replace("/", " ").split()
        ]


@pytest.mark.parametrize(
    ("ancestry", "caps"), [("human", [10, 10, 10]), ("dwarf", [0, 6, 0]), ("elf", [0, 4, 8]), ("halfling", [0, 4, 0])]
)
def test_class_limits(ancestry, caps):
    assert [level_cap(Ancestry(ancestry), calling, HOUSE) for calling in CharacterClass] == caps
    assert {
        level_cap(Ancestry(ancestry), calling, HouseRules(ancestry_limits=False)) for calling in CharacterClass
    } == {10}


@pytest.mark.parametrize(
    ("calling", "high", "percent"),
    [
        ("fighter", [], 0),
        ("fighter", ["strength"], 5),
        ("fighter", ["intelligence", "dexterity", "constitution"], 0),
        ("wizard", ["intelligence", "wisdom"], 10),
        ("cleric", ["wisdom"], 10),
        ("cleric", ["wisdom", "charisma", "strength"], 15),
    ],
)
def test_xp_bonuses_add(calling, high, percent):
    assert xp_bonus(someone(calling, **dict.fromkeys(high, 13))) == percent


def test_an_award_is_split_then_given_its_bonus_then_rounded_down():
    assert xp_share(someone(), 1000, 3) == 333
    assert xp_share(someone("cleric", wisdom=13, charisma=13), 1000, 3) == 383


@pytest.mark.parametrize(
    ("calling", "constitution", "total"),
    [("cleric", 10, 7), ("fighter", 10, 9), ("wizard", 10, 5), ("cleric", 18, 11), ("cleric", 3, 7)],
)
def test_hit_dice(calling, constitution, total):
    assert roll_hit_dice(ScriptedDice(3, 4), someone(calling, level=2, constitution=constitution), HOUSE).total == total


@pytest.mark.parametrize(("faces", "max_hp"), [((1, 1), 5), ((6, 5), 11)])
def test_a_level_keeps_the_better_total(faces, max_hp):
    after, _ = gain_level(ScriptedDice(*faces), someone("cleric"), HOUSE)
    assert after.career.level == 2
    assert after.hp == after.max_hp == max_hp


def test_what_stands_in_the_way_of_a_level():
    assert "2,000 XP" in obstacle_to_level(someone(), HOUSE)
    assert "stops at level 4" in obstacle_to_level(someone(ancestry="halfling", level=4), HOUSE)
    assert xp_for_next_level(someone(ancestry="halfling", level=4), HOUSE) is None
    assert xp_for_next_level(someone(level=10), HOUSE) is None


def test_gifted_casters():
    cleric, wizard = magic_of(someone("cleric", wisdom=18), HOUSE), magic_of(someone("wizard", intelligence=13), HOUSE)
    assert cleric.per_day == (1,)
    assert not cleric.extra_known
    assert cleric.save_penalty == 2
    assert wizard.per_day == (1,)
    assert wizard.extra_known
    assert wizard.save_penalty == 1
    assert magic_of(someone("cleric", level=4, wisdom=13), HOUSE).per_day == (3, 1)
    assert magic_of(someone("wizard", intelligence=8, wisdom=18), HOUSE).save_penalty == 0
    assert magic_of(someone(wisdom=18), HOUSE) is None


def test_13_is_high_under_either_modifier_table():
    magic = magic_of(someone("cleric", wisdom=13), HouseRules(modifiers=ModifierTable.WHITEBOX))
    assert magic.per_day == (1,)
    assert magic.save_penalty == 0
