"""Reading foes: names with counts, and stat lines."""
