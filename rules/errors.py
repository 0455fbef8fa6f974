"""Bad input. Each message is written for the player who typed it."""


class RuleError(ValueError):
    """Says what the rules cannot do, in words for the player who asked.

    >>> modifier(25)
    Traceback (most recent call last):
    rules.errors.RuleError: A score runs from 3 to 18, not 25.
    """


class DiceError(RuleError):
    """Says why dice notation cannot be read, or which limit it is past.

    >>> roll_dice(lambda sides: 1, "1d6 / 0")
    Traceback (most recent call last):
    rules.errors.DiceError: That could divide by zero.
    """


def require_within(what: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise RuleError(f"{what} goes from {least:,} to {most:,}.")
