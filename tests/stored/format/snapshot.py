"""The stored types written out as data: every field's name, type and default, and every value of an enum."""

import dataclasses
import json
from pathlib import Path

import msgspec
from msgspec import inspect

SCALARS = {
    inspect.AnyType: "any",
    inspect.BoolType: "bool",
    inspect.FloatType: "float",
    inspect.IntType: "int",
    inspect.NoneType: "null",
    inspect.StrType: "str",
}


def released():
    """Each snapshot that has been kept, by revision."""
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(Path(__file__).parent.glob("*.json"))}


def as_file(snapshot):
    return json.dumps(snapshot, indent=1, ensure_ascii=False).encode() + b"\n"


def snapshot_of(columns):
    """`columns` has the type that each JSON column holds. A type is a name in "named", a scalar, or a small dict."""
    named = {}
    held = {column: _described(inspect.type_info(hint), named) for column, hint in columns.items()}
    return {"columns": held, "named": dict(sorted(_without_classes(named)))}


def spelled_out(value):
    """A value as JSON, with the fields too that are left out when it is stored."""
    if isinstance(value, msgspec.Struct):
        return {name: spelled_out(part) for name, part in msgspec.structs.asdict(value).items()}
    if dataclasses.is_dataclass(value):
        return {field.name: spelled_out(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {str(key): spelled_out(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [spelled_out(part) for part in value]
    return json.loads(msgspec.json.encode(value, order="deterministic"))


def _described(kind, named):
    match kind:
        case inspect.StructType() | inspect.DataclassType() | inspect.NamedTupleType() | inspect.EnumType():
            return _name_of(kind, named)
        case inspect.UnionType():
            return {"one of": sorted((_described(option, named) for option in kind.types), key=str)}
        case inspect.CollectionType():
            return {"list of": _described(kind.item_type, named)}
        case inspect.TupleType():
            return {"in order": [_described(item, named) for item in kind.item_types]}
        case inspect.DictType():
            return {"by": _described(kind.key_type, named), "dict of": _described(kind.value_type, named)}
        case inspect.LiteralType():
            return {"values": list(kind.values)}
        case inspect.Metadata():
            return _described(kind.type, named)
    return SCALARS[type(kind)]


def _name_of(kind, named):
    """Enter a record or an enum in `named`, once. Two classes of one name are told apart by a prime."""
    name = kind.cls.__name__
    while name in named and named[name]["class"] is not kind.cls:
        name += "'"
    if name in named:
        return name
    entry = named[name] = {"class": kind.cls}
    if isinstance(kind, inspect.EnumType):
        entry["values"] = [member.value for member in kind.cls]
        return name
    if getattr(kind, "tag", None) is not None:
        entry["tag"] = [kind.tag_field, kind.tag]
    if isinstance(kind, inspect.NamedTupleType) or getattr(kind, "array_like", False):
        entry["stored as"] = "list"
    entry["fields"] = {field.encode_name: _field(field, named) for field in kind.fields}
    return name


def _field(field, named):
    described = {"type": _described(field.type, named)}
    if field.default is not msgspec.NODEFAULT:
        described["default"] = spelled_out(field.default)
    elif field.default_factory is not msgspec.NODEFAULT:
        described["default"] = spelled_out(field.default_factory())
    return described


def _without_classes(named):
    for name, entry in named.items():
        yield name, {key: part for key, part in entry.items() if key != "class"}
