"""Hirelings in the party, conditions, and the key of an adventure.

Their fields have defaults, so older rows read as they are. The revision keeps an older release away from newer rows,
whose fields it would drop. Like every migration, it imports nothing of the bot's, so later changes cannot alter it.
"""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """No row has to change."""
