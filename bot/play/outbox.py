"""The secrets that are owed by DM, in order for each referee."""

import logging
from dataclasses import dataclass, replace

from bot.model.errors import StorageError
from bot.model.journal import Entry
from bot.model.results import Kept
from bot.model.secrets import Secret
from bot.model.table import NOBODY, Table
from bot.store import journal
from bot.store.database import Database, Write

log = logging.getLogger(__name__)


def kept(entry: Entry, table: Table) -> Kept:
    assert isinstance(entry.event, Secret)
    return Kept(
        key=entry.key,
        secret=entry.event,
        table_id=table.id,
        table_name=table.name,
        day=entry.day,
        guild=table.guild,
        channel=entry.channel,
        behind=entry.about is not None,
        message=entry.message,
        undone=entry.undone,
    )


@dataclass
class Letter:
    """It is `held` until the command that made it has answered."""

    to: int
    kept: Kept
    held: bool = True


class Outbox:
    """A letter is saved with its roll. Its marks are saved later, in batches: losing one only repeats a DM."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queues: dict[int, dict[str, Letter]] = {}
        self._marks: dict[str, Write] = {}

    @property
    def recipients(self) -> list[int]:
        return list(self._queues)

    def add(self, letter: Letter) -> None:
        self._queues.setdefault(letter.to, {})[letter.kept.key] = letter

    def release(self, letter: Letter, public_message: int | None) -> None:
        letter.held = False
        if letter.kept.behind and public_message:
            letter.kept = replace(letter.kept, message=public_message)
            self._mark(letter, dm_to=letter.to)

    def next_for(self, recipient: int) -> Letter | None:
        first = next(iter(self._queues.get(recipient, {}).values()), None)
        return first if first and not first.held else None

    def delivered(self, letter: Letter) -> None:
        self.withdraw(letter.to, letter.kept.key)
        self._mark(letter, dm_to=None)

    def withdraw(self, recipient: int, key: str) -> None:
        queue = self._queues.get(recipient, {})
        queue.pop(key, None)
        if not queue:
            self._queues.pop(recipient, None)

    def mark_undone(self, entry: Entry) -> None:
        """It is still sent, but must not read as if it stood."""
        if letter := self._queues.get(entry.dm_to or NOBODY, {}).get(entry.key):
            letter.kept = replace(letter.kept, undone=True)

    def is_owed(self, entry: Entry) -> bool:
        # A delivery is known here before its mark reaches the database.
        return entry.dm_to is not None and entry.key in self._queues.get(entry.dm_to, {})

    def overdue(self, recipient: int, table_id: str) -> int:
        letters = self._queues.get(recipient, {}).values()
        return sum(letter.kept.table_id == table_id and not letter.held for letter in letters)

    async def save_marks(self) -> None:
        marks, self._marks = self._marks, {}
        if not marks:
            return
        try:
            await self._database.write(list(marks.values()))
        except StorageError:
            log.warning("Could not record which DMs went out; trying again soon")
            self._marks = marks | self._marks

    def _mark(self, letter: Letter, dm_to: int | None) -> None:
        self._marks[letter.kept.key] = journal.mark_delivery(letter.kept.key, dm_to, letter.kept.message)
