"""Bringing a database up to this release's schema, all or nothing."""

import subprocess
import sys
from pathlib import Path

import migrations
from bot.model.errors import HostError
from bot.store import backups, revisions, sqlite


def prepare(path: Path) -> None:
    """Create or migrate the database. The caller holds the data folder's lock."""
    revision = revisions.check(path) if path.exists() else None
    if revision == revisions.known()[-1]:
        return
    if revision is not None:
        backups.make(path, backups.dated(path, f"before-upgrade-from-{revision}"))
    sqlite.create_private(path)
    # In a process of its own, so that the bot does not carry Alembic's 12 MB for as long as it runs.
    command = [sys.executable, "-P", "-m", __name__, str(path)]
    finished = subprocess.run(command, capture_output=True, text=True, check=False)  # noqa: S603 (our own module)
    if finished.returncode:
        cause = finished.stderr.strip().rpartition("\n")[2]
        raise HostError(f"Upgrading {path} failed, and it is as it was. Check that the disk has room. ({cause})")


def migrate(path: Path, scripts: Path = Path(migrations.__file__).parent) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    with sqlite.migrating_engine(path).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


if __name__ == "__main__":
    try:
        migrate(Path(sys.argv[1]))
    except Exception as error:  # noqa: BLE001 (the parent shows one line)
        sys.exit(repr(getattr(error, "orig", error)))
