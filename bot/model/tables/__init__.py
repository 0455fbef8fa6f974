"""The table itself: its referee, its logs and its undo."""
