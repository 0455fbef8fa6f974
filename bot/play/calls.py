"""A group test: the referee calls it, and each character rolls once."""

from enum import StrEnum
from functools import partial

from bot.model.errors import NotFound, Refusal
from bot.model.events import Called, Tested
from bot.model.results import Call
from bot.model.table import PlayerCharacter
from bot.play.attribute_tests import Request, roll_in_the_open
from bot.play.game import Seat
from bot.play.scene import Scene, acting, refereeing
from bot.play.text import tidy_reason
from bot.play.view import named
from rules import Attribute


class Rollers(StrEnum):
    ACTIVE = "active"
    MY_OTHERS = "others"
    THE_REST = "rest"


async def call(seat: Seat, attribute: Attribute, modifier: int, reason: str | None) -> Call:
    async with refereeing(seat) as scene:
        record = scene.record(Called(attribute, modifier, tidy_reason(reason)))
        return Call(record.key, record.event, [], [named(pc) for pc in scene.table.party])


async def answer(seat: Seat, key: str, rollers: Rollers) -> Call:
    async with acting(seat) as scene:
        entry = await seat.game.journal.find(key)
        if entry is None or entry.table_id != scene.table.id or not isinstance(called := entry.event, Called):
            raise NotFound
        if entry.undone:
            raise Refusal("The referee took this call back.")
        rolled = [roll.event for roll in await seat.game.journal.about([key]) if isinstance(roll.event, Tested)]
        request = partial(Request, called.attribute, called.modifier, called.reason)
        rolled += [roll_in_the_open(scene, request(pc.id), key) for pc in _rollers(scene, rollers, rolled)]
        return Call(key, called, rolled, [named(pc) for pc in _yet_to_roll(scene.table.party, rolled)])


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
