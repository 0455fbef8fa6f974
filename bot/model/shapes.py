"""What the model's types say about themselves, for code that handles any field without naming one."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec

from rules.counts import COUNT, QUANTITY, AtMost

FieldPath = tuple[str, ...]
"""A place in a table's state, such as ("table", "characters", id, "sheet", "hp")."""


@dataclass(frozen=True)
class Shape:
    """A record has `fields`. A dict, or a tuple of things with ids, is a collection and has `members`."""

    hint: Any
    kind: Any
    marks: tuple[object, ...]

    @property
    def is_count(self) -> bool:
        return COUNT in self.marks

    @property
    def limit(self) -> AtMost | None:
        return next((mark for mark in self.marks if isinstance(mark, AtMost)), None)

    @cached_property
    def fields(self) -> dict[str, "Shape"]:
        if is_dataclass(self.kind):
            names = [field.name for field in fields(self.kind)]
        else:
            names = list(getattr(self.kind, "__struct_fields__", ()))
        hints = get_type_hints(self.kind, include_extras=True) if names else {}
        return {name: shape_of(hints[name]) for name in names}

    @cached_property
    def member(self) -> "Shape | None":
        origin, arguments = get_origin(self.kind), get_args(self.kind)
        if origin is dict:
            return shape_of(arguments[1])
        if origin is tuple and arguments[1:] == (...,):
            member = shape_of(arguments[0])
            return member if "id" in member.fields or hasattr(member.kind, "id") else None
        return None

    @cached_property
    def quantity(self) -> str | None:
        """The field that says how many there are, if this is a stack of like things."""
        return next((name for name, field in self.fields.items() if QUANTITY in field.marks), None)

    @cached_property
    def key_type(self) -> type | None:
        return get_args(self.kind)[0] if get_origin(self.kind) is dict else None

    def members(self, collection: Any) -> dict[str, Any]:
        if isinstance(collection, dict):
            return collection.copy() if self.key_type is str else {str(key): one for key, one in collection.items()}
        return {str(member.id): member for member in collection}

    def collect(self, members: dict[str, Any]) -> Any:
        if self.key_type is None:
            return tuple(members.values())
        return members if self.key_type is str else {self.key_type(key): member for key, member in members.items()}

    def read(self, stored: Any) -> Any:
        return msgspec.convert(stored, self.hint, str_keys=True)


@cache
def shape_of(hint: Any) -> Shape:
    kind, marks = hint, ()
    if get_origin(kind) in (Union, UnionType) and len(given := set(get_args(kind)) - {NoneType}) == 1:
        [kind] = given
    if get_origin(kind) is Annotated:
        kind, marks = get_args(kind)[0], get_args(kind)[1:]
    return Shape(hint, kind, marks)


def as_json(value: object) -> Any:
    return msgspec.to_builtins(value, str_keys=True)


def with_fields(record: Any, **changed: Any) -> Any:
    return (msgspec.structs.replace if isinstance(record, msgspec.Struct) else replace)(record, **changed)


def merged(shape: Shape, kept: Any, given: Any) -> Any:
    """Both values as one. Where they cannot both stand, what is kept wins, unless it is empty."""
    if not kept or not given:
        return kept or given
    if shape.member:
        return shape.collect(shape.members(given) | shape.members(kept))
    parts = {name: merged(field, getattr(kept, name), getattr(given, name)) for name, field in shape.fields.items()}
    return with_fields(kept, **parts) if parts else kept


def new_breaches(shape: Shape, old: Any, new: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, str]]:
    """What cannot be true of `new` and was not so of `old`: limits passed, and what records say in `breaches()`.

    The path is where a mend would have to be made. It is empty if there is no one place.
    """
    if new is old or new is None:
        return
    if (limit := shape.limit) and len(new) > max(limit.limit, len(old or ())):
        yield (), f"That would make more than {limit.limit} {limit.things}. Remove one first."
    if hasattr(new, "breaches"):
        known = set() if old is None else set(old.breaches())
        yield from (((*path, at) if at else (), words) for at, words in new.breaches() if (at, words) not in known)
    if shape.member:
        before = shape.members(old or ())
        for key, member in shape.members(new).items():
            yield from new_breaches(shape.member, before.get(key), member, (*path, key))
    for name, field in shape.fields.items():
        yield from new_breaches(field, getattr(old, name, None), getattr(new, name), (*path, name))
