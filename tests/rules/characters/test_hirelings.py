import pytest

from rules.characters.character import Hireling
from rules.characters.hirelings import is_rank_and_file, wage_due


@pytest.mark.parametrize(
    ("day", "weeks_paid", "gp"), [(3, 0, 5), (9, 0, 5), (10, 0, 10), (10, 1, 5), (9, 2, 0), (1, 0, 0)]
)
def test_a_wage_is_due_for_each_week_begun(day, weeks_paid, gp):
    assert wage_due(Hireling("Hob", wage=5, hired_on=3, weeks_paid=weeks_paid), day).gp == gp


@pytest.mark.parametrize("name", ["Soldier", "10 guards", "Man-at-Arms", "Hob the torchbearer", "Spearmen"])
def test_those_with_no_class_are_rank_and_file(name):
    assert is_rank_and_file(name)


@pytest.mark.parametrize("name", ["Hob", "Beauregard", "Guardian", "Ogre"])
def test_others_are_not(name):
    assert not is_rank_and_file(name)
