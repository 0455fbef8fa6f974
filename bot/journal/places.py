"""Where something is said that follows from an earlier entry, once that entry's channel may have left the table."""

from dataclasses import dataclass

from bot.journal.game import Seat
from bot.model.journal import Entry
from bot.model.table import Table


@dataclass(frozen=True)
class Place:
    """`home` is the channel itself or, in a thread, its parent."""

    channel: int
    home: int | None
    in_private_thread: bool = False

    @classmethod
    def of(cls, holder: Seat | Entry) -> "Place":
        """Return where a command was given, or where an entry was made."""
        return cls(holder.channel, holder.home, holder.in_private_thread)


def place_after(entry: Entry, table: Table, seat: Seat) -> Place | None:
    """Return where the entry was or, if the table has left that channel, the nearest place that it still has.

    There is none at a table that has ended. Nor is what a private thread saw ever moved out of private threads.
    """
    if not table.channels:
        return None
    # An entry of an earlier release may not say which channel held its thread.
    if entry.home is None or entry.home in table.channels:
        return Place.of(entry)
    at_the_table = seat.home in table.channels
    if at_the_table and seat.in_private_thread == entry.in_private_thread:
        return Place.of(seat)
    if entry.in_private_thread:
        return None
    home = seat.home if at_the_table else table.channels[0]
    return Place(home, home)
