"""Bad input. Each message is written for the player who typed it."""


class RuleError(ValueError):
    """Something that the rules cannot do."""


class DiceError(RuleError):
    """Dice notation that cannot be read, or that is past a limit."""


def require_within(what: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise RuleError(f"{what} goes from {least:,} to {most:,}.")
