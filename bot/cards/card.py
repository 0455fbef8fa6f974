"""A message, a form and their controls, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from bot.model.results import File

MOST_OPTIONS = 25


class Action(StrEnum):
    """What a control does. Buttons outlive releases, so a value and its arguments never change meaning."""

    START_TABLE = "start"
    END_TABLE = "end"
    HAND_OVER = "handover"
    TABLE_LOG = "log"
    TABLE_LOG_FILE = "logfile"
    CANCEL = "cancel"
    SHARE_HELP = "sharehelp"

    NEW_CHARACTER = "new"
    DRAFT = "draft"
    THROW_AWAY = "reroll"
    ASK_NAME = "askname"
    NAME = "name"
    SWITCH = "switch"
    BRING_BACK = "back"
    FORGET = "forget"

    SHEET = "sheet"
    MORE = "more"
    SHARE_SHEET = "sharesheet"
    SHARE_PARTY = "shareparty"
    SHARE_ODDS = "shareodds"
    HP = "hp"
    GOLD = "gold"

    TEST = "test"
    ATTACK = "attack"
    SAVE = "save"
    AGAIN = "again"
    DICE = "dice"
    CALL = "call"
    CHART = "chart"

    SCREEN = "screen"
    SCREEN_CHECK = "check"
    SCREEN_TIME = "time"
    SCREEN_DAY = "day"
    SCREEN_PICK = "pick"
    SCREEN_TEST = "secrettest"
    AWAY = "away"

    SECRET_LOG = "secrets"
    OVERRULE = "overrule"
    ASK_RULING = "askruling"
    RULING = "ruling"
    DROP_HOLDOVER = "drop"
    PREVIEW = "preview"
    REVEAL = "reveal"

    UNDO_OFFER = "undooffer"
    UNDO_PICK = "undopick"
    UNDO = "undo"
    CORRECT = "correct"

    def id(self, *arguments: object) -> str:
        """Only the last argument may hold a colon."""
        return ":".join([self, *("" if argument is None else str(argument) for argument in arguments)])


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: Literal["primary", "secondary", "danger"] = "secondary"


@dataclass(frozen=True)
class Option:
    """Its label is shown as it is, with no Markdown."""

    label: str
    value: str
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    id: str
    options: Sequence[Option]
    any_number: bool = False


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Card:
    """Private, unless it says otherwise."""

    lines: Sequence[str]
    rows: Sequence[Row] = ()
    public: bool = False
    file: File | None = None


@dataclass(frozen=True)
class Field:
    label: str
    longest: int
    value: str = ""
    required: bool = True
    paragraph: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    id: str
    fields: Sequence[Field]
