"""Schema, engine, queries and backups."""
