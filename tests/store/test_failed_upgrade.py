"""A service manager starts the bot again and again, so an upgrade that fails does so many times."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.model.errors import HostError
from bot.store import backups, checks, revisions, upgrade

FIRST_RELEASE = Path(__file__).parents[1] / "stored" / "database-0001.sql"


def change(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


@pytest.fixture
def old(tmp_path):
    database = tmp_path / "whitebox.db"
    change(database, FIRST_RELEASE.read_text(encoding="utf-8"))
    return database


def in_place_of_the_child(monkeypatch, code):
    run = subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda _, **options: run([sys.executable, "-c", code], **options))


def fail_to_start(database, words):
    with pytest.raises(HostError, match=words):
        upgrade.prepare(database)
    assert revisions.check(database) == "0001"


def test_an_upgrade_that_keeps_failing_leaves_one_backup_of_each_state(old):
    change(old, "UPDATE characters SET sheet = 'xyzzy' WHERE position = 2")
    for _ in range(2):
        fail_to_start(old, r"failed \(JSONDecodeError\), and it is as it was")
    assert len(backups.newest_first(old)) == 1

    change(old, "DELETE FROM characters WHERE position = 2")
    upgrade.prepare(old)
    assert [checks.count(backup).characters for backup in backups.newest_first(old)] == [4, 5]


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        pytest.param(
            "import signal; signal.raise_signal(signal.SIGKILL)",
            "killed by signal 9, perhaps for lack of memory",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal"),
        ),
        ("raise SystemExit(1)", "ended with status 1"),
        ("import a_missing_package", "No module named 'a_missing_package'"),
    ],
)
def test_an_upgrade_that_is_cut_short_says_how_and_blames_no_file(old, monkeypatch, ending, words):
    in_place_of_the_child(monkeypatch, ending)
    for _ in range(3):
        fail_to_start(old, words)
    assert len(backups.newest_first(old)) == 1
    with pytest.raises(HostError, match=words) as raised:
        checks.verify(old)
    assert "damaged" not in str(raised.value)
