"""The data folder: its lock, and backing up and restoring what is in it."""

import logging
import os
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from bot.host.settings import Settings
from bot.model.errors import HostError
from bot.store import backups, checks, drafts, sqlite, upgrade

log = logging.getLogger(__name__)

BACKUP_CHECK_SECONDS = 3_600


@contextmanager
def sole_use(settings: Settings) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    lock = FileLock(settings.data_dir / "whitebox.lock", timeout=0, mode=sqlite.OWNER_ONLY)
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise HostError(f"whitebox-bot is already running on {settings.database}. Stop that copy first.") from error
    except OSError as error:
        raise HostError(
            f"{settings.data_dir} cannot be used ({error.strerror}). Set DATA_DIR to a folder this user can write to."
        ) from error
    try:
        backups.clear_leftovers(settings.database)
        yield
    finally:
        lock.release()


def make_ready(database: Path) -> None:
    """Everything that must hold before the first roll. The caller holds the lock."""
    checks.require_permissions(database)
    backups.refuse_if_emptied(database)
    upgrade.prepare(database)
    checks.require_a_write(database)


def back_up(settings: Settings, target: Path | None) -> str:
    database = settings.database
    backups.refuse_if_emptied(database)
    if not sqlite.size_of(database):
        raise HostError(f"There is no database at {database} yet. Check DATA_DIR, or start the bot first.")
    if target is None or os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises in a folder that is shut)
        target = backups.dated(database, "backup", target)
    backups.make(database, target)
    return f"Backed up and verified ({checks.count(target)}): {target.resolve()}"


def restore(settings: Settings, backup: Path) -> str:
    database = settings.database
    with sole_use(settings), _located(backup, database) as file:
        kept = backups.restore(file, database)
        restored = f"Restored {database} ({checks.count(database)})."
    if kept:
        return f"{restored} What it replaced is kept at {kept}"
    return restored


@contextmanager
def _located(backup: Path, database: Path) -> Iterator[Path]:
    """A path, the name of a file among the backups, or `-` for standard input, which reaches into a container."""
    if str(backup) != "-":
        among_backups = backups.folder_of(database) / backup
        is_only_a_name = not os.access(backup, os.F_OK) and os.access(among_backups, os.F_OK)
        yield among_backups if is_only_a_name else backup
        return
    if sys.stdin.isatty():
        raise HostError("Send the backup in, like this: whitebox-bot restore - < FILE")
    try:
        with drafts.beside(database.with_name(f"{database.name}-piped.db")) as received:
            with received.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
            try:
                yield received
            except HostError as error:
                raise HostError(str(error).replace(str(received), "The file sent in")) from error
    except OSError as error:
        raise HostError(f"The file could not be saved in {database.parent} ({error.strerror}).") from error


def start_daily_backups(database: Path) -> None:
    """In a thread that is simply dropped at exit, so that a long backup cannot hold up a stop."""
    threading.Thread(target=_back_up_daily, args=[database], daemon=True).start()


def _back_up_daily(database: Path) -> None:
    while True:
        try:
            if made := backups.make_daily(database, datetime.now(UTC).date()):
                log.info("Made the daily backup, %s", made)
        except (HostError, OSError) as error:
            log.warning("The daily backup failed, and will be tried again in an hour: %s", error)
        time.sleep(BACKUP_CHECK_SECONDS)
