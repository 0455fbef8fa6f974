"""A group test: the referee calls it, and each character rolls once."""

from enum import StrEnum
from functools import partial

from bot.journal.entries import Entries
from bot.journal.game import Seat
from bot.journal.history import place_of
from bot.model.errors import NotFound, Refusal
from bot.model.events import Public
from bot.model.results import Record
from bot.model.rolls.attribute_tests import Tested
from bot.model.rolls.calls import Call, Called
from bot.model.table import PlayerCharacter, Table
from bot.play.current import current_state
from bot.play.rolls.attribute_tests import Request, enter_open, roll_openly
from bot.play.scene import Scene, acting, refereeing
from bot.play.tables import nudges
from bot.play.text import tidy_reason
from bot.play.view import named
from rules import Attribute


class Rollers(StrEnum):
    ACTIVE = "active"
    MY_OTHERS = "others"
    THE_REST = "rest"


async def call(seat: Seat, attribute: Attribute, modifier: int, reason: str | None) -> None:
    async with refereeing(seat) as scene:
        scene.record(Called(attribute, modifier, tidy_reason(reason)))


async def answer(seat: Seat, key: str, rollers: Rollers) -> None:
    async with acting(seat) as scene:
        called = await _open_call(scene, key)
        request = partial(Request, called.attribute, called.modifier, called.reason, is_called=True)
        for pc in _rollers(scene, rollers, await _rolled(seat.entries, key)):
            enter_open(scene, *roll_openly(scene, request(pc.id)), call=key)
        scene.redraw(key)


async def nudge(seat: Seat, key: str) -> None:
    async with refereeing(seat) as scene:
        called = await _open_call(scene, key)
        waiting = _yet_to_roll(scene.table.party, await _rolled(seat.entries, key))
        await nudges.nudge(scene, key, waiting, f"test {called.attribute.title()}")


async def _open_call(scene: Scene, key: str) -> Called:
    entry = await scene.seat.entries.find(key)
    if entry is None or entry.table_id != scene.table.id or not isinstance(entry.event, Called):
        raise NotFound
    if entry.undone:
        raise Refusal("The referee took this call back.")
    if entry.day != scene.table.clock.day:
        raise Refusal(f"That test was called on day {entry.day}, which is over. The referee can call it again.")
    return entry.event


@current_state.register
async def _call_now(called: Called, record: Record[Public], table: Table, entries: Entries) -> Call:
    rolled = await _rolled(entries, record.key)
    waiting = [named(pc) for pc in _yet_to_roll(table.party, rolled)]
    return Call(record.key, called, rolled, waiting, record.undone)


async def _rolled(entries: Entries, key: str) -> list[Tested]:
    rolls = sorted(await entries.about([key]), key=place_of)
    return [entry.event for entry in rolls if isinstance(entry.event, Tested)]


def _rollers(scene: Scene, rollers: Rollers, rolled: list[Tested]) -> list[PlayerCharacter]:
    if rollers is Rollers.THE_REST:
        scene.require_referee()
        candidates, already = scene.table.party, "Everyone has rolled."
    elif rollers is Rollers.MY_OTHERS:
        candidates = [pc for pc in scene.table.party if pc.owner == scene.seat.user]
        already = "None of your characters is waiting to roll."
    else:
        if scene.is_referee and not scene.table.active_character(scene.seat.user):
            raise Refusal("You have no character here. “Roll for the rest” rolls for whoever is waiting.")
        candidates = [scene.character(None)]
        already = f"{candidates[0].sheet.name} has rolled for this already."
    if not (waiting := _yet_to_roll(candidates, rolled)):
        raise Refusal(already)
    return waiting


def _yet_to_roll(candidates: list[PlayerCharacter], rolled: list[Tested]) -> list[PlayerCharacter]:
    done = {tested.who.id for tested in rolled}
    return [pc for pc in candidates if pc.id not in done]
