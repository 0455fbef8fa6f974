"""Counts, whose changes are taken back as differences, and lists that have a limit."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

COUNT = "count"
QUANTITY = "quantity"

SEVERAL_LINES = "several lines"
"""Marks a text that keeps its line breaks."""
LARGEST_NUMBER = 10**12

Count = Annotated[int, COUNT]
"""Never below zero, such as hit points or coins."""

Quantity = Annotated[int, QUANTITY]
"""How many there are of a thing in a list. At zero the thing is gone."""


@dataclass(frozen=True, slots=True)
class AtMost:
    """Marks a list with its limit, which every change to a table is then held to."""

    limit: int
    things: str


@dataclass(frozen=True, slots=True)
class Within:
    """Marks a number with its least and most, or a text with its least and most characters."""

    least: int
    most: int


class Direction(StrEnum):
    """Which way a count is changed."""

    DOWN = "-"
    UP = "+"
    SET = "="
