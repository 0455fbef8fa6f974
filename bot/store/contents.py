"""Reading a whole database file, to prove that the bot could."""

import sqlite3
from pathlib import Path

import msgspec
from sqlalchemy import NullPool, create_engine, select
from sqlalchemy.exc import DBAPIError

from bot.store import schema, sqlite


def read_every_row(path: Path) -> None:
    """Decode all of a database at today's revision. Raises ValueError for a row that cannot be read."""

    def connect() -> sqlite3.Connection:
        database = sqlite3.connect(sqlite.uri(path.resolve(), "ro"), uri=True)
        database.text_factory = bytes.decode  # SQLite's own error for text that is not UTF-8 quotes the row.
        return database

    try:
        with create_engine("sqlite://", creator=connect, poolclass=NullPool).connect() as connection:
            for table in schema.metadata.sorted_tables:
                for _ in connection.execute(select(table)):
                    pass  # Fetching a row decodes it.
    except (msgspec.DecodeError, TypeError) as error:
        raise ValueError("a row cannot be read") from error
    except DBAPIError as error:
        raise error.orig or error from None
