from hypothesis import given
from hypothesis import strategies as st

from rules.exploring.conditions import Affects, Influence, terms_for
from rules.magic.spell_effects import influences_of
from rules.rolls.dice import Term


def test_everything_is_a_creatures_own_rolls_and_not_those_made_against_it():
    rot = [Influence("Rot", -2)]
    for roll in (Affects.ATTACKS, Affects.SAVES, Affects.TESTS):
        assert terms_for(roll, rot) == (Term("Rot", -2),)
    assert terms_for(Affects.ATTACKERS, rot) == ()


def test_the_two_protections_count_once():
    both = [*influences_of("Protection from Chaos"), *influences_of("Protection from Chaos 10-ft Radius")]
    assert terms_for(Affects.SAVES, both) == (Term("Protection", +1),)
    assert terms_for(Affects.ATTACKERS, both) == (Term("Protection", -1),)
    assert terms_for(Affects.TESTS, both) == ()


@given(st.lists(st.tuples(st.integers(-20, 20), st.sampled_from(Affects)), max_size=10))
def test_conditions_of_different_names_add_up(drawn):
    influences = [Influence(f"Ague {n}", modifier, affects) for n, (modifier, affects) in enumerate(drawn)]
    on_saves = [modifier for modifier, affects in drawn if affects in (Affects.SAVES, Affects.EVERYTHING)]
    assert sum(term.value for term in terms_for(Affects.SAVES, influences)) == sum(on_saves)
