"""Taking an action back, and correcting a test on the same dice."""

from dataclasses import dataclass, replace

from msgspec import structs

from bot.model.errors import NotFound, Refusal
from bot.model.events import Event, GearChanged, GoldChanged, HpChanged, Tested
from bot.model.journal import Change, Entry
from bot.model.results import Announcement, Entangled, Record, TakenBack, Undoable
from bot.model.secrets import Ruling, SecretTest
from bot.play.attribute_tests import chart_text, enter_open, enter_secret
from bot.play.game import Seat
from bot.play.history import History, changed_by, is_consequence, place_of, recall
from bot.play.reverting import own_up, revert
from bot.play.scene import acting, refereeing
from bot.play.trail import holdover_path
from bot.play.view import View, look
from rules import Attribute, AttributeTest

LISTED = 25
PLAYERS_MAY_UNDO = (HpChanged, GoldChanged, GearChanged)


@dataclass(frozen=True)
class Correction:
    attribute: Attribute
    modifier: int


async def offer(seat: Seat, key: str | None = None, correction: Correction | None = None) -> Undoable:
    """The action with this key, or else the latest."""
    view = await look(seat)
    history = await recall(view)
    choices = _choices(view, history)
    if not choices:
        scope = "" if view.is_referee else " Players can undo their own last HP, gold or gear change."
        raise Refusal(f"There is nothing to undo.{scope}")
    picked = _pick(view, history, key) if key else choices[0]
    corrected = _corrected(view, picked, correction) if _may_correct(view, picked) else None
    # The list follows the pick, so picking its last entry shows older ones.
    start = max(0, min(choices.index(picked) - LISTED // 5, len(choices) - LISTED))
    return Undoable(_record(picked), [_record(entry) for entry in choices[start : start + LISTED]], corrected)


async def take_back(seat: Seat, key: str, agreed: int | None) -> TakenBack | Entangled:
    """`agreed` is how many dependent actions the asker knows will go too. None lets a test's dependents stand."""
    async with acting(seat) as scene:
        history = await recall(scene)
        target = _pick(scene, history, key)
        dependents = history.dependents(target, changed_by(target))
        if question := _question(scene, target, dependents, agreed):
            return question
        return own_up(scene, await revert(scene, history, [target] if agreed is None else [target, *dependents]))


async def correct(seat: Seat, key: str, correction: Correction, agreed: int | None) -> TakenBack | Entangled:
    async with refereeing(seat) as scene:
        history = await recall(scene)
        target = _pick(scene, history, key)
        old = _tested(target)
        if old is None or not _may_correct(scene, target):
            raise NotFound
        test = _corrected(scene, target, correction)
        if test == old.test:
            raise Refusal("That is how it was rolled. Pick another attribute or modifier first.")
        earns = holdover_path(old.who.id or "", "secret" if target.keeper else "seen")
        dependents = history.dependents(target, [earns] if test.earned != old.test.earned else [])
        if question := _question(scene, target, dependents, agreed):
            return question
        # From here on the holdover is the corrected test's: that is an undo which "puts back" the new value.
        restated = tuple(Change(earns, test.earned, None) for change in target.trail.changes if change.path == earns)
        going = structs.replace(target, trail=structs.replace(target.trail, changes=restated))
        result = own_up(scene, (await revert(scene, history, [going] if agreed is None else [going, *dependents]))[1:])

        changes = (
            structs.replace(one, after=test.earned) if one.path == earns else one for one in target.trail.changes
        )
        trail = structs.replace(target.trail, changes=tuple(changes), place=place_of(target))
        new = structs.replace(old, test=test, corrects=old.test, chart_text=chart_text(scene.table, old.chart, test))
        if target.keeper is not None:
            return replace(result, corrected=enter_secret(scene, new, trail))
        enter_open(scene, new, trail, about=target.about, where=target)
        return replace(result, announcements=[*result.announcements, Announcement(target.channel, new)], corrected=new)


def _choices(view: View, history: History) -> list[Entry]:
    """Newest first. A player has their one last change, until it is undone."""
    entries = sorted([*history.standing, *history.undone], key=lambda entry: entry.id, reverse=True)
    if view.is_referee:
        entries = [entry for entry in entries if not is_consequence(entry) or isinstance(entry.event, Ruling)]
    else:
        entries = [entry for entry in entries if entry.actor == view.seat.user and _is_own_tally(view, entry.event)][:1]
    return [entry for entry in entries if not entry.undone]


def _is_own_tally(view: View, event: Event) -> bool:
    return isinstance(event, PLAYERS_MAY_UNDO) and event.who.owner == view.seat.user


def _pick(view: View, history: History, key: str) -> Entry:
    picked = next((entry for entry in _choices(view, history) if entry.key == key), None)
    if picked is None:
        raise Refusal("That cannot be undone: it was undone already, or is too far back. /undo shows what can be.")
    return picked


def _tested(entry: Entry) -> Tested | None:
    event = entry.event
    return event.tested if isinstance(event, SecretTest) else event if isinstance(event, Tested) else None


def _may_correct(view: View, entry: Entry) -> bool:
    # A correction sends the d6 again, so a later referee could use one to read it.
    return view.is_referee and _tested(entry) is not None and entry.trail.reign == view.table.reign


def _corrected(view: View, entry: Entry, correction: Correction | None) -> AttributeTest:
    tested = _tested(entry)
    assert tested is not None
    test, pc = tested.test, view.table.characters.get(tested.who.id or "")
    if correction is None:
        return test
    if pc and correction.attribute is not test.attribute:
        test = replace(test, bonus=pc.sheet.modifier(correction.attribute, view.table.house))
    return replace(test, attribute=correction.attribute, modifier=correction.modifier)


def _question(view: View, target: Entry, dependents: list[Entry], agreed: int | None) -> Entangled | None:
    keys, is_test = {entry.key for entry in (target, *dependents)}, _tested(target) is not None
    listed = [entry for entry in dependents if not (is_consequence(entry) and entry.about in keys)]
    if listed and not view.is_referee:
        raise Refusal("Something since then depends on that change. Ask the referee to undo it.")
    if agreed == len(listed) or (agreed is None and is_test) or not listed:
        return None
    return Entangled(_record(target), [_record(entry) for entry in listed], may_stand=is_test)


def _record(entry: Entry) -> Record[Event]:
    return Record(entry.key, entry.event, entry.day, entry.at)
