"""A test or a save that the referee calls for from several at once."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct

from bot.model.events import OpenRoll, Who
from bot.model.rolls.attribute_tests import Tested
from bot.model.rolls.saves import Saved
from rules.characters.attributes import Attribute
from rules.characters.classes import Hazard
from rules.rolls.expressions import Roll


class Called(OpenRoll, frozen=True):
    """A test, from those `named` or else from the party's characters."""

    kept_current: ClassVar[bool] = True
    attribute: Attribute
    modifier: int = 0
    reason: str = ""
    named: tuple[Who, ...] = ()


class SaveCalled(OpenRoll, frozen=True):
    """A save, from those `named` or else from the party and its hirelings.

    Those who fail take the `damage`, and with `half` the rest take half of it.
    """

    kept_current: ClassVar[bool] = True
    against: Hazard
    magic: bool = False
    modifier: int = 0
    reason: str = ""
    named: tuple[Who, ...] = ()
    damage: Roll | None = None
    half: bool = False


class CalledSave(Struct, frozen=True, omit_defaults=True):
    """One member's save, the damage that they took, and the HP that it left."""

    saved: Saved
    damage: int
    hp: int
    max_hp: int


class SavesMade(OpenRoll, frozen=True):
    """All that one tap rolled, so that one undo takes it back."""

    saves: tuple[CalledSave, ...]


@dataclass(frozen=True)
class Call:
    """The card as it is now. It has `tests` or `saves`, by what was called for."""

    key: str
    called: Called | SaveCalled
    tests: list[Tested]
    saves: list[CalledSave]
    waiting: list[Who]
    undone: bool

    @property
    def rolled(self) -> list[Who]:
        return [tested.who for tested in self.tests] + [one.saved.who for one in self.saves]
