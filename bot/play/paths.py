"""The places in a table that actions most often depend on."""

from bot.journal.changes import table_path
from bot.model.shapes import FieldPath
from bot.model.table import split_id

CLOCK = table_path("clock")
DAY = table_path("clock", "day")


def sheet_path(member_id: str, *steps: str) -> FieldPath:
    character_id, hireling_id = split_id(member_id)
    if hireling_id:
        return table_path("characters", character_id, "sheet", "hirelings", hireling_id, *steps)
    return table_path("characters", character_id, "sheet", *steps)


def holdover_path(member_id: str) -> FieldPath:
    character_id, hireling_id = split_id(member_id)
    if hireling_id:
        return table_path("characters", character_id, "hireling_holdovers", hireling_id)
    return table_path("characters", character_id, "holdover")
