"""Everything that a table remembers between commands."""

from msgspec import Struct

from rules.attribute_tests import Holdover
from rules.attributes import Scores
from rules.character import Character
from rules.clock import Clock
from rules.house import HouseRules

NOBODY = 0
"""Stands for a person whose data has been erased."""

MOST_IN_PLAY, MOST_CHARACTERS, MOST_HIRELINGS = 50, 250, 30
MOST_CHARTS, MOST_TIMERS, MOST_CHANNELS, MOST_FOES, MOST_TURNS = 25, 20, 25, 20, 1_000
NAME_LENGTH, TITLE_LENGTH, ITEM_LENGTH, REASON_LENGTH, WORDS_LENGTH, NOTES_LENGTH = 32, 60, 40, 200, 300, 1_000


class PlayerCharacter(Struct, frozen=True):
    id: str
    owner: int
    position: int
    sheet: Character
    holdover: Holdover = Holdover()
    retired: bool = False
    away: bool = False
    last_weapon: str | None = None


class Draft(Struct, frozen=True):
    """Scores that are rolled, and waiting for the rest of a character."""

    id: str
    scores: Scores


class Timer(Struct, frozen=True):
    """`ends` is in rounds from the start of `day`. Only a secret timer has a `keeper`."""

    name: str
    day: int
    ends: int
    light: bool
    keeper: int | None = None


class Table(Struct, frozen=True):
    """`reign` counts changes of referee. `active` and `drafts` are by player. A chart has a text for each result."""

    id: str
    guild: int
    name: str
    referee: int
    reign: int = 1
    ended: bool = False
    house: HouseRules = HouseRules()
    clock: Clock = Clock()
    channels: tuple[int, ...] = ()
    characters: dict[str, PlayerCharacter] = {}
    active: dict[int, str] = {}
    drafts: dict[int, Draft] = {}
    timers: dict[str, Timer] = {}
    secret_timers: dict[str, Timer] = {}
    charts: dict[str, tuple[str, ...]] = {}

    @property
    def in_play(self) -> list[PlayerCharacter]:
        return [pc for pc in self.characters.values() if not pc.retired]

    @property
    def party(self) -> list[PlayerCharacter]:
        return [pc for pc in self.in_play if not pc.away]

    def active_character(self, player: int) -> PlayerCharacter | None:
        """The one they chose or, once that has retired, their newest."""
        chosen = self.characters.get(self.active.get(player, ""))
        if chosen and not chosen.retired:
            return chosen
        return next((pc for pc in reversed(self.in_play) if pc.owner == player), None)

    def timers_kept_by(self, keeper: int) -> dict[str, Timer]:
        return {key: timer for key, timer in self.secret_timers.items() if timer.keeper == keeper}
