"""Taking back the recorded changes gives the earlier value, for any two lists of things."""

from unittest.mock import Mock

from hypothesis import example, given
from hypothesis import strategies as st
from msgspec import structs

from bot.journal.changes import changes_between, table_path, without_change
from bot.journal.recording import Recorder
from bot.model.journal import Effects, Replaced
from bot.model.table import Table, TableState
from rules.gear.gear import Item
from rules.gear.stash import Stash

TABLE = Table(id="table", guild=1, name="Crypt", referee=7)
NAMES = st.sampled_from(["rope", "torch", "sack"])
ITEMS = st.lists(st.builds(Item, name=NAMES, quantity=st.integers(1, 3), magic=st.booleans()), max_size=4)
CHARTS = st.dictionaries(NAMES, st.tuples(NAMES))


def state(items=(), **fields):
    return TableState(structs.replace(TABLE, stash=Stash(gear=tuple(items)), **fields))


@given(st.builds(state, ITEMS, charts=CHARTS), st.builds(state, ITEMS, charts=CHARTS))
@example(state([Item("rope")]), state([Item("rope", magic=True), Item("rope")]))
def test_taking_every_change_back_gives_what_there_was(before, after):
    reverted = after
    for change in reversed(changes_between(before, after)):
        reverted = without_change(reverted, change)
    assert reverted == before


def test_a_value_under_a_users_id_is_recorded_when_it_is_set_to_what_it_was():
    same = state(active={700: "mira"})
    path = table_path("active", "700")
    assert changes_between(same, same, overwritten=[path]) == (Replaced(path, "mira", "mira"),)


def test_what_an_action_read_and_changed_goes_with_one_entry_only():
    recorder = Recorder(Mock(), state())
    recorder.depends_on(table_path("clock"))
    recorder.overwrites(table_path("ended"))
    recorder.change(name="Tower")
    first = recorder.take_effects()
    assert first.reads == (table_path("clock"),)
    assert [change.path for change in first.changes] == [table_path("name"), table_path("ended")]
    assert recorder.take_effects() == Effects()
