import json
import shutil
import subprocess
import sys
from enum import StrEnum
from pathlib import Path

import pytest
from msgspec import defstruct

from bot.store import revisions
from tests.stored.format import guard, snapshot
from tests.stored.format.comparing import breaks_between

ROOT = Path(__file__).parents[3]
REPORT = """
import json
from tests.stored.format import guard
print(json.dumps([guard.breaks_since("0002"), guard.misread_in(guard.DATABASES[1])]))
"""


def test_the_stored_types_change_only_with_a_migration():
    kept = snapshot.released().get(revisions.known()[-1])
    assert kept, "run python -m tests.stored"
    today = guard.todays_snapshot()
    # Backwards too: that release would open this database, and drop whatever has been added since.
    changes = breaks_between(today, kept) | breaks_between(kept, today)
    assert list(changes) == [], "add a migration, even an empty one, and run python -m tests.stored"


@pytest.mark.parametrize("revision", snapshot.released())
def test_what_a_release_wrote_means_the_same_today(revision):
    assert guard.breaks_since(revision) == {}


@pytest.mark.parametrize("dump", guard.DATABASES, ids=lambda dump: dump.name)
def test_every_stored_row_reads_as_it_was_written_and_its_undo_paths_resolve(dump):
    assert guard.misread_in(dump) == []


def found_after_planting(folder, old, new):
    """What the two guards say of a copy of the source in which `old` has been replaced throughout."""
    planted = 0
    for package in ("bot", "rules", "migrations", "tests/stored"):
        shutil.copytree(ROOT / package, folder / package)
    (folder / "tests/__init__.py").touch()
    for source in (*folder.glob("bot/**/*.py"), *folder.glob("rules/**/*.py")):
        text = source.read_text(encoding="utf-8")
        if old in text:
            source.write_text(text.replace(old, new), encoding="utf-8")
            planted += 1
    assert planted
    return json.loads(
        subprocess.run([sys.executable, "-c", REPORT], cwd=folder, stdout=subprocess.PIPE, check=True).stdout
    )


def test_both_guards_find_a_renamed_field(tmp_path):
    breaks, misread = found_after_planting(tmp_path, "by_referee", "by_the_judge")
    assert breaks["Who.by_referee"] == "is gone, or has another name"
    assert any('"by_referee":true' in fault for fault in misread)


def test_both_guards_find_a_changed_default(tmp_path):
    breaks, misread = found_after_planting(tmp_path, "by_referee: bool = False", "by_referee: bool = True")
    assert breaks["Who.by_referee"] == "has another default"
    assert any('"by_referee":true' in fault for fault in misread)


def test_a_rename_is_found_in_the_paths_of_undo(tmp_path):
    _, misread = found_after_planting(tmp_path, "holdover", "carryover")
    assert any("'holdover') leads nowhere" in fault for fault in misread)


def record(*fields, name="Thing", **options):
    return defstruct(name, fields, **options)


def breaks(old, new):
    return breaks_between(snapshot.snapshot_of({"column": old}), snapshot.snapshot_of({"column": new}))


BOTH_SIDES = StrEnum("Side", ["left", "right"])
ONE_SIDE = StrEnum("Side", ["left"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (record(("a", int)), record(("a", int), ("b", int, 0))),
        (record(("a", int)), record(("a", int | None, None))),
        (record(("a", int)), record(("a", int), name="Renamed")),
        (record(("a", list[int])), record(("a", tuple[float, ...]))),
        (ONE_SIDE, BOTH_SIDES),
        (BOTH_SIDES, str),
        (record(tag=True), record(tag=True) | record(name="Another", tag=True)),
    ],
)
def test_these_changes_break_nothing(old, new):
    assert breaks(old, new) == {}


def test_a_new_field_is_found_backwards_and_so_needs_a_migration():
    assert list(breaks(record(("a", int), ("b", int, 0)), record(("a", int)))) == ["Thing.b"]


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        (record(("a", int)), record(("a", int), ("b", int)), "Thing.b"),
        (record(("a", int, 0)), record(("a", int)), "Thing.a"),
        (record(("a", int | None)), record(("a", int)), "Thing.a"),
        (record(("a", dict[str, int])), record(("a", dict[str, str])), "Thing.a"),
        (record(("a", dict[str, int])), record(("a", dict[int, int])), "Thing.a"),
        (record(("a", tuple[int, int])), record(("a", tuple[int, int, int])), "Thing.a"),
        (list[record(("a", int, 1))], list[record(("a", int, 2))], "Thing.a"),
        (record(("a", int), ("b", int), array_like=True), record(("b", int), ("a", int), array_like=True), "Thing"),
        (record(tag=True), record(name="Renamed", tag=True), "column: Thing"),
        (record(("a", tuple[int, ...], ())), record(("a", tuple[int, ...], (1,))), "Thing.a"),
        (BOTH_SIDES, ONE_SIDE, "column"),
        (str, BOTH_SIDES, "column"),
    ],
)
def test_these_changes_are_breaks(old, new, place):
    assert list(breaks(old, new)) == [place]
