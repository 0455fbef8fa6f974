"""A modifier that is typed into a roll says whose word it is."""

from bot.play.view import View
from rules.rolls.dice import Term, named


def giver(view: View) -> str:
    return "referee" if view.is_referee else "player"


def typed_modifier(view: View, modifier: int) -> tuple[Term, ...]:
    """Return it as a term of the sum, such as "+2 player", or no term for 0."""
    return named((giver(view), modifier))
