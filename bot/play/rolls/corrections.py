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
from bot.model.shapes import FieldPath
from bot.model.tables.undo import TakenBack, Undoable, UndoQuestion
from bot.play.magic.consulting import Behind, settle_doubt
from bot.play.magic.spell_tests import follow_through, overturned
from bot.play.paths import holdover_path
from bot.play.rolls.attribute_tests import enter_die, enter_secret
from bot.play.rolls.charts import chart_text
from bot.play.rolls.consulting import secret_holdover_path
from bot.play.scene import RefereeScene, refereeing
from bot.play.tables import undo
from bot.play.view import View, look
from rules.characters.attributes import Attribute
from rules.rolls.attribute_tests import AttributeTest, Result


@dataclass(frozen=True)
class Correction:
    attribute: Attribute
    modifier: int


async def preview(seat: Seat, key: str, correction: Correction) -> Undoable:
    offered = await undo.offer(seat, key)
    event = offered.picked.event
    tested = event.tested if isinstance(event, SecretTest) else event
    if offered.corrected is None or not isinstance(tested, Tested):
        return offered
    return replace(offered, corrected=_corrected(await look(seat), tested, correction))


async def correct(seat: Seat, key: str, correction: Correction, agreed: int | None) -> TakenBack | UndoQuestion:
    async with refereeing(seat) as scene:
        history = await undo.history_for(scene)
        target, before = undo.pick(scene, history, key), scene.table
        if not (old := undo.correctable(scene, target)):
            raise NotFound
        test = _corrected(scene, old, correction)
        if test == old.test:
            raise Refusal("That is how it was rolled. Pick another attribute or modifier first.")
        character = old.who.id or ""
        earns = secret_holdover_path(scene, character) if target.keeper else holdover_path(character)
        # From here on the holdover is the corrected test's: that is an undo which "puts back" the new value.
        stale = overturned(target, old, test)
        going = _with_only(target, earns, Replaced(earns, test.earned, old.test.earned), stale)
        dependents = [entry for entry in history.dependents(going) if not isinstance(entry.event, Ruling)]
        applied = any(isinstance(entry.event, Cast) and entry.about == key for entry in dependents)
        if question := undo.ask_about(scene, target, dependents, agreed, may_stand=not applied):
            return question
        ruling, behind_it = await _ruling_on(scene, target), await seat.entries.about([key])
        taken = await revert(scene, history, [going] if agreed is None else [going, *dependents])
        result = await undo.record_undoing(scene, before, taken[1:])
        new = structs.replace(old, test=test, corrects=old.test, chart_text=chart_text(scene.table, old.chart, test))
        staying = (one for one in target.effects.changes if one not in stale)
        changes = tuple(structs.replace(one, after=test.earned) if one.path == earns else one for one in staying)
        effects = structs.replace(target.effects, changes=changes, corrects=place_of(target))
        return replace(result, corrected=_enter(scene, target, new, effects, ruling, behind_it))


def _enter(
    scene: RefereeScene, target: Entry, tested: Tested, effects: Effects, ruling: Ruling | None, behind_it: list[Entry]
) -> Tested | SecretRecord:
    """A ruling carries over for as long as there is a secret for it to be on."""
    assert effects.d6 is not None
    if target.keeper is not None:
        secret = enter_secret(scene, tested, effects)
    else:
        behind = Behind(tested.who, scene.sources.public_keys(), target)
        tested, more = follow_through(scene, behind, tested), scene.take_effects()
        whole = structs.replace(effects, changes=effects.changes + more.changes, reads=effects.reads + more.reads)
        scene.record(tested, key=behind.key, effects=whole, about=target.about, where=target)
        if tested.scroll and tested.scroll.casting:  # The dice behind a spell that stands go on standing.
            for entry in behind_it:
                if isinstance(entry.event, SpellSaves | SleepRolled):
                    scene.record_secret(entry.event, about=behind.key, where=target, dm=False)
        if tested.test.result is not Result.UNCERTAIN:
            scene.warn("Your ruling is set aside, since this is no longer an Uncertain Success." if ruling else None)
            return tested
        secret = enter_die(scene, SecretDie(tested, effects.d6), behind.key, target)
    if ruling:
        settle_doubt(scene, secret.secret, mislearned=ruling.succeeds is False)
        scene.record_secret(ruling, about=secret.key, dm=False)
        scene.warn("Your ruling still stands.")
    return tested if target.keeper is None else replace(secret, ruling=ruling)


async def _ruling_on(scene: RefereeScene, target: Entry) -> Ruling | None:
    secrets = [target] if target.keeper else await scene.seat.entries.about([target.key])
    following = await scene.seat.entries.about([entry.key for entry in secrets])
    return next((entry.event for entry in reversed(following) if isinstance(entry.event, Ruling)), None)


def _with_only(entry: Entry, path: FieldPath, change: Replaced, others: list[Change]) -> Entry:
    changes = tuple(change for own in entry.effects.changes if own.path == path) + tuple(others)
    return structs.replace(entry, effects=structs.replace(entry.effects, changes=changes))


def _corrected(view: View, tested: Tested, correction: Correction) -> AttributeTest:
    test, pc = tested.test, view.table.characters.get(tested.who.id or "")
    if pc and correction.attribute is not test.attribute:
        test = replace(test, bonus=pc.sheet.modifier(correction.attribute, view.table.house))
    return replace(test, attribute=correction.attribute, modifier=correction.modifier)
