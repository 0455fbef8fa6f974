"""A table's journal: one entry for every change, public or secret."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from bot.model.events import Event, Public
from bot.model.secrets import Ruling, Secret

Path = tuple[str, ...]
"""A place in a table's JSON, such as ("characters", id, "sheet", "hp")."""


class Undone(Public, frozen=True):
    undoable: ClassVar[bool] = False
    event: "AnyPublic"


class Revealed(Public, frozen=True):
    """The only way from a secret to a public card."""

    undoable: ClassVar[bool] = False
    secret: "AnySecret"
    ruling: Ruling | None = None


class SecretUndone(Secret, frozen=True):
    undoable: ClassVar[bool] = False
    event: "AnySecret"


def kinds_of(base: type[Event]) -> list[type[Event]]:
    return [kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))]


if TYPE_CHECKING:
    AnyPublic = Public
    AnySecret = Secret
else:
    # msgspec tells stored events apart by a union of their classes.
    AnyPublic = reduce(or_, kinds_of(Public))
    AnySecret = reduce(or_, kinds_of(Secret))


class Change(Struct, frozen=True, array_like=True):
    path: Path
    before: Any
    after: Any


class Trail(Struct, frozen=True, omit_defaults=True):
    """What undo needs. It can hold secrets even on a public entry, so no card is ever given one.

    `reign` is the table's at the time. `place` is the id of the entry that this one corrects.
    """

    changes: tuple[Change, ...] = ()
    reads: tuple[Path, ...] = ()
    d6: int | None = None
    reign: int = 1
    place: int | None = None


class Entry(Struct, frozen=True):
    """An entry is secret when it has a `keeper`, and is owed by DM while it has a `dm_to`.

    `key` is random and safe in a button; `id` gives the order and is never shown. `about` is the key of the entry
    that this one follows from, and `message` is the public message that a secret lies behind.
    """

    key: str
    table_id: str
    event: AnyPublic | AnySecret
    actor: int
    channel: int
    in_private_thread: bool
    at: int
    day: int
    trail: Trail
    about: str | None = None
    keeper: int | None = None
    dm_to: int | None = None
    message: int | None = None
    undone: bool = False
    id: int = 0
