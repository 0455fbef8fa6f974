"""What an action changed in a table, and taking that back. It goes by the model's types, and names no field."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.model.journal import Added, Change, Replaced
from bot.model.secrets import NO_SECRETS
from bot.model.shapes import FieldPath, Shape, as_json, shape_of, with_fields
from bot.model.table import TableState
from rules.errors import RuleError

STATE = shape_of(TableState)


class Conflict(Exception):
    """A change cannot be taken back while something else stands. `path` is where, if it is at one place."""

    def __init__(self, path: FieldPath, words: str) -> None:
        super().__init__(words)
        self.path = path


def table_path(*steps: str) -> FieldPath:
    return ("table", *steps)


def secret_path(keeper: int, *steps: str) -> FieldPath:
    return ("secrets", str(keeper), *steps)


def is_secret(path: FieldPath) -> bool:
    return path[:1] == ("secrets",)


def overlap(one: FieldPath, other: FieldPath) -> bool:
    return one[: len(other)] == other[: len(one)]


def changes_between(before: TableState, after: TableState, overwritten: Iterable[FieldPath] = ()) -> tuple[Change, ...]:
    """`overwritten` places are listed even where the value came out the same, since they supersede earlier ones."""
    changes: dict[FieldPath, Change] = {}
    if before is not after:
        found = _differences(STATE, _with_keepers(before, after.secrets), _with_keepers(after, before.secrets), ())
        changes = {change.path: change for change in found}
    for path in overwritten:
        if path not in changes:
            value = _value_at(after, path)
            changes[path] = Replaced(path, value, value)
    return tuple(changes.values())


def without_change(state: TableState, change: Change) -> TableState:
    if is_secret(change.path):
        state = _with_keepers(state, [int(change.path[1])])
    try:
        reverted: TableState = _reverted(STATE, state, change.path, change)
    except RuleError as error:
        raise Conflict(change.path, str(error)) from error
    return reverted


def _with_keepers(state: TableState, keepers: Iterable[int]) -> TableState:
    """A referee with no secrets has an empty value, so that their first one is a change like any other."""
    return TableState(state.table, dict.fromkeys(keepers, NO_SECRETS) | state.secrets)


def _differences(shape: Shape, old: Any, new: Any, path: FieldPath) -> Iterator[Change]:
    if old is new or old == new:
        return
    if old is None or new is None:
        yield Replaced(path, as_json(old), as_json(new))
    elif shape.is_count:
        yield Added(path, new - old)
    elif shape.member and _keeps_its_order(shape, old, new):
        yield from _member_differences(shape, old, new, path)
    elif shape.fields:
        for name, field in shape.fields.items():
            if name != shape.quantity:
                yield from _differences(field, getattr(old, name), getattr(new, name), (*path, name))
    else:
        yield Replaced(path, as_json(old), as_json(new))


def _keeps_its_order(shape: Shape, old: Any, new: Any) -> bool:
    """A list that was shuffled, or whose ids repeat, can only be recorded whole."""
    if isinstance(old, dict):
        return True
    before, after = shape.members(old), shape.members(new)
    distinct = (len(before), len(after)) == (len(old), len(new))
    return distinct and [key for key in before if key in after] == [key for key in after if key in before]


def _member_differences(shape: Shape, old: Any, new: Any, path: FieldPath) -> Iterator[Change]:
    member, before, after = shape.member, shape.members(old), shape.members(new)
    assert member is not None
    gone = 0
    for position, key in enumerate(before | after):
        was, now, place = before.get(key), after.get(key), (*path, key)
        if was is now:
            continue
        # An action's changes are taken back last first, so each position leaves out those that went before it.
        if member.quantity and (amount := getattr(now, member.quantity, 0) - getattr(was, member.quantity, 0)):
            yield Added(place, amount, as_json(was or now), position - gone)
        elif was is None or now is None:
            yield Replaced(place, as_json(was), as_json(now), position - gone)
        if was is not None and now is not None:
            yield from _differences(member, was, now, place)
        gone += now is None


def _value_at(node: Any, path: FieldPath) -> Any:
    for step in path:
        if isinstance(node, dict):
            node = node.get(step, node.get(int(step)) if step.isdecimal() else None)
        elif node is not None:
            node = getattr(node, step)
    return node if node is None or isinstance(node, int) else as_json(node)


def _reverted(shape: Shape, value: Any, steps: FieldPath, change: Change) -> Any:
    if not steps:
        return _value_before(shape, value, change)
    if value is None:
        raise Conflict(change.path, "What it changed is gone.")
    step, rest = steps[0], steps[1:]
    if shape.member is None:
        return with_fields(value, **{step: _reverted(shape.fields[step], getattr(value, step), rest, change)})
    members = shape.members(value)
    member = _reverted(shape.member, members.get(step), rest, change)
    if member is None:
        members.pop(step, None)
    elif step in members:
        members[step] = member
    else:
        ordered = list(members.items())
        ordered.insert(change.position, (step, member))
        members = dict(ordered)
    return shape.collect(members)


def _value_before(shape: Shape, value: Any, change: Change) -> Any:
    if isinstance(change, Replaced):
        return None if change.before is None else shape.read(change.before)
    count = (getattr(value, shape.quantity, 0) if shape.quantity else value or 0) - change.amount
    if count < 0:
        raise Conflict(change.path, "What it added has been spent or lost since.")
    if shape.quantity is None:
        return count
    return with_fields(value or shape.read(change.thing), **{shape.quantity: count}) if count else None
