"""Loading and saving whole tables. This process is the only writer, so recent ones are kept in memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from sqlalchemy import bindparam, select

from bot.model.table import PlayerCharacter, Table
from bot.store.database import Database, Write
from bot.store.schema import channels, characters, tables

TABLES_IN_MEMORY = 1_000

_ADD_TABLE, _ADD_CHARACTER, _ADD_CHANNEL = tables.insert(), characters.insert(), channels.insert()
_SET_TABLE = tables.update().where(tables.c.id == bindparam("which"))
_SET_CHARACTER = characters.update().where(characters.c.id == bindparam("which"))
_DROP_CHARACTER = characters.delete().where(characters.c.id == bindparam("which"))
_DROP_CHANNEL = channels.delete().where(channels.c.id == bindparam("which"))
_TABLE_FIELDS = tables.c.keys()


class Listing(msgspec.Struct, frozen=True):
    id: str
    name: str
    referee: int
    ended: bool


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_channel: dict[int, str] = {}
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load_channels(self) -> None:
        self._by_channel = {row["id"]: row["table_id"] for row in await self._database.read(select(channels))}

    def at(self, channel: int) -> str | None:
        return self._by_channel.get(channel)

    def lock(self, table_id: str) -> asyncio.Lock:
        """Held from reading a table to saving it, so that each action starts where the last one ended."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def in_guild(self, guild: int) -> list[Listing]:
        query = select(*tables.c[Listing.__struct_fields__]).where(tables.c.guild == guild).order_by(tables.c.name)
        return [Listing(**row) for row in await self._database.read(query)]

    async def peek(self, table_id: str) -> Table | None:
        """The table as last saved, for a caller that changes nothing."""
        if table := self._recent.get(table_id):
            return table
        async with self.lock(table_id):
            return await self.get(table_id)

    async def get(self, table_id: str) -> Table | None:
        """The caller holds the table's lock."""
        table = self._recent.get(table_id) or await self._load(table_id)
        if table is not None:
            self._remember(table)
        return table

    async def save(self, before: Table | None, after: Table, also: Sequence[Write]) -> None:
        """Write what differs, in one transaction with `also`. The caller holds the table's lock."""
        try:
            await self._database.write([*_differences(before, after), *also])
        except BaseException:
            self._recent.pop(after.id, None)
            raise
        self._remember(after)
        for channel in before.channels if before else ():
            del self._by_channel[channel]
        self._by_channel |= dict.fromkeys(after.channels, after.id)

    def _remember(self, table: Table) -> None:
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > TABLES_IN_MEMORY:
            self._recent.popitem(last=False)

    async def _load(self, table_id: str) -> Table | None:
        read = self._database.read
        found = await read(select(tables).where(tables.c.id == table_id))
        if not found:
            return None
        linked = await read(select(channels.c.id).where(channels.c.table_id == table_id).order_by(channels.c.id))
        cast = await read(select(characters).where(characters.c.table_id == table_id).order_by(characters.c.position))
        parts = {"channels": [row["id"] for row in linked], "characters": {row["id"]: row for row in cast}}
        return msgspec.convert({**found[0], **parts}, Table, str_keys=True)


def _differences(before: Table | None, after: Table) -> Iterator[Write]:
    if before is after:
        return
    if before is None:
        yield _ADD_TABLE, _table_row(after)
    elif _table_row(before) != _table_row(after):
        yield _SET_TABLE, {**_table_row(after), "which": after.id}

    old_channels, old_characters = (before.channels, before.characters) if before else ((), {})
    for channel in {*after.channels} - {*old_channels}:
        yield _ADD_CHANNEL, {"id": channel, "table_id": after.id}
    for channel in {*old_channels} - {*after.channels}:
        yield _DROP_CHANNEL, {"which": channel}

    for gone in old_characters.keys() - after.characters.keys():
        yield _DROP_CHARACTER, {"which": gone}
    for pc in after.characters.values():
        if pc.id not in old_characters:
            yield _ADD_CHARACTER, _character_row(pc, after)
        elif pc != old_characters[pc.id]:
            yield _SET_CHARACTER, {**_character_row(pc, after), "which": pc.id}


def _table_row(table: Table) -> dict[str, Any]:
    return {field: getattr(table, field) for field in _TABLE_FIELDS}


def _character_row(pc: PlayerCharacter, table: Table) -> dict[str, Any]:
    return {**msgspec.structs.asdict(pc), "table_id": table.id}
