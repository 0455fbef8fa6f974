"""The referee's key: what is kept of it, what happens to it, and how it is shown."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from rules.adventure.rooms import LARGEST_KEY, MOST_PASSAGES, MOST_ROOMS, Rooms, size_of
from rules.counts import AtMost


class AdventureSecrets(Struct, frozen=True, omit_defaults=True):
    """`last_room` is the key, among `rooms`, of the one that the party last entered."""

    rooms: Annotated[Rooms, AtMost(MOST_ROOMS + MOST_PASSAGES, "rooms and passages")] = {}
    last_room: str = ""

    def breaches(self) -> Iterator[tuple[str, str]]:
        if sum(1 for room in self.rooms.values() if room.number) > MOST_ROOMS:
            yield "", f"That would make a key of more than {MOST_ROOMS} rooms. /ref room, then Key, can clear it."
        if size_of(self.rooms.values()) > LARGEST_KEY:
            yield "", "That would make a key of more than 1 MB. /ref room, then Key, can clear it."
        if any(key != room.key for key, room in self.rooms.items()):
            yield "rooms", "Each room is listed under its own number."
