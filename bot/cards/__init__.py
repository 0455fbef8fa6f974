"""Results in, messages out. All escaping and all of Discord's length limits are dealt with here."""

# These register the wording of each public event with `describe`.
from bot.cards import changes, rolls, secrets, tables, undo  # noqa: F401
