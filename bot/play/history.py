"""Recent actions as one person may see them, and which depend on which."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.model.errors import Refusal
from bot.model.journal import Change, Entry, Path
from bot.play.trail import is_secret, overlap
from bot.play.view import View

REACH = 200
"""How many public entries back undo can go, and how many secret ones."""


def changed_by(entry: Entry) -> list[Path]:
    return [change.path for change in entry.trail.changes if change.before != change.after]


def written_by(entry: Entry) -> list[Path]:
    return [change.path for change in entry.trail.changes]


def is_consequence(entry: Entry) -> bool:
    """A secret that lies behind another entry, and goes with it unasked."""
    return entry.keeper is not None and entry.about is not None


@dataclass(frozen=True)
class History:
    """The entries that still stand and can be undone, oldest first."""

    entries: list[Entry]

    def find(self, key: str) -> Entry:
        found = next((entry for entry in self.entries if entry.key == key), None)
        if found is None:
            raise Refusal("That cannot be undone: it was undone already, or is too far back. /undo shows what can be.")
        return found

    def dependents(self, target: Entry, paths: list[Path]) -> list[Entry]:
        """Later entries that used `paths` or follow from the target, and those that depend on them in turn."""
        chain = [(target, paths)]
        for later in self.entries:
            if later.id > target.id and any(_depends(later, earlier, used) for earlier, used in chain):
                chain.append((later, changed_by(later)))
        return [entry for entry, _ in chain[1:]]

    def reversal(self, taken: Iterable[Entry]) -> list[Change]:
        """The changes to put back, newest first. A field that a standing entry has written since is left alone."""
        going = sorted(taken, key=lambda entry: entry.id, reverse=True)
        keys = {entry.key for entry in going}
        staying = [entry for entry in self.entries if entry.key not in keys]
        return [
            change
            for entry in going
            for change in entry.trail.changes
            if not any(later.id > entry.id and overlap([change.path], written_by(later)) for later in staying)
        ]


async def recall(view: View) -> History:
    journal, table = view.seat.game.journal, view.table
    entries = await journal.page(table.id, None, REACH, for_log=False)
    if view.is_referee:
        secrets = await journal.page(table.id, view.seat.user, REACH, for_log=False)
        # A secret older than the public entries in hand might be superseded by one that is not.
        horizon = entries[-1].id if len(entries) == REACH else 0
        entries += [secret for secret in secrets if secret.id > horizon]
    standing = [entry for entry in entries if entry.event.undoable and not entry.undone]
    return History(sorted(standing, key=lambda entry: entry.id))


def _depends(later: Entry, earlier: Entry, paths: list[Path]) -> bool:
    if later.keeper is None:
        # Which public actions are taken back must never turn on a secret.
        if earlier.keeper is not None:
            return False
        paths = [path for path in paths if not is_secret(path)]
    return later.about == earlier.key or overlap(paths, [*written_by(later), *later.trail.reads])
