"""Every row of the printed attribute tables, typed from the house rules."""

import pytest

from rules import Attribute, ModifierTable, RuleError, modifier
from rules.characters.ancestries import Ancestry
from rules.characters.attributes import carry_modifier, extra_languages, is_literate, leadership, roll_scores
from rules.characters.classes import CharacterClass
from rules.characters.creation import allowed_swaps, swapped
from tests.rules.making import scores, span
from tests.support.dice import ScriptedDice


@pytest.mark.parametrize(("printed", "bonus"), [("3", -2), ("4-8", -1), ("9-12", 0), ("13-17", 1), ("18", 2)])
def test_universal_attribute_modifiers(printed, bonus):
    assert {modifier(score) for score in span(printed)} == {bonus}


@pytest.mark.parametrize(("printed", "bonus"), [("3-6", -1), ("7-14", 0), ("15-18", 1)])
def test_the_whitebox_modifiers(printed, bonus):
    assert {modifier(score, ModifierTable.WHITEBOX) for score in span(printed)} == {bonus}


@pytest.mark.parametrize("score", [2, 19])
def test_a_score_off_the_table_is_refused(score):
    with pytest.raises(RuleError, match="3 to 18"):
        modifier(score)


@pytest.mark.parametrize(
    ("printed", "pounds"), [("3-5", -20), ("6-8", -10), ("9-12", 0), ("13-15", 10), ("16-17", 20), ("18", 30)]
)
def test_carry_modifier(printed, pounds):
    assert {carry_modifier(scores(strength=score)) for score in span(printed)} == {pounds}


@pytest.mark.parametrize(
    ("printed", "row"),
    [
        ("3-4", (1, +2, -2)),
        ("5-6", (2, +1, -2)),
        ("7-8", (3, +1, -1)),
        ("9-12", (4, 0, 0)),
        ("13-15", (5, -1, +1)),
        ("16-17", (6, -1, +2)),
        ("18", (7, -2, +2)),
    ],
)
def test_charisma(printed, row):
    found = [leadership(scores(charisma=score)) for score in span(printed)]
    assert {(one.special_hirelings, one.reaction, one.loyalty) for one in found} == {row}


@pytest.mark.parametrize(
    ("score", "literate", "languages"),
    [(3, False, 0), (8, False, 0), (9, True, 0), (10, True, 0), (11, True, 1), (18, True, 8)],
)
def test_literacy_and_languages(score, literate, languages):
    assert is_literate(scores(intelligence=score)) == literate
    assert extra_languages(scores(intelligence=score)) == languages


def test_scores_are_rolled_in_order():
    dice = ScriptedDice(*(face for face in range(1, 7) for _ in range(3)))
    assert roll_scores(dice) == scores(strength=3, intelligence=6, wisdom=9, dexterity=12, constitution=15, charisma=18)


def test_the_swap_in_the_house_rules_example():
    swap = (Attribute.STRENGTH, Attribute.WISDOM)
    after = swapped(scores(strength=6, wisdom=14), Ancestry.HUMAN, CharacterClass.FIGHTER, swap)
    assert after == scores(strength=14, wisdom=6)


def test_only_a_low_prime_swaps_and_only_upward():
    assert allowed_swaps(scores(strength=9, wisdom=18), Ancestry.HUMAN, CharacterClass.FIGHTER) == []
    rolled = scores(strength=8, intelligence=8, wisdom=3)
    assert [other.short for _, other in allowed_swaps(rolled, Ancestry.HUMAN, CharacterClass.FIGHTER)] == [
        "Dex",
        "Con",
        "Cha",
    ]
    assert {prime.short for prime, _ in allowed_swaps(rolled, Ancestry.ELF, CharacterClass.WIZARD)} == {"Str", "Int"}
    with pytest.raises(RuleError):
        swapped(rolled, Ancestry.HUMAN, CharacterClass.FIGHTER, (Attribute.INTELLIGENCE, Attribute.CHARISMA))
