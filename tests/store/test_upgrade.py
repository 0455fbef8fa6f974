import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

import migrations
from bot.store import backups, migrating, revisions, schema, upgrade


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def test_the_models_and_the_migrations_are_equal(empty_database, tmp_path):
    with create_engine(f"sqlite:///{empty_database}").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    schema.metadata.create_all(create_engine(f"sqlite:///{tmp_path / 'models.db'}"))

    def clauses(path):
        """Alembic does not compare partial indexes or constraints' names."""
        statements = "\n".join(sql for sql in dump(path) if "alembic" not in sql)
        return {line.strip(" \t,;") for line in statements.replace(", home ", "\nhome ").splitlines()} - {""}

    assert clauses(empty_database) == clauses(tmp_path / "models.db")


@pytest.mark.parametrize(
    ("ending", "error", "words"),
    [
        ("raise RuntimeError('half done')", RuntimeError, "half done"),
        ("op.execute(\"INSERT INTO channels VALUES (1, 'nobody')\")", sqlite3.IntegrityError, "without their table"),
    ],
)
def test_a_migration_is_all_or_nothing(data_dir, tmp_path, ending, error, words):
    scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "scripts")
    (scripts / "versions" / "9999_broken.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', {revisions.known()[-1]!r}\n"
        f"def upgrade():\n    op.execute('CREATE TABLE half (x)')\n    op.drop_table('journal')\n    {ending}\n"
    )
    before = dump(data_dir / "whitebox.db")
    with pytest.raises(error, match=words):
        migrating.migrate(data_dir / "whitebox.db", scripts)
    assert dump(data_dir / "whitebox.db") == before


def test_a_backup_is_made_before_a_migration_and_not_otherwise(data_dir, monkeypatch):
    database = data_dir / "whitebox.db"
    upgrade.prepare(database)
    assert not backups.folder_of(database).exists()
    known = revisions.known()
    monkeypatch.setattr(revisions, "known", lambda: [*known, "9999"])
    upgrade.prepare(database)
    [backup] = backups.folder_of(database).iterdir()
    assert backup.name.startswith(f"before-upgrade-from-{known[-1]}")
    assert dump(backup) == dump(database)
