"""The terms that hirelings serve on: wages, and how many a character can lead."""

from rules.characters.attributes import leadership
from rules.characters.character import Character, Hireling
from rules.gear.coins import Coins

DAYS_A_WEEK = 7
SERVANTS_WAGE = 2
FIGHTERS_WAGE = 5


def usual_wage(hireling: Hireling) -> int:
    """In gp a week."""
    return FIGHTERS_WAGE if hireling.stats else SERVANTS_WAGE


def weeks_unpaid(hireling: Hireling, day: int) -> int:
    """A week is due as soon as it has begun."""
    weeks_begun = (day - hireling.hired_on) // DAYS_A_WEEK + 1
    return max(0, weeks_begun - hireling.weeks_paid)


def wage_due(hireling: Hireling, day: int) -> Coins:
    return Coins(gp=hireling.wage * weeks_unpaid(hireling, day))


def special_hirelings(employer: Character) -> int:
    return sum(hireling.special for hireling in employer.hirelings)


def past_charisma(employer: Character) -> str | None:
    """The limit on special hirelings that the employer has broken, in words."""
    hired = special_hirelings(employer)
    limit = leadership(employer.scores).special_hirelings
    if hired <= limit:
        return None
    return f"That is {hired} special hirelings, past the limit of {limit} for Charisma {employer.scores.charisma}."
