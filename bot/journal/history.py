"""Recent actions as one person may see them, and which depend on which."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain

from bot.journal.changes import is_secret, overlap, table_path
from bot.journal.recording import TableReader
from bot.model.journal import Added, Entry
from bot.model.shapes import FieldPath

REACH = 200
"""How many public entries back undo can go, and how many secret ones."""

_ACTIVE = table_path("active")


def place_of(entry: Entry) -> int:
    """Its place in the order of play. A correction takes the place of what it corrects."""
    return entry.effects.corrects or entry.id


def is_consequence(entry: Entry) -> bool:
    """A secret that lies behind another entry, and goes with it unasked."""
    return entry.keeper is not None and entry.about is not None


@dataclass(frozen=True)
class History:
    """Entries of the kinds that can be undone, in the order of play."""

    standing: list[Entry]
    undone: list[Entry]

    def dependents(self, target: Entry, also: Collection[str] = ()) -> list[Entry]:
        """Later entries that went by what the target changed or follow from it, and theirs in turn.

        Those whose keys are in `also` count whatever they went by.
        """
        found, public, secret = [], _Changed(), _Changed()
        (public if target.keeper is None else secret).add(target)
        for later in self.standing:
            if place_of(later) <= place_of(target):
                continue
            # Which public actions are taken back must never turn on a secret.
            sees_secrets = later.keeper is not None
            decided = public.decided(later, sees_secrets) or (sees_secrets and secret.decided(later, sees_secrets))
            if decided or later.key in also:
                found.append(later)
                (secret if sees_secrets else public).add(later)
        return found

    def obstacle(self, taken: list[Entry], path: FieldPath) -> Entry | None:
        """The latest other entry that moved the count at `path` against those that are being taken back."""

        def added(entry: Entry) -> int:
            return sum(
                one.amount for one in entry.effects.changes if isinstance(one, Added) and overlap(one.path, path)
            )

        net, keys = sum(map(added, taken)), {entry.key for entry in taken}
        later = (one for one in reversed(self.standing) if place_of(one) > place_of(taken[0]) and one.key not in keys)
        alike = (one for one in later if (one.keeper is not None) == is_secret(path))
        return next((one for one in alike if path and added(one) and added(one) * net <= 0), None)


class _Changed:
    """The places that some entries changed. Differences to one count stand apart, in any order."""

    def __init__(self) -> None:
        self._keys: set[str | None] = set()
        self._changes: dict[FieldPath, bool] = {}
        self._above: set[FieldPath] = set()

    def add(self, entry: Entry) -> None:
        self._keys.add(entry.key)
        for change in entry.effects.changes:
            moved = change.amount if isinstance(change, Added) else change.before != change.after
            # Which character is active is a convenience, so nothing depends on it.
            if moved and not overlap(change.path, _ACTIVE):
                if change.path not in self._changes:
                    self._above.update(_above(change.path))
                self._changes[change.path] = isinstance(change, Added) and self._changes.get(change.path, True)

    def decided(self, later: Entry, sees_secrets: bool) -> bool:
        read = ((path, False) for path in later.effects.reads)
        used = chain(read, ((change.path, isinstance(change, Added)) for change in later.effects.changes))
        return later.about in self._keys or any(
            self._meets(path, added) for path, added in used if sees_secrets or not is_secret(path)
        )

    def _meets(self, path: FieldPath, added: bool) -> bool:
        if path in self._changes and not (added and self._changes[path]):
            return True
        # Using up part of a stack does not depend on whether it was being worn.
        return (path in self._above and not added) or any(outer in self._changes for outer in _above(path))


def _above(path: FieldPath) -> Iterable[FieldPath]:
    return (path[:length] for length in range(1, len(path)))


async def recall(reader: TableReader, keeper: int | None) -> History:
    """The public entries in reach and, given a keeper, their secrets."""
    journal, table = reader.seat._game.journal, reader.table
    entries = await journal.page(table.id, None, REACH, for_log=False)
    # Anything older than the public entries in hand might be superseded by one that is not.
    horizon = entries[-1].id if len(entries) == REACH else 0
    if keeper is not None:
        entries += await journal.page(table.id, keeper, REACH, for_log=False)
    entries = sorted((entry for entry in entries if entry.event.undoable and place_of(entry) >= horizon), key=place_of)
    return History([entry for entry in entries if not entry.undone], [entry for entry in entries if entry.undone])
