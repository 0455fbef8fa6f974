"""What the spells that are still running add to a roll. Each takes the id of a character, a hireling or a foe."""

from bot.model.table import Table
from rules.magic.spell_effects import ON_ATTACKERS, ON_ATTACKS, ON_SAVES, lasting_terms
from rules.rolls.dice import Term


def attack_terms(table: Table, attacker: str, target: str | None = None) -> tuple[Term, ...]:
    """Bless or Curse on the attacker, and Protection on their target."""
    own = lasting_terms(_spells_on(table, attacker), ON_ATTACKS)
    return own + lasting_terms(_spells_on(table, target), ON_ATTACKERS)


def save_terms(table: Table, saver: str) -> tuple[Term, ...]:
    return lasting_terms(_spells_on(table, saver), ON_SAVES)


def _spells_on(table: Table, bearer: str | None) -> list[str]:
    return [timer.name for timer in table.timers.values() if bearer in timer.on]
