"""Everyday dice."""

from bot.model.events import OpenRoll, SecretRoll, Who
from rules.rolls.expressions import Roll


class DiceRolled(OpenRoll, frozen=True):
    who: Who
    notation: str
    rolls: tuple[Roll, ...]
    reason: str = ""


class SecretDice(SecretRoll, frozen=True):
    rolled: DiceRolled
