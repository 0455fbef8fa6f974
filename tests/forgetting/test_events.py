"""Every kind of event has a family and its wording, occurs in some tour, and is erased with the person it is about."""

import asyncio

import pytest

from bot.cards.describe import deed, describe, describe_secret
from bot.journal.erasure import Erasure
from bot.model.events import FAMILIES, Event, Public, Secret, kinds_of
from bot.store.contents import read_every_row
from tests.forgetting.tours import saved_in_all, toured
from tests.secrecy.steps import SUBJECTS

TABLES = ("journal", "tables", "characters", "secrets", "rooms", "outbox")


def without_a_family(kinds):
    return [kind.__name__ for kind in kinds if not issubclass(kind, FAMILIES)]


def test_every_kind_has_a_family_and_a_name_of_its_own():
    kinds = kinds_of(Event)
    assert without_a_family(kinds) == []
    assert len({kind.__name__ for kind in kinds}) == len(kinds)
    assert without_a_family([*kinds, Public]) == ["Public"]


def test_every_kind_occurs_in_a_tour_and_is_worded(empty_database):
    events = saved_in_all(empty_database).events
    assert sorted(kind.__name__ for kind in {*kinds_of(Event)} - {*map(type, events)}) == []
    for event in events:
        assert describe_secret(event).title if isinstance(event, Secret) else describe(event) and deed(event)


async def traces_after_forgetting(empty_database, subject):
    """Ana forgets, and then the referee, who has left the seat."""
    async with toured(empty_database, subject) as (table, saved):
        cast = [pc for state in saved.states for pc in state.table.characters.values() if pc.owner == table.ana.id]
        marks = {str(table.ana.id), str(table.referee.id), *(pc.id for pc in cast), *(pc.sheet.name for pc in cast)}
        marks -= {pc.sheet.name for state in saved.states for pc in state.table.characters.values() if pc not in cast}
        await table.admin.do("table referee", user=table.deputy.actor)
        for person in (table.ana, table.referee):
            await person.press(await person.do("char forget"), "Erase my data")
        await table.restart()
        read_every_row(table.settings.database)
        for command in ("table log", "party", "ref screen", "undo", "table export"):
            await table.deputy.do(command)
        rows = [str(row) for name in TABLES for row in table.query(f"SELECT * FROM {name}")]
        return [(mark, row) for row in rows for mark in marks if mark in row]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_nothing_of_a_person_is_left_after_any_tour(empty_database, subject):
    assert asyncio.run(traces_after_forgetting(empty_database, subject)) == []


def test_it_finds_an_event_that_erasure_passes_over(empty_database, monkeypatch):
    cleaned = Erasure._cleaned
    monkeypatch.setattr(
        Erasure,
        "_cleaned",
        lambda self, entry, **more: entry if "DayBegan" in repr(entry) else cleaned(self, entry, **more),
    )
    traces = asyncio.run(traces_after_forgetting(empty_database, "clock"))
    assert traces
    assert all("DayBegan" in row for _, row in traces)
