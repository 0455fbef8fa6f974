"""Everything that a table remembers between commands."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from bot.model.exploring.timers import Timer
from bot.model.fights.fights import Fight
from bot.model.gear.treasure import MOST_HOARDS, Hoard
from bot.model.limits import MOST_CHARACTERS, MOST_CHARTS, MOST_IN_PLAY, MOST_TIMERS
from bot.model.secrets import Secrets
from rules.characters.attributes import Scores
from rules.characters.character import Character
from rules.counts import AtMost
from rules.exploring.clock import Clock
from rules.gear.stash import Stash
from rules.house import HouseRules
from rules.names import name_key

NOBODY = 0
"""Stands for a person whose data has been erased."""


class PlayerCharacter(Struct, frozen=True):
    """`holdover` is the one that the players last saw."""

    id: str
    owner: int
    position: int
    sheet: Character
    holdover: int = 0
    retired: bool = False
    dead: bool = False
    away: bool = False
    last_weapon: str | None = None


class Draft(Struct, frozen=True):
    """Scores that are rolled, and waiting for the rest of a character."""

    id: str
    scores: Scores


class Table(Struct, frozen=True):
    """What any player may know.

    `reign` counts changes of referee. `active` and `drafts` are by player. A chart has a text for each result.
    `hoards` are by the key of the entry that announced each.
    """

    id: str
    guild: int
    name: str
    referee: int
    reign: int = 1
    ended: bool = False
    house: HouseRules = HouseRules()
    clock: Clock = Clock()
    channels: tuple[int, ...] = ()
    characters: Annotated[dict[str, PlayerCharacter], AtMost(MOST_CHARACTERS, "characters")] = {}
    active: dict[int, str] = {}
    drafts: dict[int, Draft] = {}
    timers: Annotated[dict[str, Timer], AtMost(MOST_TIMERS, "timers")] = {}
    charts: Annotated[dict[str, tuple[str, ...]], AtMost(MOST_CHARTS, "charts")] = {}
    fight: Fight | None = None
    stash: Stash = Stash()
    hoards: Annotated[dict[str, Hoard], AtMost(MOST_HOARDS, "hoards")] = {}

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

    def cards(self) -> dict[str, object]:
        """What each card that is kept current depends on, by its entry's key. It is drawn again when that changes."""
        cards: dict[str, object] = {key: (hoard, hoard.left_in(self.stash)) for key, hoard in self.hoards.items()}
        if self.fight:
            party = [(pc.id, pc.sheet.name, pc.sheet.hp, pc.sheet.max_hp, pc.sheet.hirelings) for pc in self.party]
            cards[self.fight.card] = (self.fight, party)
        return cards

    def breaches(self) -> Iterator[tuple[str, str]]:
        in_play = self.in_play
        if len(in_play) > MOST_IN_PLAY:
            yield "", f"That would make more than {MOST_IN_PLAY} characters in play. Retire one first."
        bearers = Counter(name_key(pc.sheet.name) for pc in in_play)
        for name in {pc.sheet.name for pc in in_play if bearers[name_key(pc.sheet.name)] > 1}:
            yield "", f"Someone at this table is called {name} already. Rename them with /char edit first."
        yield from _overdue(self.timers, self.clock)


class TableState(Struct, frozen=True):
    """A table, and each referee's secrets at it. Only the journal and the store handle the two together."""

    table: Table
    secrets: dict[int, Secrets] = {}

    def breaches(self) -> Iterator[tuple[str, str]]:
        for secrets in self.secrets.values():
            yield from _overdue(secrets.timers, self.table.clock)


def _overdue(timers: dict[str, Timer], clock: Clock) -> Iterator[tuple[str, str]]:
    return (
        ("", f"{timer.name} would have run out by now.") for timer in timers.values() if timer.ends <= clock.elapsed
    )
