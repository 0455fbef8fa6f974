"""The party's saving throws."""

from collections import Counter

from msgspec import structs

from bot.journal.game import Seat
from bot.model.errors import NotFound, Refusal
from bot.model.fights.allies import Ally
from bot.model.fights.foes import FoesAttacked
from bot.model.rolls.saves import Saved
from bot.play.fights import allies
from bot.play.magic.enchantments import save_terms
from bot.play.scene import Scene, acting
from bot.play.text import tidy_reason
from rules.characters.ancestries import Ancestry
from rules.characters.classes import Hazard
from rules.fights import combat
from rules.fights.foe_rolls import roll_foe_save


async def save(
    seat: Seat,
    character: str | None,
    against: Hazard = Hazard.OTHER,
    *,
    magic: bool = False,
    modifier: int = 0,
    reason: str | None = None,
) -> None:
    async with acting(seat) as scene:
        ally = allies.own_ally(scene, character)
        saved = _saved(scene, ally, against, magic, modifier, tidy_reason(reason))
        if against is Hazard.PARALYSIS and not ally.hireling and ally.pc.sheet.ancestry is Ancestry.ELF:
            saved = structs.replace(saved, notes=("Elves are immune to a ghoul's paralysis.",))
        scene.record(saved)


async def save_against_blow(seat: Seat, key: str) -> None:
    """The next save that a volley calls for, of those that the asker may roll. Each is rolled once."""
    async with acting(seat) as scene:
        entry = await seat.entries.find(key)
        if not entry or entry.table_id != scene.table.id or entry.undone or not isinstance(entry.event, FoesAttacked):
            raise NotFound
        owed = Counter((one.ally, one.blow.hazard) for one in entry.event.blows if one.blow.hazard)
        made = (later.event for later in await seat.entries.about([key]))
        owed -= Counter((one.ally or one.who.id or "", one.against) for one in made if isinstance(one, Saved))
        own = {ally.id: ally for ally in allies.allies_of(scene.table.in_play) if scene.may_act_for(ally.pc)}
        for ally_id, hazard in owed:
            if ally_id in own:
                scene.record(_saved(scene, own[ally_id], hazard, False, 0, ""), about=key)
                return
        raise Refusal("You have no save left to make for that attack. /roll save makes any other.")


def _saved(scene: Scene, ally: Ally, against: Hazard, magic: bool, modifier: int, reason: str) -> Saved:
    dice, terms, who = scene.sources.public_dice, save_terms(scene.table, ally.id), allies.who(scene, ally)
    if ally.hireling and ally.hireling.stats:
        rolled = roll_foe_save(dice, ally.hireling.stats, modifier, terms)
    else:
        house = scene.table.house
        rolled = combat.roll_save(dice, ally.pc.sheet, house, against, magic=magic, modifier=modifier, terms=terms)
    return Saved(
        who, rolled, against, magic, modifier, (), reason, not ally.sheet.hp, ally.id if ally.hireling else None
    )


async def save_again(seat: Seat, last: Saved) -> None:
    saver = last.ally or last.who.id
    await save(seat, saver, last.against, magic=last.magic, modifier=last.modifier, reason=last.reason)
