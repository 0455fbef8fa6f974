"""Alembic migrations, run at start-up by `bot.store.upgrade`."""
