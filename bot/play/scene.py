"""One action at one table: its changes and journal entries are saved together when the block ends, or not at all."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.model.errors import NoTable, Refusal
from bot.model.events import Event, Public
from bot.model.journal import Entry, Path, Trail
from bot.model.results import Kept, Record
from bot.model.secrets import Secret
from bot.model.table import NOBODY, PlayerCharacter, Table
from bot.play import trail
from bot.play.game import Seat
from bot.play.outbox import Letter, kept
from bot.play.view import View, table_id_of
from bot.store import journal
from bot.store.database import Write

P = TypeVar("P", bound=Public)


class Scene(View):
    def __init__(self, seat: Seat, table: Table, *, is_new: bool = False) -> None:
        super().__init__(seat, table)
        self.sources = seat.game.sources
        self.writes: list[Write] = []
        self.undone: list[Entry] = []
        self._stored = None if is_new else table
        self._recorded = table
        self._entries: list[Entry] = []
        self._warnings: list[str] = []

    def change(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def update(self, pc: PlayerCharacter, **fields: Any) -> PlayerCharacter:
        pc = replace(pc, **fields)
        if pc != self.table.characters.get(pc.id):  # Most rolls change nothing, and then there is nothing to compare.
            self.change(characters=self.table.characters | {pc.id: pc})
        return pc

    def warn(self, warning: str | None) -> None:
        if warning:
            self._warnings.append(warning)

    def limit(self, breach: str | None) -> None:
        """A limit of the game stops a player, and only warns the referee."""
        if breach and not self.is_referee:
            raise Refusal(f"{breach} The referee can allow it.")
        self.warn(breach and f"{breach} Allowed, because you are the referee.")

    def start_afresh(self) -> None:
        """Leave the changes so far out of the next entry's trail."""
        self._recorded = self.table

    def take_trail(self, *, reads: Iterable[Path] = (), writes: Iterable[Path] = (), d6: int | None = None) -> Trail:
        """The changes since the last entry."""
        changes = trail.changes_between(self._recorded, self.table, writes)
        self.start_afresh()
        return Trail(changes, tuple(reads), d6, self.table.reign)

    def record(
        self, event: P, *, trail: Trail | None = None, about: str | None = None, where: Entry | None = None
    ) -> Record[P]:
        """Enter something public. It happens in this channel, or else `where` an earlier entry did."""
        entry = self._enter(self.sources.public_keys(), event, trail, where, about=about)
        return Record(entry.key, event, entry.day, entry.at)

    def confide(
        self,
        secret: Secret,
        *,
        trail: Trail | None = None,
        about: str | None = None,
        where: Entry | None = None,
        keeper: int | None = None,
        dm: bool = True,
    ) -> Kept:
        """Enter something secret, for the referee unless it has another `keeper`."""
        keeper = keeper or self.table.referee
        key, dm_to = self.sources.secret_keys(), keeper if dm else None
        return kept(self._enter(key, secret, trail, where, about=about, keeper=keeper, dm_to=dm_to), self.table)

    async def save(self, *, anonymously: bool = False) -> None:
        seat, game = self.seat, self.seat.game
        entries = [replace(entry, actor=NOBODY) for entry in self._entries] if anonymously else self._entries
        # The first row claims the interaction, so a repeated event cannot be saved twice.
        rows = [journal.add(entry, None if n or seat.saved else seat.interaction) for n, entry in enumerate(entries)]
        rows += [journal.mark_undone(entry.key) for entry in self.undone]
        if rows or self.writes or self.table is not self._stored:
            await game.tables.save(self._stored, self.table, [*self.writes, *rows])
            seat.saved = True
        seat.warnings += self._warnings
        for entry in self.undone:
            game.outbox.mark_undone(entry)
        for entry in entries:
            if entry.dm_to is not None:
                seat.letters.append(letter := Letter(entry.dm_to, kept(entry, self.table)))
                game.outbox.add(letter)

    def _enter(self, key: str, event: Event, trail: Trail | None, where: Entry | None, **columns: Any) -> Entry:
        assert isinstance(event, Public | Secret)
        trail = trail or self.take_trail()
        place = where or self.seat
        entry = Entry(
            key=key,
            table_id=self.table.id,
            event=event,
            actor=self.seat.user,
            channel=place.channel,
            in_private_thread=place.in_private_thread and not (isinstance(event, Public) and event.always_logged),
            at=self.seat.at,
            day=self.table.clock.day,
            trail=trail if event.undoable else Trail(),
            **columns,
        )
        self._entries.append(entry)
        return entry


@asynccontextmanager
async def acting(seat: Seat, table_id: str | None = None, *, anonymously: bool = False) -> AsyncIterator[Scene]:
    """At the seat's own table, unless another is given."""
    tables, chosen = seat.game.tables, table_id or table_id_of(seat)
    async with tables.lock(chosen):
        table = await tables.get(chosen)
        # The table may have left this channel while we waited for it.
        if table is None or (table_id is None and seat.home not in table.channels):
            raise NoTable
        scene = Scene(seat, table)
        yield scene
        await scene.save(anonymously=anonymously)


@asynccontextmanager
async def refereeing(seat: Seat) -> AsyncIterator[Scene]:
    async with acting(seat) as scene:
        scene.require_referee()
        yield scene
