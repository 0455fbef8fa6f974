"""Days of rest."""

DAYS_TO_HEAL_ALL, MOST_DAYS = 28, 365


def healing(wounds: int, days: int) -> int:
    """A day heals 1 HP, and four weeks heal all."""
    return wounds if days >= DAYS_TO_HEAL_ALL else min(wounds, days)
