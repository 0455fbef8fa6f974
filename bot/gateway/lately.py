"""A short memory of what was done, for deeds that leave nothing in the table's state to tell a second tap by."""

from collections.abc import Hashable
from datetime import datetime, timedelta

from cachetools import LRUCache

DEEDS_REMEMBERED = 2_000


class Lately:
    def __init__(self) -> None:
        self._done_at: LRUCache[Hashable, datetime] = LRUCache(DEEDS_REMEMBERED)

    def note(self, deed: Hashable, now: datetime) -> None:
        """Remember that it has been done."""
        self._done_at[deed] = now

    def was_done(self, deed: Hashable, now: datetime, *, within: timedelta) -> bool:
        """Tell whether it was last done less than `within` ago."""
        return deed in self._done_at and now - self._done_at[deed] < within
