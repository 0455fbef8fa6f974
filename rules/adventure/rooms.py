"""The rooms of a key, and what play has left in them."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from rules.counts import SEVERAL_LINES, Count, Within
from rules.names import id_for, name_key

MOST_ROOMS = 500
MOST_PASSAGES = 100
LARGEST_KEY = 1024 * 1024
LONGEST_ROOM = 8_000
LONGEST_TITLE = 80
LONGEST_NUMBER = 24
LONGEST_NOTE = 1_000
LONGEST_FOES_LEFT = 100_000


@dataclass(frozen=True)
class Marks:
    """`foes_left` is None until the room's foes have been fought, and then names those who are still there.

    `fighting` is the key that brought them into the fight, and `readings` counts its boxed text's readings aloud.
    """

    visited: bool = False
    note: Annotated[str, Within(0, LONGEST_NOTE), SEVERAL_LINES] = ""
    readings: Count = 0
    fighting: str = ""
    foes_left: Annotated[str, Within(0, LONGEST_FOES_LEFT), SEVERAL_LINES] | None = None
    treasure_given: bool = False


@dataclass(frozen=True)
class Room:
    """With no `number`, it is a passage of the key that belongs to no room, such as its introduction."""

    number: Annotated[str, Within(0, LONGEST_NUMBER)]
    title: Annotated[str, Within(0, LONGEST_TITLE)]
    text: Annotated[str, Within(0, LONGEST_ROOM), SEVERAL_LINES]
    position: int = 0
    marks: Marks = Marks()

    @property
    def key(self) -> str:
        """Equal for a room and for the one that replaces it."""
        if self.number:
            return self.number.lower()
        return f"passage-{id_for(name_key(self.title))}"

    @property
    def heading(self) -> str:
        if self.number and self.title:
            return f"{self.number}. {self.title}"
        return self.title or f"Room {self.number}"

    def says_all_of(self, other: "Room") -> bool:
        """Whether nothing that a referee wrote would be lost if this room stood for the other."""
        return self.title == other.title and self.text == other.text and other.marks.note in ("", self.marks.note)


Rooms = dict[str, Room]


def in_order(rooms: Rooms) -> Rooms:
    """Return the rooms as the key had them."""
    return dict(sorted(rooms.items(), key=lambda keyed: (keyed[1].position, keyed[0])))


def with_rooms(rooms: Rooms, loaded: Iterable[Room]) -> Rooms:
    """Add rooms after those that are there. One with the number of an old one takes its place and its marks."""
    together = dict(rooms)
    position = max((room.position for room in rooms.values()), default=0)
    for room in loaded:
        if old := rooms.get(room.key):
            together[room.key] = replace(room, position=old.position, marks=old.marks)
        else:
            position += 1
            together[room.key] = replace(room, position=position)
    return together


def repeated(name: str, time: int) -> str:
    """Return what a number or a title is called when it comes for the second time, or the third."""
    return name if time == 1 else f"{name} ({time})"


def renumbered(room: Room, taken: Container[str]) -> Room:
    """Return a room under the first repeat of its number, or of its title, whose key is free."""
    time = 2
    while True:
        if room.number:
            moved = replace(room, number=repeated(room.number.partition(" (")[0], time))
        else:
            moved = replace(room, title=repeated(room.title[: LONGEST_TITLE - 6], time))
        if moved.key not in taken:
            return moved
        time += 1


def size_of(rooms: Iterable[Room]) -> int:
    return sum(len(room.title) + len(room.text) for room in rooms)
