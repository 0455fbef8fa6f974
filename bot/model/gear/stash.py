"""Things that change hands."""

from msgspec import Struct

from bot.model.events import OwnChange, Who
from rules.gear.coins import Coins


class Burden(Struct, frozen=True, omit_defaults=True):
    """What a character has afterwards, where it changed."""

    purse: Coins | None = None
    ac: int | None = None
    move: int | None = None


class Gave(OwnChange, frozen=True):
    """With no `to`, it went into the stash."""

    what: str
    to: Who | None = None
    giver: Burden = Burden()
    receiver: Burden = Burden()
    notes: tuple[str, ...] = ()


class Took(OwnChange, frozen=True):
    """From the stash."""

    what: str
    taker: Burden = Burden()
    notes: tuple[str, ...] = ()
