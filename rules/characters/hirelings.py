"""The terms that hirelings serve on: wages, and how many a character can lead."""

import re
from dataclasses import replace

from rules.characters.attributes import leadership
from rules.characters.character import Character, Hireling
from rules.gear.coins import Coins

DAYS_A_WEEK = 7
SERVANTS_WAGE = 2
FIGHTERS_WAGE = 5
_RANK_AND_FILE = re.compile(
    r"""\b(?:
        (?: soldier | guard | sergeant | archer | porter | servant | torch.?bearer ) s?  # 10 guards
        | (?: guards | bow | crossbow | spear | foot ) m[ae]n                            # Spearman
        | m[ae]n.at.arms
        | mercenar (?: y | ies )
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)


def usual_wage(hireling: Hireling) -> int:
    """In gp a week."""
    return FIGHTERS_WAGE if hireling.stats else SERVANTS_WAGE


def weeks_unpaid(hireling: Hireling, day: int) -> int:
    """A week is due as soon as it has begun."""
    weeks_begun = (day - hireling.hired_on) // DAYS_A_WEEK + 1
    return max(0, weeks_begun - hireling.weeks_paid)


def wage_due(hireling: Hireling, day: int) -> Coins:
    return Coins(gp=hireling.back_pay + hireling.wage * weeks_unpaid(hireling, day))


def special_hirelings(employer: Character) -> int:
    return len([hireling for hireling in employer.hirelings if hireling.special])


def past_charisma(employer: Character) -> str | None:
    """The limit on special hirelings that the employer has broken, in words."""
    hired = special_hirelings(employer)
    limit = leadership(employer.scores).special_hirelings
    if hired <= limit:
        return None
    return f"That is {hired} special hirelings, past the limit of {limit} for Charisma {employer.scores.charisma}."


def is_rank_and_file(name: str) -> bool:
    """Whether a name such as "10 guards" is that of someone with no class, who is a basic hireling."""
    return _RANK_AND_FILE.search(name) is not None


def starting_on(hireling: Hireling, day: int) -> Hireling:
    """With their weeks counted afresh."""
    return replace(hireling, hired_on=day, weeks_paid=0)


def reckoned_up(hireling: Hireling, day: int) -> Hireling:
    """For leaving a table's calendar. What is due becomes back pay, which covers the week that has begun."""
    weeks_counted = 1 if hireling.wage else 0
    return replace(hireling, back_pay=wage_due(hireling, day).gp, hired_on=1, weeks_paid=weeks_counted)


def resuming_on(hireling: Hireling, day: int) -> Hireling:
    """For coming into play. No wage is due for the time out of it, and a week already counted is not due again."""
    return replace(hireling, hired_on=day, weeks_paid=min(hireling.weeks_paid, 1))
