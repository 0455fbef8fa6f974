"""Paging through the journal. Pages are found by key and never numbered, since a count could give a secret away."""

from collections.abc import AsyncIterator

from bot.journal.recording import TableReader
from bot.model.errors import NotFound
from bot.model.journal import Entry
from bot.model.results import Page

BATCH = 100


async def page_from(reader: TableReader, keeper: int | None, top: str | None, size: int) -> Page[Entry]:
    """From the entry with the key `top`, or the newest: public entries or, given a keeper, their secrets."""
    journal, table = reader.seat._game.journal, reader.table
    if keeper:
        await reader.seat._game.outbox.save_marks()  # The links to the newest rolls are among them.
    edge, newer = None, []
    if top:
        first = await journal.find(top)
        if first is None or (first.table_id, first.keeper) != (table.id, keeper):
            raise NotFound
        edge, newer = first.id + 1, await journal.page(table.id, keeper, size, edge=first.id, newer=True)
    entries = await journal.page(table.id, keeper, size + 1, edge=edge)
    older = entries[size].key if len(entries) > size else None
    return Page(table.name, entries[:size], older, newer[-1].key if newer else None)


async def whole_log(reader: TableReader, keeper: int | None) -> AsyncIterator[list[Entry]]:
    """Newest first, in batches small enough that other tables are served in between."""
    edge = None
    while entries := await reader.seat._game.journal.page(reader.table.id, keeper, BATCH, edge=edge):
        yield entries
        edge = entries[-1].id
