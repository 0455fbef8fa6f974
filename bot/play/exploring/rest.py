"""Days of rest."""

from dataclasses import replace

from bot.journal.game import Seat
from bot.model.exploring.rest import DaysRested, Recovery
from bot.model.fights.allies import Ally
from bot.play.exploring.clock import let_days_pass, may_prepare
from bot.play.fights.allies import add_hp, allies_of, hp_path
from bot.play.gear.consulting import remind_of_natures
from bot.play.scene import Scene, refereeing
from rules.exploring.rest import healing
from rules.gear.gear import Item
from rules.gear.supplies import RATIONS, eat, supply_of


async def rest(seat: Seat, days: int) -> None:
    """The days pass for everyone, so those whose players are away rest too."""
    async with refereeing(seat) as scene:
        scene.warn("A fight is still running. /fight end ends it." if scene.table.fight else None)
        carried = _carried(scene)
        allies = allies_of(scene.table.in_play)
        recoveries = tuple(_recover(scene, ally, days) for ally in allies if not ally.hireling or _wounds(ally))
        record = let_days_pass(
            scene, days, lambda timers: DaysRested(days, scene.table.clock.day, recoveries, timers, may_prepare(scene))
        )
        remind_of_natures(scene, sorted(carried - _carried(scene), key=str), about=record.key)


def _carried(scene: Scene) -> set[Item]:
    return {item for pc in scene.table.in_play for item in pc.sheet.gear}


def _wounds(ally: Ally) -> int:
    return ally.sheet.max_hp - ally.sheet.hp


def _recover(scene: Scene, ally: Ally, days: int) -> Recovery:
    healed = healing(_wounds(ally), days)
    scene.depends_on(*[hp_path(ally)] * (healed != days))
    ally = add_hp(scene, ally, healed)
    if ally.hireling:
        return Recovery(ally.who, healed, ally.sheet.hp, ally.sheet.max_hp)
    gear, eaten = eat(ally.pc.sheet.gear, days)
    scene.update(ally.pc, sheet=replace(ally.pc.sheet, gear=gear))
    left = sum(stack.quantity for stack in supply_of(gear, RATIONS))
    return Recovery(ally.who, healed, ally.sheet.hp, ally.sheet.max_hp, eaten, left)
