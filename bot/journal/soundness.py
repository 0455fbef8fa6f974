"""Holding a change to the definition of a sound table, without telling anyone a secret."""

from collections.abc import Callable

from bot.journal.changes import is_secret, overlap, secret_path
from bot.model.agreements import Breach
from bot.model.errors import Refusal
from bot.model.soundness import mended, new_breaches
from bot.model.table import TableState


class NoRoomInSecrets(Refusal):
    """One wording whatever the breach, for someone whose secrets they are not."""

    def __init__(self) -> None:
        super().__init__("That cannot be saved just now, so nothing has changed. Ask the referee to do it.")


def made_sound(
    before: TableState | None, after: TableState, asker: int, excused: Callable[[Breach], bool] | None = None
) -> TableState:
    """Return the state to save, or refuse the change.

    What the players can see is refused for its own sake alone. Secrets that it leaves behind are mended to follow it.
    """
    breaches = new_breaches(before, after)
    if any(is_secret(breach.place) for breach in breaches):
        after = mended(after)
        breaches = new_breaches(before, after)
    for breach in sorted(breaches, key=lambda breach: is_secret(breach.place)):
        if excused and excused(breach):
            continue
        if is_secret(breach.place) and not overlap(breach.place, secret_path(asker)):
            raise NoRoomInSecrets
        raise Refusal(breach.words)
    return after
