"""What happens in the open. Any player may be shown any field here."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from rules.ancestries import Ancestry
from rules.attribute_tests import AttributeTest
from rules.attributes import Attribute, Scores
from rules.classes import CharacterClass, Hazard
from rules.clock import Clock
from rules.combat import Attack, Hereditary, Initiative, Save
from rules.creation import Swap
from rules.dice import Sum
from rules.exploration import Check, Task
from rules.expressions import Roll
from rules.notation import Direction


class Who(Struct, frozen=True, omit_defaults=True):
    """A character (with an `id`), a guest or a person. Erasing a player's data finds them by `owner`."""

    name: str
    owner: int
    id: str | None = None
    by_referee: bool = False


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    undoable: ClassVar[bool] = True


class Public(Event, frozen=True):
    """Some are only in the log, and not `announced`. Some are `always_logged`, even from a private thread."""

    announced: ClassVar[bool] = True
    always_logged: ClassVar[bool] = False


class Tested(Public, frozen=True):
    """`score` is set for someone with no sheet."""

    who: Who
    test: AttributeTest
    reason: str = ""
    score: int | None = None
    chart: str | None = None
    chart_text: str = ""
    at_a_cost: bool = False
    corrects: AttributeTest | None = None


class Called(Public, frozen=True):
    attribute: Attribute
    modifier: int = 0
    reason: str = ""


class DiceRolled(Public, frozen=True):
    who: Who
    notation: str
    rolls: tuple[Roll, ...]
    reason: str = ""


class Attacked(Public, frozen=True):
    who: Who
    weapon: str
    attack: Attack
    thrown: bool = False
    hereditary: Hereditary | None = None
    modifier: int = 0
    notes: tuple[str, ...] = ()


class Saved(Public, frozen=True):
    who: Who
    save: Save
    against: Hazard
    magic: bool = False
    modifier: int = 0
    notes: tuple[str, ...] = ()


class DoorForced(Public, frozen=True):
    who: Who
    check: Check


class TriedBlind(Public, frozen=True):
    who: Who
    task: Task


class Combatant(Struct, frozen=True):
    who: Who
    initiative: Initiative
    place: int


class InitiativeRolled(Public, frozen=True):
    order: tuple[Combatant, ...]


class HpChanged(Public, frozen=True):
    who: Who
    direction: Direction
    roll: Roll
    amount: int
    hp: int
    max_hp: int
    halved: bool = False


class GoldChanged(Public, frozen=True):
    who: Who
    direction: Direction
    roll: Roll
    coin: str
    copper: int
    new_move: int | None = None


class GearAction(StrEnum):
    BUYS = "buys"
    GAINS = "gains"
    DROPS = "drops"
    PUTS_ON = "puts on"
    TAKES_OFF = "takes off"


class GearChanged(Public, frozen=True):
    who: Who
    action: GearAction
    item: str
    quantity: int = 1
    cost: int | None = None
    copper: int = 0
    worn_at_once: bool = False
    new_ac: int | None = None
    new_move: int | None = None
    notes: tuple[str, ...] = ()


class ScoresRolled(Public, frozen=True):
    always_logged: ClassVar[bool] = True
    who: Who
    scores: Scores
    thrown_away: Scores | None = None


class Joined(Public, frozen=True):
    always_logged: ClassVar[bool] = True
    who: Who
    player: Who
    ancestry: Ancestry
    character_class: CharacterClass
    level: int
    scores: Scores
    max_hp: int
    hit_dice: Sum | None = None
    gold_dice: Sum | None = None
    swap: Swap | None = None


class Switched(Public, frozen=True):
    who: Who


class Amendment(Struct, frozen=True):
    """With neither `before` nor `after`, it says only that the field changed."""

    field: str
    before: str = ""
    after: str = ""


class Edited(Public, frozen=True):
    who: Who
    amendments: tuple[Amendment, ...]


class Levelled(Public, frozen=True):
    who: Who
    character_class: CharacterClass
    level: int
    hit_dice: Sum
    old_max_hp: int
    hp: int
    max_hp: int


class ClassChosen(Public, frozen=True):
    who: Who
    character_class: CharacterClass
    level: int


class Hired(Public, frozen=True):
    who: Who
    hireling: str
    special: bool
    notes: tuple[str, ...] = ()


class Dismissed(Public, frozen=True):
    who: Who
    hireling: str


class Retired(Public, frozen=True):
    who: Who
    back: bool = False


class Attendance(Struct, frozen=True):
    who: Who
    away: bool


class AttendanceTaken(Public, frozen=True):
    announced: ClassVar[bool] = False
    changed: tuple[Attendance, ...]


class Share(Struct, frozen=True):
    who: Who
    gained: int
    bonus: int
    total: int
    can_level: bool


class XpAwarded(Public, frozen=True):
    amount: int
    split: bool
    shares: tuple[Share, ...]


class Countdown(Struct, frozen=True):
    """It has ended when no rounds are left."""

    name: str
    light: bool
    rounds_left: int


class TimePassed(Public, frozen=True):
    clock: Clock
    rounds: int
    timers: tuple[Countdown, ...] = ()


class DayBegan(Public, frozen=True):
    day: int
    timers: tuple[Countdown, ...] = ()


class TimerSet(Public, frozen=True):
    timer: Countdown


class ChartWritten(Public, frozen=True):
    announced: ClassVar[bool] = False
    name: str
    removed: bool = False


class SettingsChanged(Public, frozen=True):
    always_logged: ClassVar[bool] = True
    amendments: tuple[Amendment, ...]


class Housekeeping(Public, frozen=True):
    """Changes to the table itself. Each is reversed by its own command, not by undo."""

    undoable: ClassVar[bool] = False
    always_logged: ClassVar[bool] = True


class TableStarted(Housekeeping, frozen=True):
    name: str
    referee: Who


class RefereeSeated(Housekeeping, frozen=True):
    referee: Who
    by: Who


class ChannelLinked(Housekeeping, frozen=True):
    name: str
    channel: int
    linked: bool


class TableEnded(Housekeeping, frozen=True):
    name: str


class TableImported(Housekeeping, frozen=True):
    name: str
    characters: int


class DataErased(Housekeeping, frozen=True):
    characters: int
