"""Erasing one person's data from every table of a server."""

from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.model.events import DataErased
from bot.model.journal import Entry
from bot.model.table import NOBODY
from bot.play.game import Seat
from bot.play.scene import Scene, acting
from bot.play.view import guild_of
from bot.store import journal

_ERASED = object()


async def forget(seat: Seat) -> tuple[int, list[str], DataErased | None]:
    """Returns how many characters went, the running tables that the asker still referees, and what to announce here."""
    characters, still_refereeing, here = 0, [], None
    for listing in await seat.game.tables.in_guild(guild_of(seat)):
        async with acting(seat, listing.id, anonymously=True) as scene:
            in_the_seat = scene.is_referee and not scene.table.ended
            erased = _erase_from_table(scene, in_the_seat=in_the_seat)
            gone = await _erase_from_journal(scene, erased, in_the_seat=in_the_seat)
            if erased:
                event = scene.record(DataErased(len(erased))).event
                here = event if listing.id == seat.table_id else here
        for entry in gone:
            seat.game.outbox.withdraw(entry.dm_to or NOBODY, entry.key)
        characters += len(erased)
        still_refereeing += [listing.name] if in_the_seat else []
    await seat.game.database.scrub()
    return characters, still_refereeing, here


def _erase_from_table(scene: Scene, *, in_the_seat: bool) -> set[str]:
    table, user = scene.table, scene.seat.user
    scene.change(
        characters={key: pc for key, pc in table.characters.items() if pc.owner != user},
        active={player: key for player, key in table.active.items() if player != user},
        drafts={player: draft for player, draft in table.drafts.items() if player != user},
    )
    if not in_the_seat:
        scene.change(
            secret_timers={key: timer for key, timer in table.secret_timers.items() if timer.keeper != user},
            referee=NOBODY if scene.is_referee else table.referee,
        )
    return table.characters.keys() - scene.table.characters.keys()


async def _erase_from_journal(scene: Scene, characters: Collection[str], *, in_the_seat: bool) -> list[Entry]:
    user, gone = scene.seat.user, dict[str, Entry]()
    for entry in await scene.seat.game.journal.touching(scene.table.id, user):
        # What a sitting referee rolled in secret is part of the seat, unless it is about their own character.
        stays = in_the_seat and entry.keeper == user
        event = _without(msgspec.to_builtins(entry.event, str_keys=True), user, characters_only=stays)
        if (
            event is _ERASED
            or (entry.keeper is not None and entry.about in gone)
            or (entry.keeper == user and not stays)
        ):
            gone[entry.key] = entry
            scene.writes.append(journal.erase(entry.key))
            continue
        changes = tuple(change for change in entry.trail.changes if not {*change.path} & {*characters, str(user)})
        actor = NOBODY if entry.actor == user else entry.actor
        cleaned = replace(entry, event=event, actor=actor, trail=replace(entry.trail, changes=changes))
        scene.writes.append(journal.rewrite(cleaned))
    return list(gone.values())


def _without(node: Any, user: int, *, characters_only: bool) -> Any:
    """An event about the user goes whole. From a list, such as the shares of an award, only their part goes."""
    inner = partial(_without, user=user, characters_only=characters_only)
    if isinstance(node, dict):
        theirs = node.get("owner") == user and ("id" in node or not characters_only)
        parts = {key: inner(value) for key, value in node.items()}
        return _ERASED if theirs or _ERASED in parts.values() else parts
    if isinstance(node, list | tuple) and node:
        return [part for part in map(inner, node) if part is not _ERASED] or _ERASED
    return node
