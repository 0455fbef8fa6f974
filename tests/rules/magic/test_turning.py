import pytest

from rules.fights.monsters import HitDice
from rules.magic.turning import Turned, needed, roll_turning, strongest, turned
from rules.rolls.dice import Term
from tests.support.dice import ScriptedDice

D, CANNOT = Turned.DESTROYED, Turned.UNMOVED


def test_the_printed_table():
    assert [needed(5, hit_dice) for hit_dice in range(10)] == [D, D, 4, 7, 10, 13, 15, 17, CANNOT, CANNOT]


def test_hit_dice_count_from_nought_to_ten():
    assert needed(1, HitDice(1, divisor=2).whole) == needed(1, HitDice(1, -1).whole) == 10
    assert needed(10, 25) == 13


@pytest.mark.parametrize(
    ("total", "hit_dice", "outcome"),
    [(12, 5, Turned.UNMOVED), (13, 5, Turned.FLEES), (-2, 1, Turned.DESTROYED), (23, 8, Turned.UNMOVED)],
)
def test_a_total_turns_those_whose_number_it_reaches(total, hit_dice, outcome):
    assert turned(total, 5, hit_dice) is outcome


def test_the_referees_modifier_counts():
    assert roll_turning(ScriptedDice(4, 4, 4), [Term("referee", 1)]).total == 13


def test_the_strongest_that_a_total_reaches():
    assert strongest(Turned.DESTROYED, 11, 5) == 1
    assert strongest(Turned.FLEES, 11, 5) == 4
    assert strongest(Turned.DESTROYED, 9, 1) is None
    assert strongest(Turned.FLEES, 9, 1) is None
