from dataclasses import replace

import pytest

from rules.characters.classes import Hazard
from rules.fights.combat import (
    Hereditary,
    armor_class,
    class_objection,
    damage_taken,
    other_scale,
    places,
    roll_attack,
    roll_initiative,
    roll_save,
)
from rules.gear.gear import make_item
from rules.rolls.dice import Term
from tests.rules.making import HOUSE, someone
from tests.support.dice import ScriptedDice


@pytest.mark.parametrize(
    ("character", "weapon", "how", "to_hit", "damage"),
    [
        (someone(strength=18), "Long sword", {}, 2, 2),
        (someone("cleric", strength=18), "Mace", {}, 0, 0),
        (someone("wizard", strength=3), "Staff", {}, -2, -2),
        (someone(strength=8, dexterity=18), "Mace", {}, -1, -1),
        (someone(strength=18), "Sling", {}, 0, 2),
        (someone(strength=13), "Long bow", {}, 0, 1),
        (someone(strength=18), "Heavy crossbow", {}, 0, 1),
        (someone(strength=3, dexterity=8), "Sling", {}, -1, 0),
        (someone(strength=13, dexterity=18), "Spear", {"thrown": True}, 2, 1),
        (someone("wizard", strength=18), "Dagger", {"thrown": True}, 0, -1),
        (someone(ancestry="halfling"), "Sling", {}, 2, 0),
        (someone(ancestry="halfling"), "Hand axe", {"thrown": True}, 2, 0),
        (someone(ancestry="halfling"), "Hand axe", {}, 0, 0),
        (someone(ancestry="elf"), "Mace", {"hereditary": Hereditary.HIT}, 1, 0),
        (someone(ancestry="elf"), "Mace", {"hereditary": Hereditary.DAMAGE}, 0, 1),
        (someone("wizard", "elf", strength=18), "Staff", {}, 0, 0),
        (someone(), "Mace", {"hereditary": Hereditary.HIT}, 0, 0),
        (someone(level=5), "Mace +2", {"terms": [Term("referee", -1)]}, 4, 2),
    ],
)
def test_attack_bonuses(character, weapon, how, to_hit, damage):
    attack = roll_attack(ScriptedDice(10, 4), character, make_item(weapon), HOUSE, **how)
    assert attack.to_hit.total - 10 == to_hit
    assert attack.damage - 4 == damage


def test_an_attack_names_the_best_ac_and_does_at_least_1():
    attack = roll_attack(ScriptedDice(18, 1), someone(strength=3), make_item("Dagger"), HOUSE)
    assert attack.best_ac == 3
    assert attack.damage == 1


@pytest.mark.parametrize(
    ("character", "against", "magic", "bonus"),
    [
        (someone(ancestry="dwarf", wisdom=13), "mental", True, 5),
        (someone(wisdom=3), "mental", False, -2),
        (someone(dexterity=18), "dodge", False, 2),
        (someone(dexterity=8), "dodge", True, -1),
        (someone(constitution=13), "system shock", False, 1),
        (someone(constitution=8), "system shock", False, -1),
        (someone(constitution=18), "poison", False, 2),
        (someone(), "death", False, 2),
        (someone(), "paralysis", False, 0),
        (someone("cleric"), "poison", False, 2),
        (someone("cleric"), "paralysis", False, 2),
        (someone("cleric"), "death", True, 0),
        (someone("wizard"), "other", True, 2),
        (someone("wizard"), "poison", False, 0),
        (someone(ancestry="halfling"), "death", True, 6),
        (someone(ancestry="halfling"), "other", False, 0),
        (someone(ancestry="elf"), "other", True, 0),
    ],
)
def test_save_bonuses_add(character, against, magic, bonus):
    assert roll_save(ScriptedDice(10), character, HOUSE, Hazard(against), magic=magic).roll.total == 10 + bonus


def test_a_save_succeeds_on_its_number():
    assert [roll_save(ScriptedDice(face), someone(), HOUSE, Hazard.OTHER).succeeds for face in (13, 14)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("worn", "dexterity", "descending", "ascending"),
    [
        ([], 10, 9, 10),
        ([], 3, 11, 8),
        ([], 18, 7, 12),
        (["Plate mail", "Shield"], 13, 1, 18),
        (["Chain mail +1", "Ring +1"], 8, 4, 15),
    ],
)
def test_armor_class(worn, dexterity, descending, ascending):
    gear = [make_item("Leather"), *(replace(make_item(name), worn=True) for name in worn)]
    found = armor_class(someone(gear=gear, dexterity=dexterity), HOUSE)
    assert found == descending
    assert other_scale(found) == ascending


@pytest.mark.parametrize(
    ("ancestry", "taken"), [("dwarf", [0, 1, 2]), ("halfling", [0, 1, 2]), ("elf", [0, 1, 5]), ("human", [0, 1, 5])]
)
def test_damage_from_giants(ancestry, taken):
    assert [damage_taken(someone(ancestry=ancestry), damage, from_giant=True) for damage in (0, 1, 5)] == taken
    assert damage_taken(someone(ancestry=ancestry), 5, from_giant=False) == 5


def test_the_higher_score_breaks_a_tie_and_equal_scores_act_together():
    dice = ScriptedDice(3, 4, 3, 4, 3, 4, 3, 3, 6, 6)
    assert places([roll_initiative(dice, dexterity, HOUSE) for dexterity in (9, 12, 9, 13, 3)]) == [4, 3, 4, 2, 1]


@pytest.mark.parametrize(
    ("character", "item", "allowed"),
    [
        (someone("cleric"), make_item("Mace"), True),
        (someone("cleric"), make_item("Plate mail"), True),
        (someone("cleric"), make_item("Long sword"), False),
        (someone("cleric"), make_item("Sling"), False),
        (someone("wizard"), make_item("Dagger"), True),
        (someone("wizard"), make_item("Club"), False),
        (someone("wizard"), make_item("Leather", magic=True), False),
        (someone("wizard", "elf"), make_item("Leather"), False),
        (someone("wizard", "elf"), make_item("Leather", magic=True), True),
        (someone("fighter", "elf"), make_item("Plate mail"), True),
    ],
)
def test_class_limits_on_gear(character, item, allowed):
    assert (class_objection(character, item) is None) == allowed
