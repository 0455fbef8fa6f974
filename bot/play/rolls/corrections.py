"""Correcting a test's attribute or modifier, on the same dice."""

from dataclasses import dataclass, replace

from msgspec import structs

from bot.journal.game import Seat
from bot.journal.history import place_of
from bot.journal.reverting import revert
from bot.model.errors import NotFound, Refusal
from bot.model.journal import Change, Effects, Entry, Replaced
from bot.model.magic.casting import Cast, SleepRolled, SpellSaves
from bot.model.results import SecretRecord
from bot.model.rolls.attribute_tests import SecretDie, SecretTest, Tested
from bot.model.rolls.rulings import Ruling
from bot.model.tables.undo import TakenBack, Undoable, UndoQuestion
from bot.play.magic.consulting import Behind, settle_doubt
from bot.play.magic.spell_tests import follow_through, overturned
from bot.play.paths import holdover_path
from bot.play.rolls.attribute_tests import enter_die, enter_secret
from bot.play.rolls.charts import chart_text
from bot.play.rolls.consulting import secret_holdover_path
from bot.play.rolls.modifiers import giver
from bot.play.scene import RefereeScene, refereeing
from bot.play.tables import undo
from bot.play.view import View, look
from rules.characters.attributes import Attribute
from rules.rolls.attribute_tests import AttributeTest, Result


@dataclass(frozen=True)
class Correction:
    attribute: Attribute
    modifier: int


@dataclass(frozen=True)
class _Original:
    """The test that is being corrected, the referee's latest ruling on it, and the entries that followed from it."""

    entry: Entry
    ruling: Ruling | None
    following: list[Entry]


async def preview(seat: Seat, key: str, correction: Correction) -> Undoable:
    offered = await undo.offer(seat, key)
    event = offered.picked.event
    tested = event.tested if isinstance(event, SecretTest) else event
    if offered.corrected is None or not isinstance(tested, Tested):
        return offered
    return replace(offered, corrected=_corrected(await look(seat), tested, correction))


async def correct(seat: Seat, key: str, correction: Correction, agreed: int | None) -> TakenBack | UndoQuestion:
    async with refereeing(seat) as scene:
        before = scene.table
        history = await undo.history_for(scene)
        target = undo.pick(scene, history, key)
        old = undo.correctable(scene, target)
        if old is None:
            raise NotFound
        test = _corrected(scene, old, correction)
        if test == old.test:
            raise Refusal("That is how it was rolled. Pick another attribute or modifier first.")

        character = old.who.id or ""
        earns = secret_holdover_path(scene, character) if target.keeper else holdover_path(character)
        stale = overturned(target, old, test)
        # From here on the holdover is the corrected test's: that is an undo which "puts back" the new value.
        going = _with_only(target, Replaced(earns, test.earned, old.test.earned), stale)
        dependents = [entry for entry in history.dependents(going) if not isinstance(entry.event, Ruling)]
        applied = any(isinstance(entry.event, Cast) and entry.about == key for entry in dependents)
        if question := undo.ask_about(scene, target, dependents, agreed, may_stand=not applied):
            return question

        original = _Original(target, await _ruling_on(scene, target), await seat.entries.about([key]))
        taken = await revert(scene, history, [going] if agreed is None else [going, *dependents])
        result = await undo.record_undoing(scene, before, taken[1:])

        new = structs.replace(old, test=test, corrects=old.test, chart_text=chart_text(scene.table, old.chart, test))
        staying = (one for one in target.effects.changes if one not in stale)
        changes = tuple(structs.replace(one, after=test.earned) if one.path == earns else one for one in staying)
        effects = structs.replace(target.effects, changes=changes, corrects=place_of(target))
        if target.keeper is None:
            return replace(result, corrected=_enter_openly(scene, original, new, effects))
        secret = enter_secret(scene, new, effects)
        _carry_ruling_over(scene, original, secret)
        return replace(result, corrected=replace(secret, ruling=original.ruling))


def _enter_openly(scene: RefereeScene, original: _Original, tested: Tested, effects: Effects) -> Tested:
    assert effects.d6 is not None
    place = original.entry
    behind = Behind(tested.who, scene.sources.public_keys(), place)
    tested = follow_through(scene, behind, tested)
    more = scene.take_effects()
    whole = structs.replace(effects, changes=effects.changes + more.changes, reads=effects.reads + more.reads)
    scene.record(tested, key=behind.key, effects=whole, about=place.about, where=place)
    if tested.scroll and tested.scroll.casting:  # The dice behind a spell that stands go on standing.
        for entry in original.following:
            if isinstance(entry.event, SpellSaves | SleepRolled):
                scene.record_secret(entry.event, about=behind.key, where=place, dm=False)
    if tested.test.result is Result.UNCERTAIN:
        die = enter_die(scene, SecretDie(tested, effects.d6), behind.key, where=place)
        _carry_ruling_over(scene, original, die)
    elif original.ruling:
        scene.warn("Your ruling is set aside, since this is no longer an Uncertain Success.")
    return tested


def _carry_ruling_over(scene: RefereeScene, original: _Original, secret: SecretRecord) -> None:
    if original.ruling:
        settle_doubt(scene, secret.secret, mislearned=original.ruling.succeeds is False)
        scene.record_secret(original.ruling, about=secret.key, dm=False)
        scene.warn("Your ruling still stands.")


async def _ruling_on(scene: RefereeScene, target: Entry) -> Ruling | None:
    secrets = [target] if target.keeper else await scene.seat.entries.about([target.key])
    following = await scene.seat.entries.about([entry.key for entry in secrets])
    return next((entry.event for entry in reversed(following) if isinstance(entry.event, Ruling)), None)


def _with_only(entry: Entry, holdover: Replaced, others: list[Change]) -> Entry:
    """Return the entry as if it had made just these changes. A guest's test left no holdover to change."""
    changes = tuple(others)
    if any(change.path == holdover.path for change in entry.effects.changes):
        changes = (holdover, *changes)
    return structs.replace(entry, effects=structs.replace(entry.effects, changes=changes))


def _corrected(view: View, tested: Tested, correction: Correction) -> AttributeTest:
    test = tested.test
    member = view.table.member(tested.who.id or "")
    if member and correction.attribute is not test.attribute:
        test = replace(test, bonus=member.sheet.modifier(correction.attribute, view.table.house))
    if correction.modifier != test.modifier:
        test = replace(test, giver=giver(view))
    return replace(test, attribute=correction.attribute, modifier=correction.modifier)
