"""Options or a press, then one `play` call, then one card. Importing a module registers its commands and controls."""

from bot.cogs import (  # noqa: F401
    belongings,
    characters,
    creation,
    help,  # noqa: A004
    referee,
    rolls,
    rulings,
    screen,
    secret_rolls,
    sheets,
    tables,
    undo,
)
from bot.cogs.commands import COMMANDS

__all__ = ["COMMANDS"]
