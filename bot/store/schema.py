"""The database as it is today. A test holds this equal to what the migrations build."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)
KEY = String(24)


def _table_id(*, index: bool) -> Column[str]:
    # Deferred, so that a group commit may run its statements in any order.
    parent = ForeignKey("tables.id", deferrable=True, initially="DEFERRED")
    return Column("table_id", KEY, parent, nullable=False, index=index)


def _index_where_set(column: str, *, unique: bool = False) -> Index:
    is_set = text(f"{column} IS NOT NULL")
    return Index(f"ix_journal_{column}", column, unique=unique, sqlite_where=is_set, postgresql_where=is_set)


tables = Table(
    "tables",
    metadata,
    Column("id", KEY, primary_key=True),
    Column("guild", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("referee", BigInteger, nullable=False),
    Column("reign", Integer, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("house", JSON, nullable=False),
    Column("clock", JSON, nullable=False),
    Column("active", JSON, nullable=False),
    Column("drafts", JSON, nullable=False),
    Column("timers", JSON, nullable=False),
    Column("secret_timers", JSON, nullable=False),
    Column("charts", JSON, nullable=False),
)

channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _table_id(index=True),
)

characters = Table(
    "characters",
    metadata,
    Column("id", KEY, primary_key=True),
    _table_id(index=True),
    Column("owner", BigInteger, nullable=False),
    Column("position", Integer, nullable=False),
    Column("sheet", JSON, nullable=False),
    Column("holdover", JSON, nullable=False),
    Column("retired", Boolean, nullable=False),
    Column("away", Boolean, nullable=False),
    Column("last_weapon", Text),
)

journal = Table(
    "journal",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("key", KEY, nullable=False, unique=True),
    _table_id(index=False),
    Column("interaction", BigInteger),
    Column("kind", String(40), nullable=False),
    Column("event", JSON, nullable=False),
    Column("actor", BigInteger, nullable=False),
    Column("channel", BigInteger, nullable=False),
    Column("in_private_thread", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("day", Integer, nullable=False),
    Column("trail", JSON, nullable=False),
    Column("about", KEY),
    Column("keeper", BigInteger),
    Column("dm_to", BigInteger),
    Column("message", BigInteger),
    Column("undone", Boolean, nullable=False),
    Index("ix_journal_reader", "table_id", "keeper", "id"),
    _index_where_set("interaction", unique=True),
    _index_where_set("about"),
    _index_where_set("dm_to"),
)
