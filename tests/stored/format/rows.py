"""Whether today's types read a stored database's rows as they were written, and undo can follow their paths."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import msgspec

from bot.journal.changes import shape_at
from bot.model.journal import Added, Effects
from bot.store import migrating
from tests.stored.format.snapshot import spelled_out


def faults_in(dump, columns):
    """One line for each value that is misread once the database in the SQL file `dump` has been migrated."""
    agree = _means_the_same if dump.name == "database-0001.sql" else _is_written_as
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "whitebox.db")
        with closing(sqlite3.connect(path)) as database:
            database.executescript(dump.read_text(encoding="utf-8"))
        migrating.migrate(path)
        with closing(sqlite3.connect(path)) as database:
            return [
                f"{column}, row {row}: {fault}"
                for column, hint in columns.items()
                for row, text in _values_of(database, column)
                for fault in _faults_of_value(text, hint, agree)
            ]


def _values_of(database, column):
    table, name = column.split(".")
    return database.execute(f"SELECT rowid, {name} FROM {table}").fetchall()


def _faults_of_value(text, hint, agree):
    try:
        value = msgspec.json.decode(text, type=hint)
    except msgspec.DecodeError as error:
        yield str(error)
        return
    if not agree(value, json.loads(text)):
        yield f"{text} is read as {value}"
    if isinstance(value, Effects):
        yield from _faults_of_effects(value, agree)


def _faults_of_effects(effects, agree):
    for path in (*effects.reads, *(change.path for change in effects.changes)):
        try:
            shape_at(path)
        except KeyError:
            yield f"{path} leads nowhere"
            return
    for change in effects.changes:
        yield from _faults_of_change(change, agree)


def _faults_of_change(change, agree):
    shape = shape_at(change.path)
    if isinstance(change, Added) and not (shape.is_count or shape.quantity):
        yield f"{change.path} is not a count"
    values = [change.thing] if isinstance(change, Added) else [change.before, change.after]
    for stored in values:
        if stored is None:
            continue
        try:
            value = shape.read(stored)
        except msgspec.ValidationError as error:
            yield f"{change.path}: {error}"
            continue
        if not agree(value, stored):
            yield f"{stored} at {change.path} is read as {value}"


def _is_written_as(value, stored):
    return _holds(json.loads(msgspec.json.encode(value)), stored)


def _means_the_same(value, stored):
    """The first revision's rows were all rewritten by a migration, which spells out defaults that the bot omits."""
    return _is_written_as(value, stored) or _holds(spelled_out(value), stored)


def _holds(new, old):
    """Whether everything in the JSON `old` is still in `new`, which may have more fields, in a dict or in a list."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and _holds(new[key], part) for key, part in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(new) >= len(old) and all(map(_holds, new, old))
    return new == old and isinstance(new, bool) == isinstance(old, bool)
