"""Characters and the hirelings who fight beside them, handled alike."""

from msgspec import structs

from bot.journal.game import Seat
from bot.model.errors import Refusal
from bot.model.events import Who
from bot.model.fights.allies import Ally
from bot.model.shapes import FieldPath
from bot.model.table import PlayerCharacter, Table
from bot.play.paths import sheet_path
from bot.play.scene import Scene
from bot.play.view import View, look
from rules.fights.combat import armor_class
from rules.names import same_name


def allies_of(characters: list[PlayerCharacter]) -> list[Ally]:
    return [
        Ally(pc, hireling)
        for pc in characters
        for hireling in (None, *(one for one in pc.sheet.hirelings if one.stats))
    ]


def hireling_called(view: View, name: str | None) -> Ally | None:
    """By name or by id, one whom the asker may act for. A character of that name comes first."""
    if name is None or ((pc := view.find(name)) and not pc.retired):
        return None
    serving = [Ally(pc, hireling) for pc in view.table.in_play for hireling in pc.sheet.hirelings]
    namesakes = [ally for ally in serving if ally.id == name or same_name(ally.sheet.name, name)]
    if not namesakes:
        return None
    own, called = [ally for ally in namesakes if view.may_act_for(ally.pc)], namesakes[0].sheet.name
    if not own:
        raise Refusal(f"{called} serves another player's character. Only they and the referee act for them.")
    if len(own) > 1:
        raise Refusal(f"More than one hireling is called {called}. Pick one from the list.")
    if own[0].hireling and not own[0].hireling.stats:
        raise Refusal(f"{called} has no numbers yet. Give them some with /char hire and its stats: option.")
    return own[0]


def own_ally(view: View, name: str | None) -> Ally:
    return hireling_called(view, name) or Ally(view.character(name))


def who(view: View, ally: Ally) -> Who:
    """For what is done in their name."""
    return structs.replace(ally.who, by_referee=ally.pc.owner != view.seat.user)


def ac_of(ally: Ally, table: Table) -> int:
    return armor_class(ally.sheet, table.house)


def hp_path(ally: Ally) -> FieldPath:
    return sheet_path(ally.pc.id, *(("hirelings", ally.hireling.id) if ally.hireling else ()), "hp")


def add_hp(scene: Scene, ally: Ally, amount: int) -> Ally:
    """Heal, or with a negative amount wound. What is cut short depends on the HP there were."""
    if ally.hireling is None:
        return Ally(scene.add_hp(ally.pc, amount))
    hireling = scene.add_hp(ally.pc.as_member(ally.hireling), amount)
    return Ally(scene.table.characters[ally.pc.id], hireling.sheet)


def labelled(allies: list[Ally]) -> list[tuple[str, str]]:
    """For a list to pick from. A hireling goes by id, since two may share a name."""
    return [
        (f"{ally.sheet.name} ({ally.pc.sheet.name}'s)", ally.id) if ally.hireling else (ally.sheet.name,) * 2
        for ally in allies
    ]


async def own_allies(seat: Seat, _: str | None) -> list[tuple[str, str]]:
    view = await look(seat)
    return labelled(allies_of([pc for pc in view.table.in_play if view.may_act_for(pc)]))
