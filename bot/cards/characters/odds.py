"""The chances of an attribute test."""

from fractions import Fraction

from bot.cards import text
from bot.cards.actions import Action
from bot.cards.card import Button, Card
from bot.cards.text import bold, dotted, small
from bot.model.characters.sheets import Chances

BAR_CELLS = 10


def odds(chances: Chances, *, public: bool = False) -> Card:
    def bar(chance: Fraction) -> str:
        filled = max(round(chance * BAR_CELLS), 1 if chance else 0)
        return f"`{'█' * filled}{'░' * (BAR_CELLS - filled)}` {float(chance):.1%}"

    roll = f"2d6 {text.terms(chances.terms)}".rstrip()
    lines = [
        dotted(bold(chances.name or "An average score"), chances.attribute.title(), roll),
        *(f"{bar(chance)} {result}" for result, chance in chances.odds.results.items()),
        f"{bar(chances.odds.success)} **success overall**",
        small("Uncertain counts as success at a cost." if chances.at_a_cost else "Overall counts the secret d6."),
    ]
    share = Button("Share", Action.SHARE_ODDS.id(chances.character_id, chances.attribute, chances.modifier))
    return Card(lines, [] if public else [[share]], public)
