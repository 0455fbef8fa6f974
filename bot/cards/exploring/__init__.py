"""Time, doors, encounters and rest."""
