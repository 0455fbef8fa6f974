"""Looking entries up, for code above the journal. Nothing here can write, or reach the store in any other way."""

from collections.abc import Collection

from bot.journal.outbox import Outbox
from bot.model.events import Event
from bot.model.journal import Entry
from bot.store.journal import Journal


class Entries:
    def __init__(self, journal: Journal, outbox: Outbox) -> None:
        self._journal = journal
        self._outbox = outbox

    async def find(self, key: str) -> Entry | None:
        """Return the entry with this key, at whatever table."""
        return await self._journal.find(key)

    async def find_all(self, keys: Collection[str]) -> dict[str, Entry]:
        """Return those of these entries that exist, by key."""
        return await self._journal.find_all(keys)

    async def about(self, keys: Collection[str]) -> list[Entry]:
        """Return what follows from these entries and has not been undone, oldest first."""
        return await self._journal.about(keys)

    async def newest(
        self, table_id: str, keeper: int | None, count: int, kinds: Collection[type[Event]] | None = None
    ) -> list[Entry]:
        """Return the end of the public log or, given a keeper, of their secret one, newest first."""
        return await self._journal.page(table_id, keeper, count, kinds=kinds)

    async def after(self, entry: Entry, count: int, kinds: Collection[type[Event]]) -> list[Entry]:
        """Return the next entries of these kinds in the same log as `entry`, oldest first."""
        return await self._journal.page(entry.table_id, entry.keeper, count, edge=entry.id, newer=True, kinds=kinds)

    async def card(self, key: str) -> Entry | None:
        """Return the entry of a card that is kept current, with the message that shows it now."""
        return await self._outbox.card(key)

    def undelivered(self, referee: int, table_id: str) -> set[str]:
        """Return the keys of the secrets whose DMs have failed to reach this referee."""
        return self._outbox.undelivered(referee, table_id)
