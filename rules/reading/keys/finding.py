"""Which rooms a typed number or word means."""

import re

from rules.adventure.rooms import Room, Rooms
from rules.names import keyboard_marks, name_key, plain, same_name
from rules.reading.keys.numbers import shared_by

_AROUND_A_NUMBER = re.compile(r"^ (?: room | area )? \ ? \#? | [.:] $", re.VERBOSE)  # Room #2.


def rooms_called(typed: str, rooms: Rooms) -> list[Room]:
    """Find by number, or else by the whole of a title, or else by a part of one."""
    number = _AROUND_A_NUMBER.sub("", keyboard_marks(plain(typed)).lower())
    if number in rooms:
        return [rooms[number]]
    if named := [room for room in rooms.values() if same_name(typed, room.title) or same_name(typed, room.heading)]:
        return named
    if shared := room_among_several(number, rooms):
        return [shared]
    if number.isascii() and number.isdigit():
        # Asked for 2, a key may have only 2a and 2b, or 1-2.
        holds_it = re.compile(rf"(?<!\d)0*{int(number[:9])}(?!\d)")
        return [room for room in rooms.values() if holds_it.search(room.number)]
    wanted = name_key(typed)
    return [room for room in rooms.values() if wanted and wanted in name_key(room.title)]


def room_among_several(number: str, rooms: Rooms) -> Room | None:
    """Find room 3 under the heading “2-4”. In a key that also has a 2-3 or a 2-5, that is one room of level 2."""
    if not (number.isascii() and number.isdigit() and len(number) <= 4):
        return None
    for key, room in rooms.items():
        if ("-" in key or "&" in key) and int(number) in shared_by(key):
            first, dash, last = key.partition("-")
            if not dash or not {f"{first}-{int(last) - 1}", f"{first}-{int(last) + 1}"} & rooms.keys():
                return room
    return None
