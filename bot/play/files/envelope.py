"""Writing a file with its format and version, and reading one back however an editor has saved it."""

import json
import re
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from bot.model.errors import Refusal
from bot.model.results import File

B = TypeVar("B", bound=msgspec.Struct)
_CHOICES = ("ancestry", "class", "modifiers", "secret_holdover", "uncertain")  # Read in any letter case.


@dataclass(frozen=True)
class Format(Generic[B]):
    """`body` holds every field but `format` and `version`. A new version must go on reading the old ones."""

    name: str
    version: int
    body: type[B]
    largest: int
    size_in_words: str

    def write(self, title: str, body: B) -> File:
        document = {"format": self.name, "version": self.version, **msgspec.to_builtins(body, str_keys=True)}
        stem = re.sub(r"[\W_]+", "-", title).strip("-") or self.name.split()[-1]
        return File(f"{stem}.json", msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n")

    def check_size(self, size: int) -> None:
        if size > self.largest:
            raise Refusal(f"That file is over {self.size_in_words}, the limit for a {self.name} file.")

    def read(self, content: bytes) -> B:
        self.check_size(len(content))
        document = _parse(content)
        if not isinstance(document, dict) or document.pop("format", None) != self.name:
            raise Refusal(f"That is not a {self.name} file: its “format” field should be “{self.name}”.")
        version = document.pop("version", None)
        if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version):
            version = int(version)
        if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
            raise wrong_field("version", f"it should be {self.version}")
        if version > self.version:
            raise Refusal(
                f"That file is from a newer version of the format; this bot reads up to version {self.version}. "
                "Ask the admin to upgrade it."
            )
        try:
            return msgspec.convert(document, self.body, strict=False, str_keys=True)
        except msgspec.ValidationError as error:
            problem, _, place = str(error).replace("`", "").partition(" - at ")
            raise wrong_field(place.removeprefix("$.") or "the top level", problem[:1].lower() + problem[1:]) from error


def wrong_field(field: str, problem: str) -> Refusal:
    return Refusal(f"The file is wrong at {field[:100]}: {problem[:200].rstrip('.')}. Nothing was imported.")


def _parse(content: bytes) -> Any:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")  # What Notepad calls ANSI.
    try:
        return json.loads(text.strip("\ufeff\x1a"), object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is not valid JSON at {where} ({error.msg}). Mend it, or export again.") from error
    except (RecursionError, ValueError) as error:
        raise Refusal("That file is nested too deeply, or holds an endless number. Export it again.") from error


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        name = _whole(name)  # noqa: PLW2901
        if name in fields:
            raise wrong_field(name, "it is given twice")
        fields[name] = _whole(value.strip().lower() if name in _CHOICES and isinstance(value, str) else value)
    return fields


def _whole(value: Any) -> Any:
    """JSON can spell half of a character, which nothing downstream can encode."""
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return value.encode(errors="ignore").decode() if isinstance(value, str) else value
