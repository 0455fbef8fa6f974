"""Taking on hirelings, and parting with them."""

from dataclasses import replace

from bot.journal.game import Seat
from bot.model.characters.hirelings import Dismissed, Hired, HirelingHpChanged
from bot.model.characters.sheets import Sheet
from bot.model.errors import Refusal, SignMissing
from bot.model.fights.allies import Ally
from bot.play.fights import allies
from bot.play.scene import Scene, acting
from bot.play.text import tidy_name
from rules.characters.character import HIRELING_HP, MOST_HIRELINGS, MOST_HP, Hireling
from rules.characters.hirelings import past_charisma
from rules.counts import Direction
from rules.fights.stat_lines import write_stat_line
from rules.names import same_name
from rules.reading.foes.groups import read_one
from rules.reading.tallies import read_hp_change


async def hire(seat: Seat, character: str | None, name: str, *, special: bool, stats: str | None = None) -> Sheet:
    """Hiring one again with `stats` gives them new numbers."""
    name = tidy_name(name)
    async with acting(seat) as scene:
        pc = scene.character(character)
        serving = next((hireling for hireling in pc.sheet.hirelings if same_name(hireling.name, name)), None)
        if serving and not stats:
            raise Refusal(f"{name} serves {pc.sheet.name} already. Give this one another name.")
        if not serving and len(pc.sheet.hirelings) >= MOST_HIRELINGS:
            raise Refusal(
                f"A sheet lists at most {MOST_HIRELINGS} hirelings. Enter a band as one, such as “10 guards”."
            )
        new = serving or Hireling(name, special, hp=HIRELING_HP, max_hp=HIRELING_HP)
        new = _with_numbers(scene, new, stats) if stats else new
        hirelings = ({one.id: one for one in pc.sheet.hirelings} | {new.id: new}).values()
        pc = scene.employ(pc, tuple(hirelings))
        scene.warn(too_many := past_charisma(pc.sheet))
        notes = (too_many,) if too_many else ()
        scene.record(Hired(scene.who(pc), new.name, new.special, notes=notes, hp=new.max_hp if new.stats else 0))
        return scene.sheet(pc)


def _with_numbers(scene: Scene, hireling: Hireling, stats: str) -> Hireling:
    """Only the built-in monsters are known here, since the referee's own are secret."""
    group = read_one(stats, hireling.name)
    hp = group.monster.roll_hp(scene.sources.public_dice)
    if max(hp, *(amount.most for amount in group.monster.hp), 0) > MOST_HP:
        raise Refusal(f"A hireling has at most {MOST_HP} HP.")
    monster = replace(group.monster, name=hireling.name)
    scene.warn(f"Read as {write_stat_line(monster)}")
    scene.warn(f"Assumed: {'; '.join(group.assumed)}." if group.assumed else None)
    return replace(hireling, stats=monster, hp=hp, max_hp=hp)


def change_hp(scene: Scene, ally: Ally, change: str, answer: Direction | None) -> None:
    """As /hp does for a character."""
    sheet = ally.sheet
    read = read_hp_change(change, sheet.max_hp)
    if not (direction := answer or read.direction):
        raise SignMissing("hp", ally.id, sheet.name, change)
    roll = read.amount.roll(scene.sources.public_dice)
    amount = max(0, roll.total)
    if direction is Direction.SET and max(amount, read.out_of or 0) > sheet.max_hp:
        raise Refusal(f"{sheet.name} has at most {sheet.max_hp} HP. /char hire with stats: gives them new numbers.")
    added = {Direction.DOWN: -amount, Direction.UP: amount, Direction.SET: amount - sheet.hp}[direction]
    hp = allies.add_hp(scene, ally, added).sheet.hp
    scene.depends_on(*[allies.hp_path(ally)] * (direction is Direction.SET))
    scene.record(HirelingHpChanged(allies.who(scene, ally), direction, roll, hp, sheet.max_hp))


async def dismiss(seat: Seat, character: str | None, name: str) -> Sheet:
    async with acting(seat) as scene:
        pc = scene.character(character)
        leaving = next((hireling for hireling in pc.sheet.hirelings if same_name(hireling.name, name)), None)
        if leaving is None:
            raise Refusal(f"{pc.sheet.name} has no hireling of that name. /sheet lists them under More.")
        staying = tuple(hireling for hireling in pc.sheet.hirelings if hireling != leaving)
        pc = scene.employ(pc, staying)
        scene.warn(past_charisma(pc.sheet))
        scene.record(Dismissed(scene.who(pc), leaving.name))
        return scene.sheet(pc)
