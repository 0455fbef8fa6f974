"""Whether what was written under one snapshot reads back the same under another."""


def breaks_between(old, new):
    """What would be lost or misread, by place: {"Who.by_referee": "is gone, or has another name"}."""
    comparison = _Comparison(old["named"], new["named"])
    for column, kind in old["columns"].items():
        if column in new["columns"]:
            comparison.compare(column, kind, new["columns"][column])
        else:
            comparison.breaks[column] = "is gone"
    return comparison.breaks


class _Comparison:
    """It walks both snapshots in step, so a class whose name is never stored is free to take another."""

    def __init__(self, old_named, new_named):
        self.breaks = {}
        self._old_named = old_named
        self._new_named = new_named
        self._compared = set()

    def compare(self, place, old, new):
        successors = {_form(_looked_up(option, self._new_named)): option for option in _options(new)}
        if "any" in successors:
            return
        for option in _options(old):
            before = _looked_up(option, self._old_named)
            successor = successors.get(_form(before))
            if successor is None and _form(before) == "int":
                successor = successors.get("float")
            if successor is not None:
                self._compare_alike(place, option, successor)
            elif isinstance(before, dict) and "tag" in before:
                self.breaks[f"{place}: {option}"] = "is gone, or has another name"
            else:
                self.breaks[place] = f"cannot hold {option} any more"

    def _compare_alike(self, place, old, new):
        before = _looked_up(old, self._old_named)
        after = _looked_up(new, self._new_named)
        match before:
            case {"fields": _}:
                self._compare_records(old, new)
            case {"values": values}:
                if isinstance(after, dict) and (lost := [value for value in values if value not in after["values"]]):
                    self.breaks[place] = f"cannot hold {lost} any more"
            case {"list of": member}:
                self.compare(place, member, after["list of"])
            case {"dict of": member}:
                self.compare(place, before["by"], after["by"])
                self.compare(place, member, after["dict of"])
            case {"in order": members}:
                for member, successor in zip(members, after["in order"], strict=True):
                    self.compare(place, member, successor)
            case _ if isinstance(after, dict):
                self.breaks[place] = f"held any {old}, and takes only {after['values']}"

    def _compare_records(self, old, new):
        if (old, new) in self._compared:
            return
        self._compared.add((old, new))
        before = self._old_named[old]["fields"]
        after = self._new_named[new]["fields"]
        if "stored as" in self._old_named[old] and list(after)[: len(before)] != list(before):
            self.breaks[old] = "is stored as a list, and its fields have moved"
        for name, field in after.items():
            if name not in before and "default" not in field:
                self.breaks[f"{old}.{name}"] = "is new, and has no default"
        for name, field in before.items():
            place = f"{old}.{name}"
            if name not in after:
                self.breaks[place] = "is gone, or has another name"
            elif "default" in field and not _same_default(field, after[name]):
                self.breaks[place] = "has another default"
            else:
                self.compare(place, field["type"], after[name]["type"])


def _same_default(old, new):
    return "default" in new and _same_value(old["default"], new["default"])


def _same_value(old, new):
    """A record may have gained fields, but an empty dict has to stay empty."""
    if old and isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and _same_value(part, new[key]) for key, part in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_same_value, old, new))
    return old == new


def _options(kind):
    return kind["one of"] if isinstance(kind, dict) and "one of" in kind else [kind]


def _looked_up(kind, named):
    return named.get(kind, kind) if isinstance(kind, str) else kind


def _form(kind):
    """What tells the options of a union apart in JSON."""
    match kind:
        case {"fields": _}:
            return ("record", kind.get("stored as"), *kind.get("tag", ()))
        case {"values": [first, *_]}:
            return type(first).__name__
        case {"in order": members}:
            return ("in order", len(members))
        case {"list of": _}:
            return "list"
        case {"dict of": _}:
            return "dict"
    return kind
