"""What an action changed in a table, field by field, and putting that back. Undo needs no code for each command."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.model.journal import Change, Path
from bot.model.table import Table

CLOCK: Path = ("clock",)


def holdover_path(character_id: str, *field: str) -> Path:
    return ("characters", character_id, "holdover", *field)


def sheet_path(character_id: str, field: str) -> Path:
    return ("characters", character_id, "sheet", field)


def is_secret(path: Path) -> bool:
    return path[0] == "secret_timers" or path[-2:] == ("holdover", "secret")


def overlap(some: Iterable[Path], others: Iterable[Path]) -> bool:
    others = list(others)
    return any(one[: len(other)] == other[: len(one)] for one in some for other in others)


def changes_between(before: Table, after: Table, writes: Iterable[Path] = ()) -> tuple[Change, ...]:
    """`writes` are listed even where the value came out the same, since they still supersede earlier ones."""
    if newcomers := after.characters.keys() - before.characters.keys():
        # Undoing an arrival retires the character, so that no undo can destroy one.
        waiting = {key: replace(after.characters[key], retired=True) for key in newcomers}
        before = replace(before, characters=before.characters | waiting)
    changes = {change.path: change for change in _differences((), before, after)}
    for path in writes:
        value = _value_at(after, path)
        changes.setdefault(path, Change(path, value, value))
    return tuple(changes.values())


def reverted(table: Table, changes: Iterable[Change]) -> Table:
    """Apply each change's `before`, in the order given. None stands for a key that was not there."""
    root = _plain(table)
    for change in changes:
        node = root
        for step in change.path[:-1]:
            node = node.get(step, {})
        if change.before is None:
            node.pop(change.path[-1], None)
        else:
            node[change.path[-1]] = change.before
    return msgspec.convert(root, Table, str_keys=True)


def _differences(path: Path, old: Any, new: Any) -> Iterator[Change]:
    if old is new or old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences((*path, str(key)), old.get(key), new.get(key))
    elif type(old) is type(new) and hasattr(type(old), "__match_args__"):  # a struct or a dataclass
        for field in type(old).__match_args__:
            yield from _differences((*path, field), getattr(old, field), getattr(new, field))
    else:
        yield Change(path, _plain(old), _plain(new))


def _value_at(node: Any, path: Path) -> Any:
    for step in path:
        node = node[step] if isinstance(node, dict) else getattr(node, step)
    return _plain(node)


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, str_keys=True)
