"""Hirelings in the party, conditions, and the key of an adventure.

Their fields have defaults, so most older rows read as they are. The revision keeps an older release away from newer
rows, whose fields it would drop. Like every migration, it imports nothing of the bot's, so later changes cannot
alter it.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

HIRELING_HP = 3


def upgrade() -> None:
    _make_a_table_for_rooms()
    _give_entries_a_home()
    _bar_splits_with_an_erased_share()
    _give_hirelings_hit_points(op.get_bind())
    _word_hirelings_wounds_as_anyones(op.get_bind())


def _make_a_table_for_rooms() -> None:
    op.create_table(
        "rooms",
        sa.Column("table_id", sa.String(24), nullable=False),
        sa.Column("keeper", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.String(24), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("table_id", "keeper", "key", name="pk_rooms"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_rooms_table_id", deferrable=True, initially="DEFERRED"
        ),
    )


def _give_entries_a_home() -> None:
    """It is known for those in a channel that some table has or had. A thread's parent was never stored."""
    op.add_column("journal", sa.Column("home", sa.BigInteger()))
    op.execute(
        """UPDATE journal SET home = channel WHERE channel IN (
            SELECT id FROM channels
            UNION SELECT json_extract(event, '$.channel') FROM journal WHERE kind = 'ChannelLinked'
        )"""
    )


def _bar_splits_with_an_erased_share() -> None:
    """A split's changes add up to nothing, unless one player's have been erased. Undoing the rest would make coins."""
    op.execute(
        """UPDATE journal SET effects = json_set(effects, '$.barred', 'erasure') WHERE kind = 'HoardSplit' AND 0 != (
            SELECT total(json_extract(value, '$[2]')) FROM json_each(effects, '$.changes')
            WHERE json_extract(value, '$[0]') = '+'
        )"""
    )


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _give_hirelings_hit_points(database: sa.Connection) -> None:
    """One who did not fight had none. They get them on the sheets, and wherever an undo would put them back."""
    for key, stored in database.exec_driver_sql("SELECT id, state FROM characters").all():
        state = json.loads(stored)
        for hireling in state["sheet"].get("hirelings", []):
            _give_hit_points(hireling)
        database.exec_driver_sql("UPDATE characters SET state = ? WHERE id = ?", (_text(state), key))

    about_hirelings = "SELECT id, effects FROM journal WHERE kind IN ('Hired', 'Dismissed')"
    for key, stored in database.exec_driver_sql(about_hirelings).all():
        effects = json.loads(stored)
        _mend_changes(effects.get("changes", []))
        database.exec_driver_sql("UPDATE journal SET effects = ? WHERE id = ?", (_text(effects), key))


def _give_hit_points(hireling: dict[str, Any] | None) -> None:
    if hireling and not hireling.get("max_hp"):
        hireling.update(hp=HIRELING_HP, max_hp=HIRELING_HP)


def _mend_changes(changes: list[list[Any]]) -> None:
    """A change is ["=", path, before, after] or ["+", path, amount]."""
    for change in changes:
        match change:
            case ["=", [*_, "hirelings", _], before, after, *_]:
                _give_hit_points(before)
                _give_hit_points(after)
            case ["=", [*hireling, "max_hp"], 0, *_]:
                # They were given numbers later, which took their hit points up from none.
                change[2] = HIRELING_HP
                for other in changes:
                    if other[:2] == ["+", [*hireling, "hp"]]:
                        other[2] -= HIRELING_HP


def _word_hirelings_wounds_as_anyones(database: sa.Connection) -> None:
    """A hireling's change of HP was a kind of event of its own. It also stands inside the entry of its undoing."""
    old_kind = "HirelingHpChanged"
    holding_one = (
        "SELECT id, event FROM journal WHERE kind = ? OR (kind = 'Undone' AND json_extract(event, '$.event.type') = ?)"
    )
    for key, stored in database.exec_driver_sql(holding_one, (old_kind, old_kind)).all():
        event = json.loads(stored)
        change = event.get("event", event)
        change.update(type="HpChanged", amount=max(0, change["roll"]["total"]))
        database.exec_driver_sql(
            "UPDATE journal SET kind = ?, event = ? WHERE id = ?", (event["type"], _text(event), key)
        )
