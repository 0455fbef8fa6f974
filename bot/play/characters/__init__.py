"""Characters and their hirelings."""
