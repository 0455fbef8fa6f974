"""Giving one referee's secrets to another: their value, their entries, and what undo knows of both."""

from msgspec import structs

from bot.journal.changes import secret_path
from bot.journal.game import Seat
from bot.journal.history import recall
from bot.journal.recording import Recorder, TableReader
from bot.journal.secret_state import replace_secrets, secrets_of
from bot.model.errors import Refusal
from bot.model.secrets import NO_SECRETS, Secrets
from bot.model.shapes import FieldPath, merged, new_breaches, shape_of
from bot.store import journal

SLICE = 1_000


async def has_secrets(reader: TableReader, keeper: int) -> bool:
    entries = await reader.seat._game.journal.page(reader.table.id, keeper, 1, for_log=False)
    return bool(entries) or secrets_of(reader, keeper) != NO_SECRETS


async def hand_over_value(recorder: Recorder, successor: int) -> None:
    """The asker's. Their entries follow with `hand_over_entries`, once this is saved."""
    giver, shape, theirs = recorder.seat.user, shape_of(Secrets), secrets_of(recorder, successor)
    together = merged(shape, theirs, secrets_of(recorder, giver))
    for _, words in new_breaches(shape, theirs, together):
        raise Refusal(f"Together with the new referee's own, your secrets are too many. {words}")
    replace_secrets(recorder, together, successor)
    replace_secrets(recorder, NO_SECRETS, giver)
    recorder.leave_unrecorded()

    def moved(path: FieldPath) -> FieldPath:
        return secret_path(successor, *path[2:]) if path[:2] == secret_path(giver) else path

    history = await recall(recorder, giver)
    for entry in history.standing:
        changes = tuple(structs.replace(change, path=moved(change.path)) for change in entry.effects.changes)
        effects = structs.replace(entry.effects, changes=changes, reads=tuple(map(moved, entry.effects.reads)))
        if effects != entry.effects:
            recorder._writes.append(journal.rewrite(structs.replace(entry, effects=effects)))


async def hand_over_entries(seat: Seat, table_id: str, successor: int) -> None:
    """In slices, so that other tables are served in between. If it is cut short, asking again finishes it."""
    while await seat._game.journal.page(table_id, seat.user, 1, for_log=False):
        await seat._game.database.write([journal.hand_over(table_id, seat.user, successor, SLICE)])
