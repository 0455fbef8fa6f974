"""Which release a database file belongs to."""

from pathlib import Path

import migrations
from bot.model.errors import HostError
from bot.store import sqlite


def known() -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    scripts = (Path(migrations.__file__).parent / "versions").glob("[0-9]*.py")
    return sorted(script.name.partition("_")[0] for script in scripts)


def check(path: Path, *, thoroughly: bool = False) -> str | None:
    """The file's revision, or None if it is empty. Anything this release cannot open is refused untouched."""
    damaged = f"{path} is damaged, or is not a database. Use a backup: whitebox-bot restore FILE."
    try:
        revision = sqlite.revision_of(path)
        if thoroughly and not sqlite.is_sound(path):
            raise HostError(damaged)
    except sqlite.Error as error:
        if error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            raise HostError(damaged) from error
        raise HostError(f"{path} cannot be read ({error}). Check its owner, and the room on its disk.") from error
    if revision == "":
        raise HostError(f"{path} is not a whitebox-bot database. Check the path.")
    if revision is not None and revision not in known():
        raise HostError(f"{path} is from a newer release of whitebox-bot and was left untouched. Upgrade the bot.")
    return revision
