"""Tables, their channels and characters, and the journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.String(24)


def _belongs_to_table(child: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["table_id"], ["tables.id"], name=f"fk_{child}_table_id", deferrable=True, initially="DEFERRED"
    )


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", KEY, nullable=False),
        sa.Column("guild", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("referee", sa.BigInteger, nullable=False),
        sa.Column("reign", sa.Integer, nullable=False),
        sa.Column("ended", sa.Boolean, nullable=False),
        *(
            sa.Column(name, sa.JSON, nullable=False)
            for name in ("house", "clock", "active", "drafts", "timers", "secret_timers", "charts")
        ),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("ix_tables_guild", "tables", ["guild"])

    op.create_table(
        "channels",
        sa.Column("id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("table_id", KEY, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_channels"),
        _belongs_to_table("channels"),
    )
    op.create_index("ix_channels_table_id", "channels", ["table_id"])

    op.create_table(
        "characters",
        sa.Column("id", KEY, nullable=False),
        sa.Column("table_id", KEY, nullable=False),
        sa.Column("owner", sa.BigInteger, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("sheet", sa.JSON, nullable=False),
        sa.Column("holdover", sa.JSON, nullable=False),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.Column("away", sa.Boolean, nullable=False),
        sa.Column("last_weapon", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_characters"),
        _belongs_to_table("characters"),
    )
    op.create_index("ix_characters_table_id", "characters", ["table_id"])

    op.create_table(
        "journal",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.Column("key", KEY, nullable=False),
        sa.Column("table_id", KEY, nullable=False),
        sa.Column("interaction", sa.BigInteger),
        sa.Column("kind", sa.String(40), nullable=False),
        sa.Column("event", sa.JSON, nullable=False),
        sa.Column("actor", sa.BigInteger, nullable=False),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("in_private_thread", sa.Boolean, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("trail", sa.JSON, nullable=False),
        sa.Column("about", KEY),
        sa.Column("keeper", sa.BigInteger),
        sa.Column("dm_to", sa.BigInteger),
        sa.Column("message", sa.BigInteger),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_journal"),
        sa.UniqueConstraint("key", name="uq_journal_key"),
        _belongs_to_table("journal"),
    )
    op.create_index("ix_journal_reader", "journal", ["table_id", "keeper", "id"])
    for column, unique in (("interaction", True), ("about", False), ("dm_to", False)):
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            f"ix_journal_{column}", "journal", [column], unique=unique, sqlite_where=is_set, postgresql_where=is_set
        )
