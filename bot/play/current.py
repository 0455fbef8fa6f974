"""What a card that is kept current shows now. Each subject registers its own, and none may read a secret."""

from functools import singledispatch

from bot.journal.entries import Entries
from bot.model.events import Public
from bot.model.results import Record
from bot.model.table import Table


@singledispatch
async def current_state(event: Public, _record: Record[Public], _table: Table, _entries: Entries) -> object:
    raise TypeError(f"{type(event).__name__} has no card to keep current")
