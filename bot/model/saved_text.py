"""The text of a file that a person has saved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# With NUL left out, a line of UTF-16 reads rightly among single bytes. Old editors end a file with Ctrl-Z.
_FILE_MARKS = ("\0", "\ufeff", "\x1a")
_CONTROL_CHARACTER = re.compile("[\x01-\x08\x0e-\x19\x1b-\x1f]")
# No editor writes these, and ftfy takes time by the square of their number.
_NOT_QUITE_UTF8 = (re.compile(rb"\xc0\x80"), re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]"))
_SLICE = 65_536


class NotText(ValueError):
    """The message goes on from the file's name, as in "That file …", and quotes nothing from it."""

    def __init__(self) -> None:
        super().__init__("is not plain text, or is damaged. Save it as UTF-8: in Notepad, Save As, then Encoding.")


@dataclass(frozen=True)
class SavedText:
    """Where it is not `unicode`, the letters beyond ASCII are a guess."""

    text: str
    unicode: bool


class _Interruptible(bytes):
    """ftfy goes through a file's bytes in one step, which for 10 MB holds up every other thread for 0.3 s."""

    def __iter__(self) -> Iterator[int]:
        for start in range(0, len(self), _SLICE):
            yield from self[start : start + _SLICE]


def text_of(content: bytes) -> SavedText:
    """Read a file in UTF-8, UTF-16 or Windows-1252."""
    import ftfy

    is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    if not is_utf16 and any(odd.search(content) for odd in _NOT_QUITE_UTF8):
        raise NotText
    try:
        text, encoding = ftfy.guess_bytes(_Interruptible(content))
    except UnicodeError as error:
        raise NotText from error
    if "\0" in text and _CONTROL_CHARACTER.search(text):
        raise NotText
    for mark in _FILE_MARKS:
        text = text.replace(mark, "")
    return SavedText(text, unicode=encoding.startswith("utf"))
