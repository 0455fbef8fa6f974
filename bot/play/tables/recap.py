"""Reading the story out of the table's log."""

from collections.abc import Collection

from bot.journal.game import Seat
from bot.journal.records import public_records
from bot.model.events import Public
from bot.model.tables.recap import Recap
from bot.play.view import look

MOST_READ = 200


async def recap(seat: Seat, kinds: Collection[type[Public]], days: int | None) -> Recap:
    """The latest events of these kinds that still stand, within so many game days, today included."""
    table = (await look(seat)).table
    entries = await seat.entries.newest(table.id, None, MOST_READ + 1, kinds=kinds)
    wanted = [entry for entry in entries if days is None or entry.day > table.clock.day - days]
    records = public_records(entry for entry in reversed(wanted[:MOST_READ]) if not entry.undone)
    began = await seat.entries.find(table.fight.card) if table.fight else None
    fight = None if began and began.in_private_thread else table.fight
    return Recap(table.name, table.clock.day, days=days, records=records, more=len(wanted) > MOST_READ, fight=fight)
