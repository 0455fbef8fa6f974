"""Recent actions as one person may see them, and which depend on which."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.journal import Change, Entry, Path
from bot.play.trail import is_secret, overlap
from bot.play.view import View

REACH = 200
"""How many public entries back undo can go, and how many secret ones."""


def place_of(entry: Entry) -> int:
    """Its place in the order of play. A correction takes the place of what it corrects."""
    return entry.trail.place or entry.id


def changed_by(entry: Entry) -> list[Path]:
    """Which character is active is a convenience, so nothing depends on it."""
    changes = entry.trail.changes
    return [change.path for change in changes if change.before != change.after and change.path[0] != "active"]


def is_consequence(entry: Entry) -> bool:
    """A secret that lies behind another entry, and goes with it unasked."""
    return entry.keeper is not None and entry.about is not None


@dataclass(frozen=True)
class History:
    """Entries of the kinds that can be undone, in the order of play."""

    standing: list[Entry]
    undone: list[Entry]

    def dependents(self, target: Entry, paths: list[Path]) -> list[Entry]:
        """Later entries that used `paths` or follow from the target, and those that depend on them in turn."""
        chain = [(target, paths)]
        for later in self.standing:
            if place_of(later) > place_of(target) and any(_depends(later, earlier, used) for earlier, used in chain):
                chain.append((later, changed_by(later)))
        return [entry for entry, _ in chain[1:]]

    def without(self, taken: Iterable[Entry]) -> tuple[list[Change], list[Entry]]:
        """The changes to put back, latest first, and the standing entries whose trails have to be rewritten.

        A field that a standing entry has written since is left as it is. That entry inherits the old value instead,
        so undoing it later goes all the way back.
        """
        going = sorted(taken, key=place_of, reverse=True)
        keys = {entry.key for entry in going}
        staying = {entry.key: entry for entry in self.standing if entry.key not in keys}
        put_back, heirs = [], set()
        for entry, change in ((one, own) for one in going for own in one.trail.changes):
            since = (later for later in staying.values() if place_of(later) > place_of(entry))
            if heir := next((later for later in since if overlap([change.path], _written_by(later))), None):
                staying[heir.key] = _inheriting(heir, change)
                heirs.add(heir.key)
            else:
                put_back.append(change)
        return put_back, [staying[key] for key in heirs]


async def recall(view: View) -> History:
    journal, table = view.seat.game.journal, view.table
    entries = await journal.page(table.id, None, REACH, for_log=False)
    # Anything older than the public entries in hand might be superseded by one that is not.
    horizon = entries[-1].id if len(entries) == REACH else 0
    if view.is_referee:
        entries += await journal.page(table.id, view.seat.user, REACH, for_log=False)
    entries = sorted((entry for entry in entries if entry.event.undoable and place_of(entry) >= horizon), key=place_of)
    return History([entry for entry in entries if not entry.undone], [entry for entry in entries if entry.undone])


def _written_by(entry: Entry) -> list[Path]:
    return [change.path for change in entry.trail.changes]


def _inheriting(heir: Entry, old: Change) -> Entry:
    changes = (replace(own, before=old.before) if own.path == old.path else own for own in heir.trail.changes)
    return replace(heir, trail=replace(heir.trail, changes=tuple(changes)))


def _depends(later: Entry, earlier: Entry, paths: list[Path]) -> bool:
    if later.keeper is None:
        # Which public actions are taken back must never turn on a secret.
        if earlier.keeper is not None:
            return False
        paths = [path for path in paths if not is_secret(path)]
    return later.about == earlier.key or overlap(paths, [*_written_by(later), *later.trail.reads])
