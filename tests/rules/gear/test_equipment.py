import pytest

from rules import RuleError
from rules.gear.equipment import CATALOGUE, Armor, Use, Weapon, find_ware
from rules.gear.gear import add_item, make_item, toggle_worn
from rules.gear.movement import Paces, load, movement_rate, paces
from tests.rules.making import someone

# Name: damage beside the d6, lb, gp, use.
WEAPONS = """
Battle axe: +1 15 7 melee two | Polearm: +1 15 7 melee two | Two-handed sword: +1 15 15 melee two
Long sword: 0 10 10 melee | Short sword: -1 5 8 melee | Club: 0 10 0 melee blunt | Flail: 0 15 8 melee blunt
Morning star: 0 15 6 melee blunt | Mace: 0 10 5 melee blunt | Warhammer: 0 10 5 melee blunt
Staff: 0 10 1 melee blunt two | Dagger: -1 2 3 melee_or_thrown | Hand axe: 0 5 3 melee_or_thrown
Spear: 0 10 2 melee_or_thrown | Long bow: 0 5 40 missile | Short bow: -1 5 25 missile | Sling: 0 1 2 missile
Heavy crossbow: +1 5 25 crossbow | Light crossbow: -1 5 15 crossbow
"""
ORDINARY = """
backpack 5 | bedroll 2 | crowbar 5 | flint and steel 5 | grappling hook 5 | hammer 2 | wooden holy symbol 2
silver holy symbol 25 | holy water 25 | lantern 10 | steel mirror 5 | pint of oil 2 | 10-ft pole 1 | trail rations 1
rope 1 | small sack 1 | large sack 2 | blank spellbook 100 | iron spikes 1 | torches 1 | waterskin 1 | arrows 5
bolts 5 | sling stones 1
"""


def cells(table):
    return [cell.strip() for line in table.strip().splitlines() for cell in line.split("|")]


@pytest.mark.parametrize("cell", cells(WEAPONS))
def test_weapons(cell):
    name, figures = cell.split(":")
    damage, pounds, gp, use, *marks = figures.split()
    expected = {"damage": int(damage), "use": Use[use.upper()], "blunt": "blunt" in marks, "two_hands": "two" in marks}
    assert find_ware(name) == Weapon(name, int(gp), int(pounds), **expected)


@pytest.mark.parametrize(
    ("name", "bonus", "pounds", "gp"),
    [("Leather", 2, 25, 15), ("Chain mail", 4, 50, 30), ("Plate mail", 6, 75, 50), ("Shield", 1, 10, 10)],
)
def test_armor(name, bonus, pounds, gp):
    assert find_ware(name) == Armor(name, gp, pounds, bonus=bonus, shield=name == "Shield")


def test_ordinary_gear():
    prices = dict(cell.rsplit(" ", 1) for cell in cells(ORDINARY))
    assert {name: str(find_ware(name).gp) for name in prices} == prices
    bundles = {ware.name: ware.bundle for ware in CATALOGUE if ware.bundle > 1}
    assert bundles == {"Iron spikes": 12, "Torches": 6, "Arrows": 20, "Bolts": 30, "Sling stones": 20}
    assert len(CATALOGUE) == len(prices) + len(cells(WEAPONS)) + 4


@pytest.mark.parametrize(
    ("typed", "name", "kind", "bonus"),
    [
        ("LONGSWORDS", "Long sword", "Long sword", 0),
        ("leather armour", "Leather", "Leather", 0),
        ("+1 dagger", "Dagger +1", "Dagger", 1),
        ("Silver dagger", "Silver dagger", "Dagger", 0),
        ("Mace of the Dawn", "Mace of the Dawn", "Mace", 0),
        ("Elven chain mail +2", "Elven chain mail +2", "Chain mail", 2),
        ("Wooden shield", "Wooden shield", "Shield", 0),
        ("Boot leather", "Boot leather", None, 0),
        ("Dagger+1", "Dagger +1", "Dagger", 1),
        ("Bow +1", "Bow +1", "Long bow", 1),
        ("Sword +1, +3 vs dragons", "Sword +1, +3 vs dragons", "Long sword", 1),
        ("Key B-2", "Key B-2", None, 0),
        ("Club sandwich", "Club sandwich", None, 0),
        ("Ring -1", "Ring -1", None, -1),
    ],
)
def test_typed_names_find_their_rules(typed, name, kind, bonus):
    item = make_item(typed)
    assert item.name == name
    assert item.kind == kind
    assert item.bonus == bonus


def test_one_armor_and_one_shield_are_worn():
    gear = ()
    for name in ("Leather", "Plate mail", "Shield", "Shield", "Mace"):
        gear = add_item(gear, make_item(name))
    assert [(item.quantity, item.worn) for item in gear] == [(1, True), (1, False), (2, True), (1, False)]
    assert [item.worn for item in toggle_worn(gear, gear[1])] == [False, True, True, False]
    with pytest.raises(RuleError):
        toggle_worn(gear, gear[3])


@pytest.mark.parametrize(
    ("pounds", "tall", "small"),
    [(75, 12, 9), (75.1, 9, 6), (100, 9, 6), (101, 6, 3), (150, 6, 3), (151, 3, 3), (300, 3, 3), (301, 0, 0)],
)
def test_movement_by_load(pounds, tall, small):
    for strength, carry in ((10, 0), (3, -20), (18, 30)):
        gear = [make_item("Idol", pounds=pounds + carry - 10)]
        rates = [
            movement_rate(someone(ancestry=one, gear=gear, strength=strength))
            for one in ("human", "elf", "dwarf", "halfling")
        ]
        assert rates == [tall, tall, small, small]


def test_load_counts_coins_arms_and_typed_weights_but_not_ordinary_gear():
    gear = [make_item("Leather"), make_item("Dagger", 3), make_item("Torches", 60), make_item("Gem", 2, 0.25)]
    assert load(someone(gear=gear, copper=10_023)) == 10 + 25 + 6 + 0.5 + 10.5


def test_the_paces_in_the_references_example():
    assert paces(12) == Paces(careful=60, normal=120, running=240, combat=40)
