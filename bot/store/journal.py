"""Reading the journal, and the writes that add to it. Every page is found by index, however long it grows."""

from collections.abc import Collection
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Select, Text, bindparam, cast, or_, select

from bot.model.journal import Entry
from bot.model.secrets import Ruling
from bot.store.database import Database, Write
from bot.store.schema import journal

_column = journal.c
_ONE = _column.key == bindparam("which")
_ADD, _ERASE = journal.insert(), journal.delete().where(_ONE)
# Rows that share a statement must set the same columns, so each kind of update has its own.
_UNDO, _MARK, _REWRITE = (journal.update().where(_ONE) for _ in range(3))
_HAND_OVER = journal.update().where(_column.table_id == bindparam("table"), _column.keeper == bindparam("old"))
_FIND = select(journal).where(_ONE)
_ABOUT = select(journal).where(_column.about.in_(bindparam("keys", expanding=True)), ~_column.undone)
_OWED = select(journal).where(_column.dm_to.is_not(None))


def add(entry: Entry, interaction: int | None) -> Write:
    row = msgspec.structs.asdict(entry)
    del row["id"]
    return _ADD, {**row, "kind": type(entry.event).__name__, "interaction": interaction}


def mark_undone(key: str) -> Write:
    return _UNDO, {"which": key, "undone": True}


def mark_delivery(key: str, dm_to: int | None, message: int | None) -> Write:
    return _MARK, {"which": key, "dm_to": dm_to, "message": message}


def hand_over(table_id: str, old_keeper: int, new_keeper: int) -> Write:
    return _HAND_OVER, {"table": table_id, "old": old_keeper, "keeper": new_keeper}


def rewrite(entry: Entry) -> Write:
    return _REWRITE, {"which": entry.key, "event": entry.event, "actor": entry.actor, "trail": entry.trail}


def erase(key: str) -> Write:
    return _ERASE, {"which": key}


@cache
def _page_query(*, secret: bool, newer: bool, for_log: bool) -> Select[Any]:
    query = select(journal).where(
        _column.table_id == bindparam("table"),
        _column.keeper == bindparam("keeper") if secret else _column.keeper.is_(None),
        _column.id > bindparam("edge") if newer else _column.id < bindparam("edge"),
    )
    if for_log:
        query = query.where(_column.kind != Ruling.__name__ if secret else ~_column.in_private_thread)
    return query.order_by(_column.id if newer else _column.id.desc()).limit(bindparam("count"))


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, key: str) -> Entry | None:
        return next(iter(await self._entries(_FIND, which=key)), None)

    async def page(
        self,
        table_id: str,
        keeper: int | None,
        count: int,
        *,
        edge: int | None = None,
        newer: bool = False,
        for_log: bool = True,
    ) -> list[Entry]:
        """The entries next to the id `edge`, nearest first: public ones or, given a keeper, their secrets.

        A log leaves out what was done in private threads, and rulings, which it shows with their secret.
        """
        query = _page_query(secret=keeper is not None, newer=newer, for_log=for_log)
        return await self._entries(query, table=table_id, keeper=keeper, edge=edge or 2**63 - 1, count=count)

    async def about(self, keys: Collection[str]) -> list[Entry]:
        """What follows from these entries and still stands, oldest first."""
        return sorted(await self._entries(_ABOUT, keys=list(keys)), key=lambda entry: entry.id)

    async def owed(self) -> list[Entry]:
        # Sorted here: ORDER BY would tempt the database into walking the whole journal.
        return sorted(await self._entries(_OWED), key=lambda entry: entry.id)

    async def touching(self, table_id: str, user: int) -> list[Entry]:
        """Every entry that may hold something of the user's, with whatever follows from those."""
        theirs = or_(
            *(column == user for column in (_column.actor, _column.keeper, _column.dm_to)),
            cast(_column.event, Text).contains(str(user)),
        )
        here = _column.table_id == table_id
        following = _column.about.in_(select(_column.key).where(here, theirs).correlate(None))
        return await self._entries(select(journal).where(here, or_(theirs, following)).order_by(_column.id))

    async def _entries(self, query: Select[Any], **values: object) -> list[Entry]:
        rows = await self._database.read(query, **values)
        return msgspec.convert(rows, list[Entry], str_keys=True)
