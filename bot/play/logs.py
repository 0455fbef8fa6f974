"""Paging through the journal. Pages are found by key and never numbered, since a count could give a secret away."""

from collections.abc import AsyncIterator

from bot.model.errors import NotFound, NotReferee
from bot.model.events import Public
from bot.model.journal import Entry
from bot.model.results import Kept, Page, Record
from bot.play.game import Seat
from bot.play.rulings import as_they_stand
from bot.play.view import View, look

PUBLIC_PAGE, SECRET_PAGE = 10, 5
BATCH = 100


async def public_page(seat: Seat, top: str | None) -> Page[Record[Public]]:
    page = await _page(await look(seat), None, top, PUBLIC_PAGE)
    return Page(page.table_name, _public(page.items), page.older, page.newer)


async def whole_public_log(seat: Seat) -> AsyncIterator[list[Record[Public]]]:
    """Newest first, in batches small enough that other tables are served in between."""
    table, edge = (await look(seat)).table, None
    while entries := await seat.game.journal.page(table.id, None, BATCH, edge=edge):
        yield _public(entries)
        edge = entries[-1].id


async def secret_page(seat: Seat, top: str | None) -> Page[Kept]:
    view = await look(seat)
    table = view.table
    if not view.is_referee:
        keeps_secrets = await seat.game.journal.page(table.id, seat.user, 1)
        raise NotReferee(table.id, table.referee) if keeps_secrets else NotReferee
    await seat.game.outbox.save_marks()  # The links to the newest rolls are among them.
    page = await _page(view, seat.user, top, SECRET_PAGE)
    return Page(table.name, await as_they_stand(view, page.items), page.older, page.newer)


async def _page(view: View, keeper: int | None, top: str | None, size: int) -> Page[Entry]:
    journal, table = view.seat.game.journal, view.table
    edge, newer = None, []
    if top:
        first = await journal.find(top)
        if first is None or (first.table_id, first.keeper) != (table.id, keeper):
            raise NotFound
        edge, newer = first.id + 1, await journal.page(table.id, keeper, size, edge=first.id, newer=True)
    entries = await journal.page(table.id, keeper, size + 1, edge=edge)
    older = entries[size].key if len(entries) > size else None
    return Page(table.name, entries[:size], older, newer[-1].key if newer else None)


def _public(entries: list[Entry]) -> list[Record[Public]]:
    return [
        Record(entry.key, entry.event, entry.day, entry.at, entry.undone)
        for entry in entries
        if isinstance(entry.event, Public)
    ]
