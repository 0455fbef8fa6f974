"""The one definition of a sound table. Every change is held to it before it is saved.

1. Each list, text and count is within its limit: the field's own `AtMost` or `Within`, or else the usual one.
2. No two things in a list have one id.
3. No record has anything to say in its `breaches()`.
4. All of `AGREEMENTS` hold.

A table that was saved unsound has to stay playable, so a change answers only for what it makes worse. That also lets
the check pass over whatever the change left alone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from bot.model.agreements import AGREEMENTS, Agreement, Breach
from bot.model.secrets import NO_SECRETS
from bot.model.shapes import FieldPath, Shape, shape_of
from bot.model.table import TableState
from rules.counts import AtMost, Within


def new_breaches(before: TableState | None, after: TableState) -> list[Breach]:
    """List what is unsound in `after` and was not so, or less so, `before`. With no `before`, list everything."""
    if before is after:
        return []
    walk = _Walk()
    walk.visit(shape_of(TableState), before, after, ())
    found = walk.found
    for agreement in walk.stirred:
        if broken := list(agreement.breaches(after)):
            found += _added(broken, agreement.breaches(before) if before else ())
    return found


def mended(state: TableState) -> TableState:
    """Make the sitting referee's secrets agree with what the players have seen."""
    table = state.table
    secrets = state.secrets.get(table.referee, NO_SECRETS)
    for agreement in AGREEMENTS:
        if agreement.mend and any(agreement.check(table, secrets)):
            secrets = agreement.mend(table, secrets)
    if secrets == state.secrets.get(table.referee, NO_SECRETS):
        return state
    return TableState(table, state.secrets | {table.referee: secrets})


class _Walk:
    """Goes down two states side by side. Values are frozen, so one that is the same object has not changed."""

    def __init__(self) -> None:
        self.found: list[Breach] = []
        self._stirred: set[Agreement] = set()

    @property
    def stirred(self) -> list[Agreement]:
        """The agreements that watch something that has changed."""
        return [agreement for agreement in AGREEMENTS if agreement in self._stirred]

    def visit(self, shape: Shape, old: Any, new: Any, place: FieldPath, subject: Any = None) -> None:
        """`subject` is the nearest record, by whose name a breach is told."""
        if new is None:
            return
        if shape.bounds:
            if words := _out_of_bounds(shape.bounds, old, new):
                self.found.append(Breach(place, f"{_in_words(subject, place)} {words}", exact=True))
        elif shape.limit:
            self._visit_list(shape, shape.limit, old=old or (), new=new, place=place)
        elif shape.fields:
            self._visit_record(shape, old, new, place)

    def _visit_record(self, shape: Shape, old: Any, new: Any, place: FieldPath) -> None:
        if hasattr(new, "breaches") and (broken := list(_own_breaches(new, place))):
            self.found += _added(broken, () if old is None else _own_breaches(old, place))
        for name, field, watchers in _fields_to_check(shape):
            was = getattr(old, name, None)
            now = getattr(new, name)
            if now is not was:
                self._stirred.update(agreement for agreement in watchers if agreement.concerns(new))
                self.visit(field, was, now, (*place, name), subject=new)

    def _visit_list(self, shape: Shape, limit: AtMost, *, old: Any, new: Any, place: FieldPath) -> None:
        assert shape.element is not None
        if len(new) > max(limit.limit, len(old)):
            words = f"That would make more than {limit.limit:,} {limit.things}. Remove one first."
            self.found.append(Breach(place, words))
        before = _by_key(shape, old)
        after = _by_key(shape, new)
        if len(new) - len(after) > len(old) - len(before):
            self.found.append(Breach(place, f"One of the {limit.things} would be there twice."))
        for key, part in after.items():
            was = before.get(key)
            if part is not was:
                self.visit(shape.element, was, part, (*place, str(key)))


@cache
def _fields_to_check(shape: Shape) -> list[tuple[str, Shape, list[Agreement]]]:
    """Those that have a limit or hold something that has, and those that an agreement watches."""
    fields = []
    for name, field in shape.fields.items():
        watchers = [agreement for agreement in AGREEMENTS if name in agreement.watches.get(shape.kind, ())]
        if watchers or field.bounds or field.limit or field.fields:
            fields.append((name, field, watchers))
    return fields


def _by_key(shape: Shape, collection: Any) -> dict[Any, Any]:
    if isinstance(collection, dict):
        return collection
    if shape.member:
        return {member.id: member for member in collection}
    return dict(enumerate(collection))


def _own_breaches(record: Any, place: FieldPath) -> Iterator[Breach]:
    for field, words in record.breaches():
        yield Breach((*place, field), words, exact=True) if field else Breach(place, words)


def _added(now: Iterable[Breach], earlier: Iterable[Breach]) -> list[Breach]:
    """They are matched by place, since their words change with a name or a figure."""
    known = Counter(breach.place for breach in earlier)
    added = []
    for breach in now:
        known[breach.place] -= 1
        if known[breach.place] < 0:
            added.append(breach)
    return added


def _out_of_bounds(bounds: Within, old: Any, new: Any) -> str | None:
    size = _size(new)
    unit = " characters" if isinstance(new, str) else ""
    if size > bounds.most and (old is None or size > _size(old)):
        return f"would be {size:,}{unit}, and the most is {bounds.most:,}."
    if size < bounds.least and (old is None or size < _size(old)):
        return f"would be {size:,}{unit}, and the least is {bounds.least:,}."
    return None


def _size(value: str | float) -> float:
    return len(value) if isinstance(value, str) else value


def _in_words(record: Any, place: FieldPath) -> str:
    """Such as "Arrows: the quantity"."""
    if record is None:
        return "An entry"
    field = place[-1].replace("_", " ")
    name = getattr(record, "name", "")[:60]
    return f"{name}: the {field}" if name else f"The {field}"
