"""Taking entries out of a table's past, and leaving a table that still holds together."""

from dataclasses import replace

from msgspec import structs

from bot.model.errors import Refusal
from bot.model.events import Public
from bot.model.journal import Change, Entry, SecretUndone, Undone
from bot.model.results import Announcement, TakenBack
from bot.model.table import MOST_CHARTS, MOST_IN_PLAY, MOST_TIMERS, Table, Timer
from bot.play.attribute_tests import drop_secret_holdovers
from bot.play.creation import require_free_name
from bot.play.history import History, is_consequence
from bot.play.scene import Scene
from bot.play.trail import is_secret, reverted
from bot.store import journal


async def revert(scene: Scene, history: History, chosen: list[Entry]) -> list[Entry]:
    """Undo the entries and the secrets behind them, whoever keeps those. Returns the entries without those secrets."""
    taken, frontier = {entry.key: entry for entry in chosen}, chosen
    while frontier:
        following = await scene.seat.game.journal.about([entry.key for entry in frontier])
        frontier = [entry for entry in following if is_consequence(entry) and entry.key not in taken]
        taken |= {entry.key: entry for entry in frontier}
    put_back, heirs = history.without(_as_of_now(entry, scene.table) for entry in taken.values())
    mode = scene.table.house.secret_holdover
    scene.table = reverted(scene.table, put_back)
    if scene.table.house.secret_holdover is not mode:
        drop_secret_holdovers(scene)
    _keep_valid(scene)
    scene.start_afresh()
    scene.writes += map(journal.rewrite, heirs)
    scene.undone += taken.values()
    return [entry for entry in chosen if not (is_consequence(entry) and entry.about in taken)]


def own_up(scene: Scene, taken: list[Entry]) -> TakenBack:
    """An undo is as public as what it undoes, and is said where that was said."""
    announcements = []
    for entry in taken:
        if isinstance(entry.event, Public):
            undone = scene.record(Undone(entry.event), where=entry).event
            announcements += [Announcement(entry.channel, undone)] if entry.event.announced else []
        else:
            scene.confide(SecretUndone(entry.event), dm=False)
    return TakenBack([entry.event for entry in taken], announcements)


def _as_of_now(entry: Entry, table: Table) -> Entry:
    """An earlier referee's secret holdovers stay gone, and a secret timer returns to whoever keeps it now."""

    def current(change: Change) -> Change:
        if change.path[0] == "secret_timers":
            return structs.replace(change, before=change.before and {**change.before, "keeper": entry.keeper})
        sealed = is_secret(change.path) and entry.trail.reign != table.reign
        return structs.replace(change, before=None) if sealed else change

    return structs.replace(entry, trail=structs.replace(entry.trail, changes=tuple(map(current, entry.trail.changes))))


def _keep_valid(scene: Scene) -> None:
    """Fields are put back one by one, so what holds between them is seen to here."""
    clock = scene.table.clock

    def running(timers: dict[str, Timer]) -> dict[str, Timer]:
        return {key: timer for key, timer in timers.items() if timer.day == clock.day and timer.ends > clock.rounds}

    scene.change(timers=running(scene.table.timers), secret_timers=running(scene.table.secret_timers))
    table = scene.table
    for things, held, most in (
        ("characters in play", table.in_play, MOST_IN_PLAY),
        ("charts", table.charts, MOST_CHARTS),
        ("timers", table.timers, MOST_TIMERS),
    ):
        if len(held) > most:
            raise Refusal(f"That would make more than {most} {things}. Remove one first.")
    for pc in table.characters.values():
        if not pc.retired:
            require_free_name(table, pc.sheet.name, apart_from=pc.id)
        scene.update(pc, sheet=replace(pc.sheet, hp=min(pc.sheet.hp, pc.sheet.max_hp)))
