"""Finding and reading a `.env` file as people really save one."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dotenv.parser import parse_stream

from bot.model.errors import HostError
from bot.model.saved_text import NotText, text_of

INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u202a-\u202e\x1a\x00]")
# What comes before a name in a line that a shell has added: the mark of UTF-16 as single bytes, `set` or `$env:`.
_SHELL_PREFIX = re.compile(r"^(?:ÿþ)?[ \t]*(?:set[ \t]+|\$env:)?", re.IGNORECASE)
_NAME = re.compile(r"[\w-]{1,40}")
_HIDDEN_BACKSLASH = "\0"


@dataclass(frozen=True)
class Assignment:
    where: str
    name: str
    value: str


def find(folder: Path) -> Path:
    """The file that is read, or where one would be written."""
    return next(iter(candidates(folder)), folder / ".env")


def candidates(folder: Path) -> list[Path]:
    """Notepad adds `.txt`, and browsers drop the dot. Other programs have an `env` too, so ours must show a sign."""
    dotted = [path for path in (folder / ".env", folder / ".env.txt") if path.is_file()]
    return dotted + [path for path in (folder / "env", folder / "env.txt") if holds_a_token(path)]


def holds_a_token(path: Path) -> bool:
    try:
        return bool(re.search(rb"(?i)DISCORD_TOKEN[ \t]*=[ \t]*[^\s#]", path.read_bytes().replace(b"\0", b"")))
    except OSError:
        return False


def lines(path: Path) -> list[str]:
    if not path.is_file():
        return []
    import ftfy

    try:
        text = text_of(path.read_bytes()).text
    except OSError as error:
        raise HostError(f"{path} cannot be read ({error.strerror}). Check that it belongs to this user.") from error
    except NotText as error:
        raise HostError(f"{path} {error}") from error
    # One line added in another encoding would garble the UTF-8 of all the rest.
    text = INVISIBLE.sub("", ftfy.fix_encoding(text))
    return [_SHELL_PREFIX.sub("", line) for line in text.replace("\xa0", " ").splitlines()]


def assignments(path: Path) -> Iterator[Assignment]:
    """Read every setting in the file. A line is never quoted back, since a stray one may be the token."""
    # python-dotenv would read the \n of "C:\new" as a line break.
    text = "\n".join(lines(path)).replace("\\", _HIDDEN_BACKSLASH)
    for binding in parse_stream(io.StringIO(text)):
        if binding.key is None and not binding.error:
            continue
        written = binding.original.string
        blank_lines = len(written) - len(written.lstrip("\n"))
        where = f"Line {binding.original.line + blank_lines} of {path}"
        name = binding.key or ""
        if binding.value is None or "\n" in binding.value or not _NAME.fullmatch(name):
            raise HostError(f"{where} is not of the form NAME=value, such as DISCORD_TOKEN=…. Mend it or remove it.")
        yield Assignment(where, name, binding.value.replace(_HIDDEN_BACKSLASH, "\\"))
