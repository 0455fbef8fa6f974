"""Taking an action back, and correcting a test on the same dice."""

from dataclasses import dataclass, replace

from msgspec import structs

from bot.model.errors import NotFound, Refusal
from bot.model.events import Event, GearChanged, GoldChanged, HpChanged, Public, Tested
from bot.model.journal import Entry, SecretUndone, Undone
from bot.model.results import Announcement, Entangled, Record, TakenBack, Undoable
from bot.model.secrets import Ruling, SecretTest
from bot.model.table import MOST_IN_PLAY, PlayerCharacter
from bot.play.attribute_tests import chart_text, drop_secret_holdovers, enter_open, enter_secret
from bot.play.creation import require_free_name
from bot.play.game import Seat
from bot.play.history import History, changed_by, is_consequence, recall, written_by
from bot.play.scene import Scene, acting, refereeing
from bot.play.trail import is_secret, overlap, reverted
from bot.play.view import View, look
from bot.store import journal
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
    return Undoable(_record(picked), [_record(entry) for entry in choices[:LISTED]], corrected)


async def take_back(seat: Seat, key: str, agreed: int | None) -> TakenBack | Entangled:
    """`agreed` is how many dependent actions the asker knows will go too. None lets a test's dependents stand."""
    async with acting(seat) as scene:
        history = await recall(scene)
        target = _pick(scene, history, key)
        dependents = history.dependents(target, changed_by(target))
        if question := _question(scene, target, dependents, agreed):
            return question
        taken = await _revert(scene, history, [target] if agreed is None else [target, *dependents])
        return _announce(scene, taken)


async def correct(seat: Seat, key: str, correction: Correction, agreed: int | None) -> TakenBack | Entangled:
    async with refereeing(seat) as scene:
        history = await recall(scene)
        target = _pick(scene, history, key)
        old = _tested(target)
        if old is None or target.trail.d6 is None or not _may_correct(scene, target):
            raise NotFound
        test = _corrected(scene, target, correction)
        if test == old.test:
            raise Refusal("That is how it was rolled. Pick another attribute or modifier first.")
        dependents = history.dependents(target, written_by(target) if test.earned != old.test.earned else [])
        if question := _question(scene, target, dependents, agreed):
            return question
        taken = await _revert(scene, history, [target] if agreed is None else [target, *dependents])
        result = _announce(scene, taken[1:])
        pc = _holder(scene, history, target, taken)
        new = structs.replace(old, test=test, corrects=old.test, chart_text=chart_text(scene.table, old.chart, test))
        if target.keeper is not None:
            return replace(result, corrected=enter_secret(scene, pc, new, target.trail.d6))
        enter_open(scene, pc, new, target.trail.d6, about=target.about, where=target)
        return replace(result, announcements=[*result.announcements, Announcement(target.channel, new)], corrected=new)


def _choices(view: View, history: History) -> list[Entry]:
    """Newest first."""
    entries = history.entries[::-1]
    if view.is_referee:
        return [entry for entry in entries if not is_consequence(entry) or isinstance(entry.event, Ruling)]
    return [entry for entry in entries if entry.actor == view.seat.user and _is_own_tally(view, entry.event)][:1]


def _is_own_tally(view: View, event: Event) -> bool:
    return isinstance(event, PLAYERS_MAY_UNDO) and event.who.owner == view.seat.user


def _pick(view: View, history: History, key: str) -> Entry:
    return History(_choices(view, history)).find(key)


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


def _holder(scene: Scene, history: History, target: Entry, taken: list[Entry]) -> PlayerCharacter | None:
    """The character whose holdover the corrected test sets: nobody, if a later action that stands has set it since."""
    tested, gone = _tested(target), {entry.key for entry in taken}
    paths = [path for path in written_by(target) if target.keeper or not is_secret(path)]
    since = [entry for entry in history.entries if entry.id > target.id and entry.key not in gone]
    if tested is None or any(overlap(paths, written_by(entry)) for entry in since):
        return None
    return scene.table.characters.get(tested.who.id or "")


def _question(view: View, target: Entry, dependents: list[Entry], agreed: int | None) -> Entangled | None:
    keys, is_test = {entry.key for entry in (target, *dependents)}, _tested(target) is not None
    listed = [entry for entry in dependents if not (is_consequence(entry) and entry.about in keys)]
    if listed and not view.is_referee:
        raise Refusal("Something since then depends on that change. Ask the referee to undo it.")
    if agreed == len(listed) or (agreed is None and is_test) or not listed:
        return None
    return Entangled(_record(target), [_record(entry) for entry in listed], may_stand=is_test)


async def _revert(scene: Scene, history: History, chosen: list[Entry]) -> list[Entry]:
    """Undo the entries and the secrets behind them, whoever keeps those. Returns the entries without those secrets."""
    taken, frontier = {entry.key: entry for entry in chosen}, chosen
    while frontier:
        following = await scene.seat.game.journal.about([entry.key for entry in frontier])
        frontier = [entry for entry in following if is_consequence(entry) and entry.key not in taken]
        taken |= {entry.key: entry for entry in frontier}
    mode = scene.table.house.secret_holdover
    scene.table = reverted(scene.table, history.reversal(taken.values()))
    if scene.table.house.secret_holdover is not mode:
        drop_secret_holdovers(scene)
    _keep_valid(scene)
    scene.start_afresh()
    scene.writes += map(journal.mark_undone, taken)
    return [entry for entry in chosen if not (is_consequence(entry) and entry.about in taken)]


def _keep_valid(scene: Scene) -> None:
    """Fields are put back one by one, so what holds between them is checked here."""
    if len(scene.table.in_play) > MOST_IN_PLAY:
        raise Refusal(f"That would put more than {MOST_IN_PLAY} characters in play. Use /char retire on one first.")
    for pc in scene.table.characters.values():
        if not pc.retired:
            require_free_name(scene.table, pc.sheet.name, apart_from=pc.id)
        if pc.sheet.hp > pc.sheet.max_hp:
            scene.update(pc, sheet=replace(pc.sheet, hp=pc.sheet.max_hp))


def _announce(scene: Scene, taken: list[Entry]) -> TakenBack:
    """An undo is as public as what it undoes, and is said where that was said."""
    announcements = []
    for entry in taken:
        if isinstance(entry.event, Public):
            announcements.append(Announcement(entry.channel, scene.record(Undone(entry.event), where=entry).event))
        else:
            scene.confide(SecretUndone(entry.event), dm=False)
    return TakenBack([entry.event for entry in taken], announcements)


def _record(entry: Entry) -> Record[Event]:
    return Record(entry.key, entry.event, entry.day, entry.at)
