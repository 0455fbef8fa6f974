"""A group test."""

from dataclasses import dataclass
from typing import ClassVar

from bot.model.events import OpenRoll, Who
from bot.model.rolls.attribute_tests import Tested
from rules.characters.attributes import Attribute


class Called(OpenRoll, frozen=True):
    kept_current: ClassVar[bool] = True
    attribute: Attribute
    modifier: int = 0
    reason: str = ""


@dataclass(frozen=True)
class Call:
    key: str
    called: Called
    rolled: list[Tested]
    waiting: list[Who]
    undone: bool
