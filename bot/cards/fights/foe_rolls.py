"""What the foes roll in secret, and other changes that only the referee hears of."""

from bot.cards.describe import SecretWording, describe_secret
from bot.cards.text import armor_class, bold, dotted, escape, signed, small, working
from bot.model.fights.foes import FoeHpChanged, FoesCheckedMorale, FoesRearmed, FoesRolled, FoesSaved

LONGEST_LIST = 15


@describe_secret.register
def _d20s(rolled: FoesRolled) -> SecretWording:
    if len(rolled.rolls) > LONGEST_LIST:
        faces: dict[str, list[str]] = {}
        for one in rolled.rolls:
            faces.setdefault(f"{escape(one.who.name)}, {armor_class(one.ac)}", []).append(str(one.to_hit.total))
        lines: list[str] = [
            small(f"At {target}: totals {' '.join(totals[:40])}{' …' * (len(totals) > 40)}")
            for target, totals in faces.items()
        ]
    else:
        lines = [
            f"{escape(one.foe)}: d20 {working(one.to_hit)} = {one.to_hit.total} at {escape(one.who.name)}"
            for one in rolled.rolls
        ]
    notes = dict.fromkeys(
        f"{bold(one.who.name)}, hit by {escape(f'{one.attack}: {one.note}')}" for one in rolled.rolls if one.note
    )
    return SecretWording("the foes' d20s", [], [*lines, *notes])


@describe_secret.register
def _saves(saved: FoesSaved) -> SecretWording:
    lines = []
    for one in saved.saves:
        verdict = "saves" if one.save.succeeds else "**fails**"
        roll = f"d20 {working(one.save.roll)} = {one.save.roll.total}"
        lines.append(f"{escape(one.name)} {verdict}: {roll}")
    needs = sorted({one.save.needs for one in saved.saves})
    return SecretWording("the foes' saves", [], [*lines, small(f"Needs {' or '.join(map(str, needs))}")])


@describe_secret.register
def _morale(checked: FoesCheckedMorale) -> SecretWording:
    lines = []
    for check in checked.checks:
        roll, score = check.morale.roll, check.morale.score
        dice = f"2d6 {working(roll)} = {roll.total}" if roll else "undead"
        lines.append(dotted(escape(check.name), dice, f"ML {score}" if score else None, f"**{check.morale.outcome}**"))
    return SecretWording("the foes' morale", [], lines)


@describe_secret.register
def _hp_changed(changed: FoeHpChanged) -> SecretWording:
    lines = [
        f"{escape(one.name)}: {one.before} → {one.after} ({signed(one.after - one.before)})" for one in changed.changes
    ]
    return SecretWording("a foe's HP", [], lines)


@describe_secret.register
def _rearmed(rearmed: FoesRearmed) -> SecretWording:
    return SecretWording("a foe's numbers", [], [f"{escape(rearmed.name)}: {escape(rearmed.attacks)}"])
