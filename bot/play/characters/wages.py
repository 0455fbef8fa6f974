"""What hirelings are owed. Whoever pays them finds the coins, and then marks the wages paid here."""

from dataclasses import replace

from bot.model.table import PartyHireling, Table
from bot.play.paths import DAY, sheet_path
from bot.play.scene import Scene
from rules.characters.hirelings import wage_due, weeks_unpaid
from rules.gear.coins import Coins


def wages_due(table: Table) -> list[tuple[PartyHireling, Coins]]:
    """Each hireling in play who is owed anything, and how much."""
    hirelings = [member for member in table.members_in_play if isinstance(member, PartyHireling)]
    owed = [(hireling, wage_due(hireling.sheet, table.clock.day)) for hireling in hirelings]
    return [(hireling, due) for hireling, due in owed if due]


def mark_paid(scene: Scene, hireling: PartyHireling) -> None:
    """Up to the end of the week that has begun. It moves no coins."""
    hireling = scene.latest(hireling)
    weeks_paid = hireling.sheet.weeks_paid + weeks_unpaid(hireling.sheet, scene.table.clock.day)
    scene.update(hireling, sheet=replace(hireling.sheet, weeks_paid=weeks_paid))
    scene.depends_on(DAY, sheet_path(hireling.id, "wage"))
