"""Loading and saving the referees' secrets. Each room of a key has a row of its own, so that a blow rewrites none."""

from collections.abc import Iterator

from msgspec import structs
from sqlalchemy import bindparam, delete, insert, select

from bot.model.secrets import NO_SECRETS, Secrets
from bot.store.database import Database
from bot.store.schema import rooms, secrets
from bot.store.writer import Write
from rules.adventure.rooms import Rooms, in_order

_PUT_SECRETS = insert(secrets).prefix_with("OR REPLACE")
_REMOVE_SECRETS = delete(secrets).where(
    secrets.c.table_id == bindparam("table_id"), secrets.c.keeper == bindparam("keeper")
)
_PUT_ROOM = insert(rooms).prefix_with("OR REPLACE")
_REMOVE_ROOM = delete(rooms).where(
    rooms.c.table_id == bindparam("table_id"), rooms.c.keeper == bindparam("keeper"), rooms.c.key == bindparam("key")
)


async def load(database: Database, table_id: str) -> dict[int, Secrets]:
    """Return a table's secrets, by keeper."""
    kept = {row.keeper: row.state for row in await database.read(select(secrets).where(secrets.c.table_id == table_id))}
    keys: dict[int, Rooms] = {}
    for row in await database.read(select(rooms).where(rooms.c.table_id == table_id)):
        keys.setdefault(row.keeper, {})[row.key] = row.state
    for keeper, key in keys.items():
        kept[keeper] = _with_rooms(kept.get(keeper, NO_SECRETS), in_order(key))
    return kept


def differences(table_id: str, before: dict[int, Secrets], after: dict[int, Secrets]) -> Iterator[Write]:
    for keeper in before | after:
        old = before.get(keeper, NO_SECRETS)
        new = after.get(keeper, NO_SECRETS)
        if new is old:
            continue
        whose: dict[str, object] = {"table_id": table_id, "keeper": keeper}
        own_row = _with_rooms(new, {})
        if own_row != _with_rooms(old, {}):
            if own_row == NO_SECRETS:
                yield Write(_REMOVE_SECRETS, whose)
            else:
                yield Write(_PUT_SECRETS, whose | {"state": own_row})
        if new.adventure.rooms is not old.adventure.rooms:
            yield from _room_differences(whose, old.adventure.rooms, new.adventure.rooms)


def _room_differences(whose: dict[str, object], before: Rooms, after: Rooms) -> Iterator[Write]:
    for gone in before.keys() - after.keys():
        yield Write(_REMOVE_ROOM, whose | {"key": gone})
    for key, room in after.items():
        if room is not before.get(key):
            yield Write(_PUT_ROOM, whose | {"key": key, "state": room})


def _with_rooms(kept: Secrets, key: Rooms) -> Secrets:
    return structs.replace(kept, adventure=structs.replace(kept.adventure, rooms=key))
