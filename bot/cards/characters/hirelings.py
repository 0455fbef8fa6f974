"""Hirelings."""

from collections.abc import Sequence

from bot.cards.card import MOST_OPTIONS, ActionId, Menu, Option
from bot.cards.describe import deed, describe
from bot.cards.gear.treasure import contents
from bot.cards.text import bold, dice_working, dotted, escape, hit_points, in_rows, listed, name, signed, small
from bot.model.characters.hirelings import Dismissed, Hired, HirelingHpChanged
from bot.model.characters.sheets import HirelingSheet, Sheet
from rules.characters.character import Hireling
from rules.counts import Direction
from rules.fights.stat_lines import write_attacks
from rules.rolls.expressions import Handful

_DEEDS = {Direction.DOWN: "takes", Direction.UP: "heals", Direction.SET: "is set to"}


class HirelingAction(ActionId):
    SHEET = "hireling"


@describe.register
def _hired(hired: Hired) -> list[str]:
    verb = "keeps on" if hired.again else "takes on"
    terms = "a special hireling" if hired.special else "a basic hireling"
    if hired.hp:
        terms += f" who fights, with {hired.hp} HP"
    if hired.wage:
        terms += f", for {hired.wage:,} gp a week"
    return [f"{name(hired.who)} {verb} {escape(hired.hireling)}, {terms}.", *map(small, hired.notes)]


@describe.register
def _dismissed(dismissed: Dismissed) -> list[str]:
    if dismissed.dead:
        lines = [f"{bold(dismissed.hireling)}, {escape(dismissed.who.name)}'s hireling, is dead."]
    else:
        lines = [f"{name(dismissed.who)} parts with {escape(dismissed.hireling)}."]
    if dismissed.coins or dismissed.items:
        lines.append(small(f"To the stash: {contents(dismissed.coins, dismissed.items)}"))
    if dismissed.unpaid:
        lines.append(small(f"Wages left unpaid: {dismissed.unpaid}"))
    return lines


def staying_line(employer: str, hirelings: Sequence[str]) -> str:
    """Of those who outlive their employer."""
    stay = "stays" if len(hirelings) == 1 else "stay"
    names = listed([escape(hireling) for hireling in hirelings])
    return f"{names} {stay} with the party. {escape(employer)}'s player, or the referee, acts for them."


@deed.register
def _hp_deed(changed: HirelingHpChanged) -> str:
    rolled = any(isinstance(part, Handful) for part in changed.roll.working)
    working = f"{dice_working(changed.roll)} = " if rolled else ""
    return f"{name(changed.who)} {_DEEDS[changed.direction]} {working}{max(0, changed.roll.total)}"


@describe.register
def _hp_changed(changed: HirelingHpChanged) -> list[str]:
    return [dotted(deed(changed), hit_points(changed.hp, changed.max_hp))]


def hireling_line(hireling: Hireling) -> str:
    """As their employer's sheet lists them."""
    return escape(hireling.name) if hireling.special else f"{escape(hireling.name)} (basic)"


def service_lines(sheet: HirelingSheet) -> list[str]:
    """What a hireling's sheet has in place of scores."""
    hireling = sheet.character
    lines = []
    if hireling.stats:
        attacks = escape(write_attacks(hireling.stats))
        lines.append(dotted(f"HD {hireling.stats.hit_dice}", f"{signed(hireling.attack_bonus)} to hit", attacks))
    wage = f"Wage {hireling.wage:,} gp a week" if hireling.wage else "No wage"
    lines.append(dotted(wage, f"**{sheet.wage_due} due**" if sheet.wage_due else None))
    lines.append(small(dotted("Special hireling" if hireling.special else "Basic hireling", "10 in every score")))
    if sheet.employer_is_dead and not sheet.retired:
        lines.append(small(f"{escape(sheet.employer)} is dead. Their player, or the referee, acts for them."))
    return lines


def hirelings_menus(sheet: Sheet) -> list[Menu]:
    options = [Option(hireling.name, hireling.id) for hireling in sheet.character.hirelings]
    return [
        Menu("A hireling's sheet…", HirelingAction.SHEET.id(sheet.id, number), part)
        for number, part in enumerate(in_rows(options, MOST_OPTIONS))
    ]
