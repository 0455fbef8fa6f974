"""What `play` hands to `cards`. None of it is stored."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.model.events import Called, Countdown, Event, Public, RefereeSeated, Tested, Who
from bot.model.journal import Revealed
from bot.model.secrets import Ruling, Secret
from rules.ancestries import Ancestry
from rules.attribute_tests import AttributeTest, Odds
from rules.attributes import Attribute, Scores
from rules.character import Character
from rules.classes import CharacterClass
from rules.clock import Clock
from rules.creation import Swap
from rules.dice import Term
from rules.house import HouseRules

E_co = TypeVar("E_co", bound=Event, covariant=True)
T = TypeVar("T")


@dataclass(frozen=True)
class Record(Generic[E_co]):
    """A journal entry without its trail."""

    key: str
    event: E_co
    day: int
    at: int
    undone: bool = False


@dataclass(frozen=True)
class Kept:
    """A secret as its keeper sees it. `behind` is set when it follows from something done in the open."""

    key: str
    secret: Secret
    table_id: str
    table_name: str
    day: int
    guild: int
    channel: int
    behind: bool
    message: int | None = None
    ruling: Ruling | None = None
    revealed: bool = False
    undelivered: bool = False
    undone: bool = False


@dataclass(frozen=True)
class Page(Generic[T]):
    """Newest first. `older` and `newer` are the keys to turn the page from."""

    table_name: str
    items: list[T]
    older: str | None
    newer: str | None


@dataclass(frozen=True)
class Sheet:
    """A character as every player may see them: `holdover` is the one last seen in the open."""

    id: str
    character: Character
    house: HouseRules
    holdover: int
    away: bool
    retired: bool
    yours: bool


@dataclass(frozen=True)
class Party:
    table_name: str
    sheets: list[Sheet]


@dataclass(frozen=True)
class Chances:
    character_id: str | None
    name: str | None
    attribute: Attribute
    modifier: int
    terms: tuple[Term, ...]
    odds: Odds
    at_a_cost: bool


@dataclass(frozen=True)
class Choices:
    """What has been picked so far for a draft. With no `swap` and `swap_settled`, the scores stay as rolled."""

    character_class: CharacterClass | None = None
    ancestry: Ancestry | None = None
    swap: Swap | None = None
    swap_settled: bool = False


@dataclass(frozen=True)
class Drafting:
    id: str
    scores: Scores
    house: HouseRules
    choices: Choices = Choices()
    ancestries: list[Ancestry] = field(default_factory=list)
    swaps: list[Swap] = field(default_factory=list)


@dataclass(frozen=True)
class Call:
    key: str
    called: Called
    rolled: list[Tested]
    waiting: list[Who]


@dataclass(frozen=True)
class Screen:
    party: Party
    clock: Clock
    timers: list[Countdown]
    secret_timers: list[Countdown]
    undelivered: int


@dataclass(frozen=True)
class Announcement:
    """A public event that belongs in `channel`, which may not be where it was asked for."""

    channel: int
    event: Public


@dataclass(frozen=True)
class Reseating:
    """`displaced` is a referee who did not step down themselves."""

    seated: RefereeSeated
    table_id: str
    table_name: str
    channels: tuple[int, ...]
    stepped_down: bool
    displaced: int | None


@dataclass(frozen=True)
class Reveal:
    key: str
    ruling_key: str
    channel: int
    revealed: Revealed


@dataclass(frozen=True)
class Undoable:
    """One action, what else could be picked, and for a test that may be corrected, how it would then read."""

    picked: Record[Event]
    recent: list[Record[Event]]
    corrected: AttributeTest | None = None


@dataclass(frozen=True)
class Entangled:
    """Nothing was undone yet, because later actions depend on this one."""

    picked: Record[Event]
    dependents: list[Record[Event]]
    may_stand: bool


@dataclass(frozen=True)
class TakenBack:
    events: list[Event]
    announcements: list[Announcement]
    corrected: Tested | Kept | None = None


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
