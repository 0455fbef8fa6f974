"""Verified copies of the database, and putting one back."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from bot.model.errors import HostError
from bot.store import revisions, sqlite

DAILY_BACKUPS_KEPT = 14


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def dated(database: Path, label: str, folder: Path | None = None) -> Path:
    """A free name, by default in the backups folder."""
    stem = (folder or folder_of(database)) / f"{label}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    names = (Path(f"{stem}{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    return next(name for name in names if not name.exists())


def make(database: Path, target: Path) -> None:
    """Safe while the bot runs. `target` appears only once it is whole and has passed the integrity check."""
    if target.exists():
        raise HostError(f"{target} exists already. Choose another name; a backup never overwrites a file.")
    with _verified_copy(database, target) as copy:
        _put_in_place(copy, target)


def make_daily(database: Path, today: date) -> Path | None:
    """Today's backup, unless it is there already. Old ones go only after a new one is safe."""
    target = folder_of(database) / f"daily-{today.isoformat()}.db"
    if target.exists():
        return None
    for interrupted in target.parent.glob("daily-*.partial*"):
        interrupted.unlink()
    make(database, target)
    others = sorted(old for old in target.parent.glob("daily-????-??-??.db") if old != target)
    for old in others[: 1 - DAILY_BACKUPS_KEPT]:
        old.unlink()
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the replaced database was kept. The caller holds the data folder's lock."""
    if not backup.is_file():
        raise HostError(f"There is no file at {backup}. Backups are kept in {folder_of(database)}.")
    if revisions.check(backup, thoroughly=True) is None:
        raise HostError(f"{backup} is empty. Choose another backup.")
    with _verified_copy(backup, database) as copy:
        kept = _keep(database) if database.exists() else None
        for leftover in sqlite.side_files(database):
            leftover.unlink(missing_ok=True)
        _put_in_place(copy, database)
    return kept


def _keep(database: Path) -> Path:
    kept = dated(database, "before-restore")
    try:
        make(database, kept)
    except HostError:
        # Too damaged to copy as a database, so its bytes are kept as they are.
        for source, target in zip(
            [database, *sqlite.side_files(database)], [kept, *sqlite.side_files(kept)], strict=True
        ):
            if source.exists():
                shutil.copy2(source, target)
    return kept


@contextmanager
def _verified_copy(source: Path, beside: Path) -> Iterator[Path]:
    copy = beside.with_name(f"{beside.name}.partial")
    try:
        beside.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy.unlink(missing_ok=True)
        sqlite.copy(source, copy)
        if not sqlite.is_sound(copy):
            raise HostError(f"The copy of {source} failed its check. Run whitebox-bot doctor.")
        yield copy
    except (OSError, sqlite.Error) as error:
        raise HostError(f"Could not write {beside} ({error}). Check the folder and the room on its disk.") from error
    finally:
        for leftover in (copy, *sqlite.side_files(copy)):
            if leftover.exists():
                leftover.unlink()


def _put_in_place(copy: Path, target: Path) -> None:
    with copy.open("rb+") as file:
        os.fsync(file.fileno())
    copy.replace(target)
    if os.name == "posix":  # The new name, too, has to survive a power cut.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
