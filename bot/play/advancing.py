"""Experience, levels and an elf's two careers."""

from dataclasses import replace

from bot.model.errors import Refusal
from bot.model.events import ClassChosen, Levelled, Share, XpAwarded
from bot.model.results import Sheet
from bot.play.game import Seat
from bot.play.scene import acting, refereeing
from bot.play.trail import sheet_path
from bot.play.view import named
from rules import advancement
from rules.classes import CharacterClass


async def award_xp(seat: Seat, amount: int, character: str | None, *, split: bool) -> XpAwarded:
    async with refereeing(seat) as scene:
        earners, shares = scene.one_or_party(character), []
        for pc in earners:
            gained = advancement.xp_share(pc.sheet, amount, len(earners) if split else 1)
            sheet = scene.update(pc, sheet=advancement.gain_xp(pc.sheet, gained)).sheet
            ready = advancement.can_level(sheet, scene.table.house)
            shares.append(Share(named(pc), gained, advancement.xp_bonus(sheet), sheet.career.xp, ready))
        trail = scene.take_trail(reads=[sheet_path(pc.id, "acting_class") for pc in earners])
        return scene.record(XpAwarded(amount, split and len(earners) > 1, tuple(shares)), trail=trail).event


async def gain_level(seat: Seat, character: str | None) -> tuple[Sheet, Levelled]:
    async with acting(seat) as scene:
        pc = scene.character(character)
        scene.limit(advancement.obstacle_to_level(pc.sheet, scene.table.house))
        new, hit_dice = advancement.gain_level(scene.sources.public_dice, pc.sheet, scene.table.house)
        levelled = Levelled(
            scene.who(pc), new.acting_class, new.career.level, hit_dice, pc.sheet.max_hp, new.hp, new.max_hp
        )
        sheet = scene.sheet(scene.update(pc, sheet=new))
        return sheet, scene.record(levelled, trail=scene.take_trail(reads=[sheet_path(pc.id, "acting_class")])).event


async def choose_class(seat: Seat, character: str | None, chosen: CharacterClass | None) -> tuple[Sheet, ClassChosen]:
    """With no class named, the other one."""
    async with acting(seat) as scene:
        pc = scene.character(character)
        careers = [career.character_class for career in pc.sheet.careers]
        if len(careers) == 1 or chosen not in (None, *careers):
            raise Refusal("Only an elf has two classes to choose between: fighter and wizard.")
        chosen = chosen or next(other for other in careers if other is not pc.sheet.acting_class)
        pc = scene.update(pc, sheet=replace(pc.sheet, acting_class=chosen))
        return scene.sheet(pc), scene.record(ClassChosen(scene.who(pc), chosen, pc.sheet.career.level)).event
