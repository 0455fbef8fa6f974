"""Loading and saving whole tables. This process is the only writer, so recent ones are kept in memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from weakref import WeakValueDictionary

from msgspec import structs

from bot.model.secrets import NO_SECRETS
from bot.model.table import Table, TableState
from bot.model.tables.tables import Listing
from bot.store.database import Database, Write
from bot.store.rows import as_text, read_character, read_secrets, read_table

TABLES_IN_MEMORY = 1_000

_PUT_TABLE = (
    "INSERT INTO tables (id, guild, state) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state"
)
_ADD_CHARACTER = "INSERT INTO characters (id, table_id, state) VALUES (?, ?, ?)"
_PUT_SECRETS = "INSERT OR REPLACE INTO secrets (table_id, keeper, state) VALUES (?, ?, ?)"
_LISTINGS = """SELECT id, json_extract(state, '$.name') AS name, json_extract(state, '$.referee'),
    json_extract(state, '$.ended') FROM tables WHERE guild = ? ORDER BY name"""


class Directory:
    """Which tables there are and where, without what is in them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_channel: dict[int, str] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        self._by_channel = dict(await self._database.read("SELECT id, table_id FROM channels"))

    def at(self, channel: int) -> str | None:
        return self._by_channel.get(channel)

    def lock(self, table_id: str) -> asyncio.Lock:
        """Held from reading a table to saving it, so that each action starts where the last one ended."""
        return self._locks.get(table_id) or self._locks.setdefault(table_id, asyncio.Lock())

    async def in_guild(self, guild: int) -> list[Listing]:
        found = await self._database.read(_LISTINGS, guild)
        return [Listing(key, name, referee, bool(ended)) for key, name, referee, ended in found]

    def move(self, table: Table, old_channels: tuple[int, ...]) -> None:
        for channel in old_channels:
            del self._by_channel[channel]
        self._by_channel |= dict.fromkeys(table.channels, table.id)


class TableStates:
    def __init__(self, database: Database, directory: Directory) -> None:
        self._database, self._directory = database, directory
        self._recent: OrderedDict[str, TableState] = OrderedDict()

    async def peek(self, table_id: str) -> TableState | None:
        """The table as last saved, for a caller that changes nothing."""
        if state := self._recent.get(table_id):
            return state
        async with self._directory.lock(table_id):
            return await self.get(table_id)

    async def get(self, table_id: str) -> TableState | None:
        """The caller holds the table's lock."""
        state = self._recent.get(table_id) or await self._load(table_id)
        if state is not None:
            self._remember(state)
        return state

    async def save(self, before: TableState | None, after: TableState, also: Sequence[Write]) -> None:
        """Write what differs, in one transaction with `also`. The caller holds the table's lock."""
        try:
            await self._database.write(also if before is after else [*_differences(before, after), *also])
        except BaseException:
            self._recent.pop(after.table.id, None)
            raise
        if before is not after:
            self._remember(after)
            self._directory.move(after.table, before.table.channels if before else ())

    def _remember(self, state: TableState) -> None:
        self._recent[state.table.id] = state
        self._recent.move_to_end(state.table.id)
        if len(self._recent) > TABLES_IN_MEMORY:
            self._recent.popitem(last=False)

    async def _load(self, table_id: str) -> TableState | None:
        read = self._database.read
        found = await read("SELECT state FROM tables WHERE id = ?", table_id)
        if not found:
            return None
        linked = await read("SELECT id FROM channels WHERE table_id = ? ORDER BY id", table_id)
        cast = [
            read_character(row) for (row,) in await read("SELECT state FROM characters WHERE table_id = ?", table_id)
        ]
        secrets = await read("SELECT keeper, state FROM secrets WHERE table_id = ?", table_id)
        characters = {pc.id: pc for pc in sorted(cast, key=lambda pc: pc.position)}
        table = structs.replace(
            read_table(found[0][0]), channels=tuple(one for (one,) in linked), characters=characters
        )
        return TableState(table, {keeper: read_secrets(state) for keeper, state in secrets})


def _differences(before: TableState | None, after: TableState) -> Iterator[Write]:
    table, old_secrets = after.table, before.secrets if before else {}
    if before is None or _own_row(before.table) != _own_row(table):
        yield _PUT_TABLE, (table.id, table.guild, as_text(_own_row(table)))
    yield from _channel_differences(before.table.channels if before else (), table)
    yield from _character_differences(before.table if before else _own_row(table), table)
    for keeper in old_secrets | after.secrets:
        secrets = after.secrets.get(keeper, NO_SECRETS)
        if secrets == old_secrets.get(keeper, NO_SECRETS):
            continue
        if secrets == NO_SECRETS:
            yield "DELETE FROM secrets WHERE table_id = ? AND keeper = ?", (table.id, keeper)
        else:
            yield _PUT_SECRETS, (table.id, keeper, as_text(secrets))


def _channel_differences(old: tuple[int, ...], table: Table) -> Iterator[Write]:
    for channel in {*table.channels} - {*old}:
        yield "INSERT INTO channels (id, table_id) VALUES (?, ?)", (channel, table.id)
    for channel in {*old} - {*table.channels}:
        yield "DELETE FROM channels WHERE id = ?", (channel,)


def _character_differences(before: Table, after: Table) -> Iterator[Write]:
    for gone in before.characters.keys() - after.characters.keys():
        yield "DELETE FROM characters WHERE id = ?", (gone,)
    for pc in after.characters.values():
        old = before.characters.get(pc.id)
        if old is None:
            yield _ADD_CHARACTER, (pc.id, after.id, as_text(pc))
        elif pc is not old and pc != old:
            yield "UPDATE characters SET state = ? WHERE id = ?", (as_text(pc), pc.id)


def _own_row(table: Table) -> Table:
    """Characters and channels have rows of their own, so that a roll rewrites one sheet at most."""
    return structs.replace(table, channels=(), characters={})
