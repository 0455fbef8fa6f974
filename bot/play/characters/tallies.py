"""Hit points and coins, changed by a signed number or dice."""

from bot.journal.game import Seat
from bot.model.characters.tallies import GoldChanged, HpChanged
from bot.model.errors import Refusal, SignMissing
from bot.play.characters import hirelings
from bot.play.fights import allies
from bot.play.gear.carrying import carry
from bot.play.paths import sheet_path
from bot.play.rolls.dice import modifiers_of
from bot.play.scene import acting
from rules.counts import Direction
from rules.fights.combat import damage_taken
from rules.gear.coins import Coins
from rules.reading.coins import read_coin_change
from rules.reading.tallies import read_hp_change


async def change_hp(
    seat: Seat, character: str | None, text: str, *, giant: bool, answer: Direction | None = None
) -> None:
    """`answer` is the sign that was picked for a bare amount."""
    async with acting(seat) as scene:
        if ally := allies.hireling_called(scene, character):
            hirelings.change_hp(scene, ally, text, answer)
            return
        pc = scene.character(character)
        sheet = pc.sheet
        change = read_hp_change(text, sheet.max_hp, modifiers_of(sheet, scene.table.house))
        if not (direction := answer or change.direction):
            raise SignMissing("hp", pc.id, sheet.name, text, giant=giant)
        roll = change.amount.roll(scene.sources.public_dice)
        rolled = max(0, roll.total)
        if direction is Direction.DOWN:
            amount = damage_taken(sheet, rolled, from_giant=giant)
            hp = scene.add_hp(pc, -amount).sheet.hp
        elif direction is Direction.UP:
            hp = scene.add_hp(pc, rolled).sheet.hp
            amount = hp - sheet.hp
        elif rolled > sheet.max_hp:
            raise Refusal(f"{sheet.name} has at most {sheet.max_hp} HP. /char edit raises that with max_hp:.")
        else:
            amount = hp = scene.add_hp(pc, rolled - sheet.hp).sheet.hp
            scene.depends_on(sheet_path(pc.id, "hp"))
        if change.out_of not in (None, sheet.max_hp):
            scene.warn(f"The most stays {sheet.max_hp}, not {change.out_of}. /char edit changes that with max_hp:.")
        halved = direction is Direction.DOWN and amount != rolled
        scene.record(HpChanged(scene.who(pc), direction, roll, amount, hp, sheet.max_hp, halved))


async def change_gold(seat: Seat, character: str | None, text: str, answer: Direction | None = None) -> None:
    async with acting(seat) as scene:
        pc = scene.character(character)
        sheet, dice = pc.sheet, scene.sources.public_dice
        change = read_coin_change(text, modifiers_of(sheet, scene.table.house))
        if not (direction := answer or change.direction):
            raise SignMissing("gold", pc.id, sheet.name, text)
        rolled, in_return = change.amount.roll(dice), change.in_return.roll(dice).coins
        if direction is Direction.SET:
            purse = rolled.coins
            scene.depends_on(sheet_path(pc.id, "coins"))
        elif direction is Direction.UP:
            purse = sheet.coins + rolled.coins
        elif (short := rolled.coins.copper - in_return.copper - sheet.coins.copper) > 0:
            raise Refusal(f"{sheet.name} has only {sheet.coins}, which is {Coins.fewest(short)} short.")
        else:
            purse = (sheet.coins + in_return).after_paying(rolled.coins)
        move = carry(scene, pc, sheet.gear, purse).move
        changed = GoldChanged(
            scene.who(pc),
            direction,
            rolled.working,
            new_move=move,
            amount=rolled.coins,
            in_return=in_return,
            purse=purse,
        )
        scene.record(changed)
