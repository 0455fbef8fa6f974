"""The places in a table that actions most often depend on."""

from bot.journal.changes import table_path
from bot.model.shapes import FieldPath

CLOCK, DAY = table_path("clock"), table_path("clock", "day")


def sheet_path(character_id: str, *steps: str) -> FieldPath:
    return table_path("characters", character_id, "sheet", *steps)


def holdover_path(character_id: str) -> FieldPath:
    return table_path("characters", character_id, "holdover")
