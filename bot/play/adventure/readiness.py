"""Whether a room's foes and treasure would go into play at a tap."""

from collections.abc import Callable
from typing import Any

from bot.model.adventure import Unready
from bot.model.secrets import Secrets
from rules.adventure.rooms import Room
from rules.errors import RuleError
from rules.fights.groups import FoeGroup
from rules.reading.foes.groups import read_foes
from rules.reading.gear.hoards.reading import read_hoard
from rules.reading.keys.contents import Part, paragraphs_of, said_under
from rules.reading.keys.exits import exits_of
from rules.reading.keys.holdings import foes_text, read_rooms_foes, treasure_in_prose
from rules.reading.result import Reading


def foes_now(room: Room, secrets: Secrets) -> Reading[tuple[FoeGroup, ...]] | None:
    """Read the foes that are in a room now, if there are any."""
    remembered = secrets.fights.remembered.values()
    if room.marks.foes_left is not None:
        return read_foes(room.marks.foes_left, remembered) if room.marks.foes_left else None
    paragraphs = paragraphs_of(room.text)
    return read_rooms_foes(paragraphs, remembered) if foes_text(paragraphs) else None


def who_is_left(room: Room) -> str:
    """Return the survivors without their numbers, such as “2 Skeletons, Ogre”."""
    lines = (room.marks.foes_left or "").splitlines()
    return ", ".join(line.partition(":")[0] for line in lines)


def unready_in(room: Room, secrets: Secrets) -> Unready:
    paragraphs = paragraphs_of(room.text)
    treasure = said_under(Part.TREASURE, paragraphs)
    if room.marks.treasure_given or treasure == "":
        treasure_needs_a_look = False
    elif treasure is None:
        treasure_needs_a_look = bool(treasure_in_prose(paragraphs))
    else:
        treasure_needs_a_look = _needs_a_look(lambda: read_hoard(treasure))
    return Unready(
        room=room,
        foes=_needs_a_look(lambda: foes_now(room, secrets)),
        treasure=treasure_needs_a_look,
        lost_exits=exits_of(room, paragraphs, secrets.adventure.rooms).lost,
    )


def _needs_a_look(read: Callable[[], Reading[Any] | None]) -> bool:
    try:
        reading = read()
    except RuleError:
        return True
    return reading is not None and not reading.is_plain
