"""One action at one table. Its changes, its entries and what it owes are saved together, or not at all."""

from collections.abc import Iterable
from typing import Any, Self, TypeVar

from msgspec import structs

from bot.journal.changes import changes_between
from bot.journal.game import Seat
from bot.journal.outbox import Pending
from bot.journal.records import record_of, secret_record
from bot.model.errors import NoTable
from bot.model.events import Event, Public, Secret, TableNews
from bot.model.journal import Effects, Entry
from bot.model.outbox import Delivery, Owed
from bot.model.results import Record, SecretRecord
from bot.model.shapes import FieldPath
from bot.model.table import NOBODY, Table, TableState
from bot.store import journal, outbox
from bot.store.writer import Write

P = TypeVar("P", bound=Public)

NO_EFFECTS = Effects()


class TableReader:
    """A table as last saved. Its referees' secrets can be reached only through `secret_state`."""

    def __init__(self, seat: Seat, state: TableState) -> None:
        self.seat, self._state = seat, state

    @classmethod
    async def peek(cls, seat: Seat, table_id: str) -> Self:
        return cls(seat, _found(await seat._game._states.peek(table_id)))

    @property
    def table(self) -> Table:
        return self._state.table


class Recorder(TableReader):
    """Changes, and what they depend on, go with the next entry. A secret entry takes only the secret ones."""

    def __init__(self, seat: Seat, state: TableState, *, is_new: bool = False) -> None:
        super().__init__(seat, state)
        self.sources = seat._game.sources
        self._stored, self._recorded = None if is_new else state, state
        self._reads: list[FieldPath] = []
        self._overwritten: list[FieldPath] = []
        self._entries: list[Entry] = []
        self._undone: list[Entry] = []
        self._writes: list[Write] = []
        self._posts: dict[int, list[Entry]] = {}
        self._cards: dict[str, Delivery] = {}
        self._dms: list[Entry] = []

    @classmethod
    async def open(cls, seat: Seat, table_id: str) -> Self:
        """The caller holds the table's lock until it has saved."""
        return cls(seat, _found(await seat._game._states.get(table_id)))

    def change(self, **fields: Any) -> None:
        self._state = TableState(structs.replace(self.table, **fields), self._state.secrets)

    def depends_on(self, *paths: FieldPath) -> None:
        """Their values decided this action, so undoing an earlier change to them has to ask about it."""
        self._reads += paths

    def overwrites(self, *paths: FieldPath) -> None:
        """This action set them, even if to what they held, so undoing an earlier change leaves them alone."""
        self._overwritten += paths

    def leave_unrecorded(self) -> None:
        """The changes so far are saved, but no undo will take them back."""
        self._recorded, self._reads, self._overwritten = self._state, [], []

    def take_effects(self, *, in_secret: bool = False, d6: int | None = None) -> Effects:
        reached = TableState(self._recorded.table, self._state.secrets) if in_secret else self._state
        changes = changes_between(self._recorded, reached, self._overwritten)
        effects = Effects(changes, tuple(self._reads), d6, self.table.reign)
        self._recorded, self._reads, self._overwritten = reached, [], []
        return effects

    def record(
        self,
        event: P,
        *,
        key: str | None = None,
        about: str | None = None,
        where: Entry | None = None,
        effects: Effects | None = None,
        announce: bool = True,
    ) -> Record[P]:
        """Enter something public, and owe its announcement: in this channel, or else `where` an earlier entry was."""
        key = key or self.sources.public_keys()
        entry = self._enter(key, event, effects or self.take_effects(), where, about, None)
        if event.kept_current:
            self.redraw(key)
        elif announce and event.announced:
            self._posts.setdefault(entry.channel, []).append(entry)
        return record_of(entry, event)

    def record_secret(
        self,
        secret: Secret,
        *,
        about: str | None = None,
        where: Entry | None = None,
        effects: Effects | None = None,
        keeper: int | None = None,
        dm: bool = True,
    ) -> SecretRecord:
        """Enter something secret, for the referee unless it has another `keeper`."""
        effects = effects or self.take_effects(in_secret=True)
        entry = self._enter(self.sources.secret_keys(), secret, effects, where, about, keeper or self.table.referee)
        # A referee has just seen a secret roll that they made. What lies behind an open action they have not.
        is_copy = about is None and entry.keeper == self.seat.user
        if dm and (self.table.house.dm_copies or not is_copy):
            self._dms.append(entry)
        return secret_record(entry, self.table)

    def announce_in(self, channels: Iterable[int], key: str) -> None:
        """Owe an entry of this action to other channels too."""
        [entry] = (entry for entry in self._entries if entry.key == key)
        for channel in channels:
            self._posts.setdefault(channel, []).extend([entry] * (channel != entry.channel))

    def redraw(self, key: str, *, anew: bool = False) -> None:
        """Owe a card that is kept current. Those in `Table.cards` are owed by themselves when they change."""
        self._cards[key] = Delivery.CARD_ANEW if anew else self._cards.get(key, Delivery.CARD)

    async def save(self, *, anonymously: bool = False) -> None:
        seat, game = self.seat, self.seat._game
        pending = await self._pending()
        entries = [structs.replace(entry, actor=NOBODY) for entry in self._entries] if anonymously else self._entries
        # The first row claims the interaction, so a repeated event cannot be saved twice.
        rows = [journal.add(entry, None if n or seat.saved else seat.interaction) for n, entry in enumerate(entries)]
        rows += [journal.mark_undone(entry.key) for entry in self._undone]
        rows += [outbox.add(one.owed) for one in pending]
        if rows or self._writes or self._state is not self._stored:
            await game._states.save(self._stored, self._state, self._writes + rows)
            seat.saved = True
        if self._undone:
            game.outbox.mark_undone({entry.key for entry in self._undone})
        game.outbox.add(pending)
        seat.owed += pending

    def _enter(
        self, key: str, event: Event, effects: Effects, where: Entry | None, about: str | None, keeper: int | None
    ) -> Entry:
        assert isinstance(event, Public | Secret)
        place, seat = where or self.seat, self.seat
        entry = Entry(
            key=key,
            table_id=self.table.id,
            event=event,
            actor=seat.user,
            channel=place.channel,
            in_private_thread=place.in_private_thread and not isinstance(event, TableNews),
            at=seat.at,
            day=self.table.clock.day,
            effects=effects if event.undoable else NO_EFFECTS,
            about=about,
            keeper=keeper,
        )
        self._entries.append(entry)
        return entry

    async def _pending(self) -> list[Pending]:
        seat = self.seat

        def owe(delivery: Delivery, to: int, entries: list[Entry]) -> Pending:
            source = (None, None) if delivery is Delivery.DM else (seat.token, seat.channel)
            keys = tuple(entry.key for entry in entries)
            return Pending(Owed(seat._game.outbox.next_id(), delivery, to, keys, seat.at, *source), entries)

        if self._stored and self._stored.table is not self.table:
            before, after = self._stored.table.cards(), self.table.cards()
            for key in before | after:
                if before.get(key) != after.get(key):
                    self.redraw(key)
        pending = [owe(Delivery.POST, channel, entries) for channel, entries in self._posts.items() if entries]
        for key, delivery in self._cards.items():
            entry = next((one for one in self._entries if one.key == key), None) or await seat._game.journal.find(key)
            if entry and isinstance(entry.event, Public) and entry.event.kept_current:
                pending.append(owe(delivery, entry.channel, [entry]))
        return pending + [owe(Delivery.DM, entry.keeper, [entry]) for entry in self._dms if entry.keeper]


def _found(state: TableState | None) -> TableState:
    if state is None:
        raise NoTable
    return state
