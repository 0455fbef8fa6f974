"""What the bot owes: DMs, announcements and cards to keep current, in order for each referee and each channel."""

import logging
from collections import OrderedDict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import starmap

from msgspec import structs

from bot.model.errors import StorageError
from bot.model.journal import Entry
from bot.model.outbox import Delivery, Owed
from bot.store import journal as journal_rows
from bot.store import outbox as rows
from bot.store.database import Database
from bot.store.journal import Journal

log = logging.getLogger(__name__)

CARDS_REMEMBERED = 2_000


@dataclass(eq=False, slots=True)
class Pending:
    """A message that is owed, and how its delivery stands.

    It is `held` while the command that made it may still answer with it. A DM is held until the public message that
    it `follows` has had its first try. `may_be_answered` is set when an answer may have arrived without a receipt.
    """

    owed: Owed
    entries: list[Entry]
    held: bool = True
    follows: "Pending | None" = None
    followers: list["Pending"] = field(default_factory=list)
    may_be_answered: bool = False
    sending: bool = False
    seconds: int = 0
    failures: int = 0

    @property
    def is_dm(self) -> bool:
        return self.owed.delivery is Delivery.DM

    @property
    def card(self) -> str | None:
        """The key of the card that it keeps current."""
        return self.owed.entries[0] if self.owed.delivery in (Delivery.CARD, Delivery.CARD_ANEW) else None


class Outbox:
    """A message is saved with its action. The marks of delivery are saved later, in batches."""

    def __init__(self, database: Database, journal: Journal) -> None:
        self._database, self._journal = database, journal
        self._queues: dict[int, dict[int, Pending]] = {}
        self._last_id = 0
        self._delivered: list[int] = []
        self._shown: dict[str, int] = {}
        self._cards: OrderedDict[str, int] = OrderedDict()

    async def load(self) -> None:
        stored = await rows.load(self._database)
        found = await self._journal.find_all({key for owed in stored for key in owed.entries})
        self._last_id = stored[-1].id if stored else 0
        pending = [Pending(owed, [found[key] for key in owed.entries if key in found]) for owed in stored]
        self._delivered += [one.owed.id for one in pending if not one.entries]
        self.add([one for one in pending if one.entries])
        for one in pending:
            one.held, one.may_be_answered = one.follows is not None, True

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def add(self, pending: Iterable[Pending]) -> None:
        """Each action's public messages come before its DMs."""
        public: dict[tuple[int, int], Pending] = {}
        for one in pending:
            self._queues.setdefault(one.owed.to, {})[one.owed.id] = one
            entry = one.entries[0]
            if one.card is None and not one.is_dm:
                public[one.owed.to, one.owed.at] = one
            elif not one.is_dm:
                public.setdefault((one.owed.to, one.owed.at), one)
            elif entry.about and not entry.message and (first := public.get((entry.channel, one.owed.at))):
                one.follows = first
                first.followers.append(one)

    @property
    def recipients(self) -> list[int]:
        """Users and channels. Discord's ids are unique across both."""
        return list(self._queues)

    def owed_to(self, recipient: int) -> Collection[Pending]:
        return self._queues.get(recipient, {}).values()

    def everything(self) -> Iterator[Pending]:
        return (pending for queue in self._queues.values() for pending in queue.values())

    def delivered(self, pending: Pending, message: int | None) -> None:
        """`message` is where a public one now stands, if that is known."""
        self._remove(pending)
        if message is None:
            return
        if pending.card:
            self.remember_card(pending.card, message)
        for dm in pending.followers:
            dm.entries = [structs.replace(dm.entries[0], message=message)]
            self._shown[dm.entries[0].key] = message

    def remember_card(self, key: str, message: int) -> None:
        if self._cards.get(key) != message:
            self._cards[key] = self._shown[key] = message
        self._cards.move_to_end(key)
        if len(self._cards) > CARDS_REMEMBERED:
            self._cards.popitem(last=False)

    async def card(self, key: str) -> Entry | None:
        """The entry behind a card that is kept current, with the message that shows it."""
        entry = await self._journal.find(key)
        return entry and structs.replace(entry, message=self._cards.get(key, entry.message))

    def revise(self, entries: Mapping[str, Entry | None]) -> None:
        """For entries, by key, that are erased in part or, where None, whole."""
        for pending in [one for one in self.everything() if any(key in entries for key in one.owed.entries)]:
            revised = ((old, entries.get(old.key, old)) for old in pending.entries)
            if left := [structs.replace(old, event=new.event) for old, new in revised if new]:
                pending.entries = left
            else:
                self._remove(pending)

    def mark_undone(self, keys: Collection[str]) -> None:
        """A DM is still sent, but must not read as if it stood."""
        for pending in self.everything():
            if pending.is_dm and pending.owed.entries[0] in keys:
                pending.entries = [structs.replace(pending.entries[0], undone=True)]

    def undelivered(self, referee: int, table_id: str) -> set[str]:
        """The keys of the secrets that should have reached them by now."""
        waiting = (one.entries[0] for one in self.owed_to(referee) if not one.held)
        return {entry.key for entry in waiting if entry.table_id == table_id}

    async def save_marks(self) -> None:
        (delivered, self._delivered), (shown, self._shown) = (self._delivered, []), (self._shown, {})
        if not delivered and not shown:
            return
        try:
            await self._database.write([rows.remove(delivered), *starmap(journal_rows.mark_shown, shown.items())])
        except StorageError:
            log.warning("Could not record which messages went out; trying again soon")
            self._delivered, self._shown = delivered + self._delivered, shown | self._shown

    def _remove(self, pending: Pending) -> None:
        queue = self._queues.get(pending.owed.to, {})
        if queue.pop(pending.owed.id, None):
            self._delivered.append(pending.owed.id)
        if not queue:
            self._queues.pop(pending.owed.to, None)
