"""Bad input. Each message is written for the player who typed it."""


class RuleError(ValueError):
    """Something that the rules cannot do."""


class DiceError(RuleError):
    """Dice notation that cannot be read, or that is past a limit."""
