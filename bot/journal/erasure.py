"""Erasing one person from a table's journal and state. It goes by ids, wherever they stand, and names no event."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from msgspec import convert, structs

from bot.journal.changes import STATE, is_secret
from bot.journal.game import Seat
from bot.journal.recording import Recorder
from bot.model.journal import Change, Entry, Replaced
from bot.model.secrets import Secrets
from bot.model.shapes import FieldPath, as_json, shape_of
from bot.model.table import NOBODY, TableState
from bot.store import journal

SLICE = 250
_ERASED = object()


@dataclass
class Erasure:
    """`characters` are the ids of the person's characters. A sitting referee keeps what they did as referee."""

    user: int
    characters: frozenset[str]
    in_the_seat: bool
    reached: dict[int | None, int] = field(default_factory=dict)
    """The last id that has been seen to, among the public entries and each keeper's."""

    async def erase_a_slice(self, recorder: Recorder) -> bool:
        """Returns whether there is more. Only the last slice has to be in the action that erases the state."""
        entries, table_id = recorder.seat._game.journal, recorder.table.id
        marks = [str(self.user), *self.characters]
        for keeper in (None, *await entries.keepers(table_id)):
            after = self.reached.get(keeper, 0)
            found, last = await entries.mentioning(table_id, keeper, marks, after=after, count=SLICE)
            await self._erase(recorder, found)
            self.reached[keeper] = last or (found[-1].id if found else after)
            if last:
                return True
        return False

    def erase_state(self, recorder: Recorder) -> None:
        table, secrets = recorder.table, recorder._state.secrets
        others = {key: pc for key, pc in table.characters.items() if pc.owner != self.user}
        # Other people's sheets hold nothing of theirs, and are most of a table.
        rest = TableState(structs.replace(table, characters={}), {})
        cleaned = STATE.read(self._cleared(as_json(rest))).table
        referee = NOBODY if table.referee == self.user and not self.in_the_seat else table.referee
        kept = {
            keeper: shape_of(Secrets).read(self._cleared(as_json(own)))
            for keeper, own in secrets.items()
            if keeper != self.user or self.in_the_seat
        }
        recorder._state = TableState(structs.replace(cleaned, characters=others, referee=referee), kept)
        recorder.leave_unrecorded()
        if not self.in_the_seat:  # DMs can still be owed of secrets that they have handed over.
            outbox = recorder.seat._game.outbox
            outbox.revise(dict.fromkeys(outbox.undelivered(self.user, table.id)))

    async def _erase(self, recorder: Recorder, entries: list[Entry]) -> None:
        game, table = recorder.seat._game, recorder.table
        cleaned: dict[str, Entry | None] = {}
        in_use = table.cards()
        for entry in entries:
            cleaned[entry.key] = self._cleaned(entry, in_use=entry.key in in_use)
            if entry.about and entry.keeper is None and entry.day == table.clock.day:
                recorder.redraw(entry.about)  # Such as their roll in a group test.
            await asyncio.sleep(0)  # One entry can name 60 foes.
        gone = frontier = {key for key, entry in cleaned.items() if entry is None}
        while frontier:
            frontier = {one.key for one in await game.journal.ever_about(frontier) if one.keeper is not None} - gone
            gone = gone | frontier
        cleaned |= dict.fromkeys(gone)
        recorder._writes += [journal.rewrite(entry) for entry in cleaned.values() if entry]
        recorder._writes += [journal.erase(gone)] if gone else []
        game.outbox.revise(cleaned)

    def _cleaned(self, entry: Entry, *, in_use: bool) -> Entry | None:
        """What is about the person goes whole, as does what they did that is about nobody else.

        The card of a fight or a hoard that the table still has is `in_use`, and only loses its author.
        """
        as_referee = self.in_the_seat and entry.keeper == self.user
        stored = as_json(entry.event)
        event = self._without(stored, characters_only=as_referee)
        if event is _ERASED:
            return None
        theirs_alone = entry.actor == self.user and entry.keeper is None and not (in_use or _names_anyone(stored))
        if (theirs_alone or entry.keeper == self.user) and not self.in_the_seat:
            return None
        changes = [change for change in entry.effects.changes if not self._is_theirs(change.path)]
        effects = structs.replace(
            entry.effects,
            changes=tuple(self._cleared_change(change) for change in changes),
            reads=tuple(path for path in entry.effects.reads if not self._is_theirs(path)),
        )
        actor = NOBODY if entry.actor == self.user else entry.actor
        return structs.replace(
            entry, event=convert(event, type(entry.event), str_keys=True), actor=actor, effects=effects
        )

    def _is_theirs(self, path: FieldPath) -> bool:
        steps = path[2:] if is_secret(path) and self.in_the_seat else path
        return any(self._is_mark(step) for step in steps)

    def _is_mark(self, text: str) -> bool:
        return text == str(self.user) or any(character in text for character in self.characters)

    def _cleared_change(self, change: Change) -> Change:
        if isinstance(change, Replaced):
            return structs.replace(change, before=self._cleared(change.before), after=self._cleared(change.after))
        return structs.replace(change, thing=self._cleared(change.thing))

    def _cleared(self, node: Any) -> Any:
        """State without them: what is kept under their ids goes, and any other mention is blanked."""
        if isinstance(node, dict):
            if node.get("owner") == self.user:
                return {"name": "", "owner": NOBODY}
            return {key: self._cleared(value) for key, value in node.items() if not self._is_mark(key)}
        if isinstance(node, list | tuple):
            return [self._cleared(part) for part in node if not self._stands_for_them(part)]
        return "" if isinstance(node, str) and self._is_mark(node) else node

    def _stands_for_them(self, part: Any) -> bool:
        if isinstance(part, dict):
            return part.get("owner") == self.user or any(self._stands_for_them(part.get(key)) for key in ("id", "who"))
        return isinstance(part, str) and self._is_mark(part)

    def _without(self, node: Any, *, characters_only: bool) -> Any:
        """An event about them goes whole. From a list, such as the shares of an award, only their part goes."""
        if isinstance(node, dict):
            theirs = node.get("owner") == self.user and ("id" in node or not characters_only)
            parts = {key: self._without(value, characters_only=characters_only) for key, value in node.items()}
            return _ERASED if theirs or _ERASED in parts.values() else self._cleared_keys(parts)
        if isinstance(node, list | tuple) and node:
            parts_left = [self._without(part, characters_only=characters_only) for part in node]
            return [part for part in parts_left if part is not _ERASED] or _ERASED
        return _ERASED if isinstance(node, str) and any(one in node for one in self.characters) else node

    def _cleared_keys(self, parts: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in parts.items() if not self._is_mark(key)}


def _names_anyone(node: Any) -> bool:
    if isinstance(node, dict):
        return bool(node.get("owner")) or any(map(_names_anyone, node.values()))
    return isinstance(node, list | tuple) and any(map(_names_anyone, node))


async def scrub(seat: Seat) -> None:
    """Leave no copy of what was erased in the database's files."""
    await seat._game.outbox.save_marks()
    await seat._game.database.scrub()
