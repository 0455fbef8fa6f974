"""The referee's lists, and the encounters drawn from them."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct

from bot.model.events import SecretNote, SecretRoll
from rules.counts import AtMost, Within
from rules.exploring.clock import TURNS_PER_DAY, TURNS_PER_WANDERING_CHECK
from rules.exploring.encounters import Encounter
from rules.exploring.lists import MOST_LISTS, Draw, RandomList


class EncounterSecrets(Struct, frozen=True, omit_defaults=True):
    """`wandering` is the key, among `lists`, of the one that wandering monsters come from.

    `fought` marks the latest encounters that became fights, so that each does so once.
    `every` has, by a list's key, the turns between wandering checks while it is that one.
    """

    lists: Annotated[dict[str, RandomList], AtMost(MOST_LISTS, "lists")] = {}
    wandering: str = ""
    fought: dict[str, bool] = {}
    every: dict[str, Annotated[int, Within(1, TURNS_PER_DAY)]] = {}

    @property
    def turns_between_checks(self) -> int:
        if self.wandering not in self.lists:
            return TURNS_PER_WANDERING_CHECK
        return self.every.get(self.wandering, TURNS_PER_WANDERING_CHECK)


class ListWritten(SecretNote, frozen=True):
    """With no entries, it was removed."""

    name: str
    entries: int


class WanderingListChosen(SecretNote, frozen=True):
    name: str = ""


class WanderingPaceSet(SecretNote, frozen=True):
    name: str
    every: int


class Drawn(SecretRoll, frozen=True):
    draw: Draw


class Encountered(SecretRoll, frozen=True):
    encounter: Encounter


@dataclass(frozen=True)
class SavedList:
    """`no_foes` are the entries that name nobody whom the bot has numbers for."""

    name: str
    written: RandomList | None
    no_foes: list[str]
    every: int | None = None
