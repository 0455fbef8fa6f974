"""What happens to a character, in a line or two."""

from collections.abc import Iterable

from bot.cards import text
from bot.cards.describe import describe
from bot.cards.text import bold, dotted, escape, name, number, small
from bot.model import events
from rules.creation import GOLD_PER_PIP
from rules.equipment import money
from rules.expressions import Handful, Roll
from rules.notation import Direction

LONGEST_WORKING = 200


def amendment_lines(amendments: Iterable[events.Amendment]) -> list[str]:
    return [
        f"{escape(one.field)}: {escape(one.before)} → {bold(one.after)}" if one.after else f"{one.field} rewritten"
        for one in amendments
    ]


def _how_rolled(roll: Roll) -> str | None:
    if len(roll.working) == 1 and not isinstance(roll.working[0], Handful):
        return None
    working = text.dice_working(roll, shorten=len(text.dice_working(roll)) > LONGEST_WORKING)
    return f"{working} = {number(roll.total)}"


def _move(rate: int | None) -> str | None:
    return None if rate is None else f"Move {rate}" + ("" if rate else " (too laden to move)")


@describe.register
def _hp(changed: events.HpChanged) -> list[str]:
    halved = f" (half of {changed.roll.total:,})" if changed.halved else ""
    deed = {
        Direction.DOWN: f"takes {changed.amount:,} damage{halved}",
        Direction.UP: f"heals {changed.amount:,}",
        Direction.SET: f"is set to {changed.amount:,}",
    }[changed.direction]
    now = text.hit_points(changed.hp, changed.max_hp)
    return [dotted(f"{name(changed.who)} {deed}", _how_rolled(changed.roll), now)]


@describe.register
def _gold(changed: events.GoldChanged) -> list[str]:
    amount = f"{max(0, changed.roll.total):,} {changed.coin}"
    deed = {Direction.DOWN: f"spends {amount}", Direction.UP: f"gains {amount}", Direction.SET: "counts the purse"}
    line = f"{name(changed.who)} {deed[changed.direction]}"
    return [dotted(line, _how_rolled(changed.roll), f"has {money(changed.copper)}", _move(changed.new_move))]


@describe.register
def _gear(changed: events.GearChanged) -> list[str]:
    deed = f"{name(changed.who)} {changed.action} {escape(changed.item)}"
    deed += f" ×{changed.quantity:,}" if changed.quantity > 1 else ""
    deed += "" if changed.cost is None else f" for {money(changed.cost)}"
    deed += " and puts it on" if changed.worn_at_once else ""
    left = None if changed.cost is None else f"{money(changed.copper)} left"
    armor_class = None if changed.new_ac is None else text.armor_class(changed.new_ac)
    return [dotted(deed, left, armor_class, _move(changed.new_move)), *map(small, changed.notes)]


@describe.register
def _scores(rolled: events.ScoresRolled) -> list[str]:
    if rolled.thrown_away is None:
        return [f"{name(rolled.who)} rolls up a character", *text.score_lines(rolled.scores)]
    old, new = text.score_lines(rolled.thrown_away), text.score_lines(rolled.scores)
    return [f"{name(rolled.who)} throws away", dotted(*old), "and rolls again", dotted(*new)]


@describe.register
def _joined(joined: events.Joined) -> list[str]:
    calling = f"{joined.ancestry.title()} {joined.character_class.title()} {joined.level}"
    lines = [
        f"{name(joined.who)} joins the party",
        dotted(calling, text.hit_points(joined.max_hp, joined.max_hp)),
        *text.score_lines(joined.scores),
    ]
    if joined.hit_dice:
        least = " (at least 1)" if joined.hit_dice.total < 1 else ""
        lines.append(small(f"Hit points {text.equation(joined.hit_dice)}{least}"))
    if joined.gold_dice:
        gold = joined.gold_dice.total * GOLD_PER_PIP
        lines.append(small(f"Gold 3d6 {text.working(joined.gold_dice)} × {GOLD_PER_PIP} = **{gold} gp**"))
    swap = f"{joined.swap[0].title()} swapped with {joined.swap[1].title()}" if joined.swap else None
    origin = "rolled here" if joined.gold_dice else "brought in"
    return [*lines, small(dotted(f"Played by {escape(joined.player.name)}", origin, swap))]


@describe.register
def _switched(switched: events.Switched) -> list[str]:
    return [f"{name(switched.who)} is now the active character."]


@describe.register
def _edited(edited: events.Edited) -> list[str]:
    return [dotted(name(edited.who), "sheet changed"), *amendment_lines(edited.amendments)]


@describe.register
def _levelled(levelled: events.Levelled) -> list[str]:
    kept = "up from" if levelled.max_hp > levelled.old_max_hp else "keeps the old"
    return [
        f"{name(levelled.who)} reaches **{levelled.character_class.title()} {levelled.level}**",
        f"Hit Dice {text.equation(levelled.hit_dice)}",
        dotted(text.hit_points(levelled.hp, levelled.max_hp), f"{kept} {levelled.old_max_hp}"),
    ]


@describe.register
def _class_chosen(chosen: events.ClassChosen) -> list[str]:
    return [f"{name(chosen.who)} sets out as **{chosen.character_class.title()} {chosen.level}**."]


@describe.register
def _hired(hired: events.Hired) -> list[str]:
    kind = "special" if hired.special else "basic"
    return [f"{name(hired.who)} takes on {escape(hired.hireling)}, a {kind} hireling.", *map(small, hired.notes)]


@describe.register
def _dismissed(dismissed: events.Dismissed) -> list[str]:
    return [f"{name(dismissed.who)} parts with {escape(dismissed.hireling)}."]


@describe.register
def _retired(retired: events.Retired) -> list[str]:
    return [f"{name(retired.who)} {'is back in play' if retired.back else 'leaves play'}."]


@describe.register
def _attendance(taken: events.AttendanceTaken) -> list[str]:
    return [f"{name(one.who)} is {'away' if one.away else 'back'}" for one in taken.changed]


@describe.register
def _xp(awarded: events.XpAwarded) -> list[str]:
    how = f", split {len(awarded.shares)} ways" if awarded.split else " each" if len(awarded.shares) > 1 else ""
    shares = [
        dotted(
            f"{name(share.who)} +{share.gained:,}" + (f" ({share.bonus}% bonus)" if share.bonus else ""),
            f"has {share.total:,}",
            "**can level**" if share.can_level else None,
        )
        for share in awarded.shares
    ]
    hint = [small("`/char level` takes the new level.")] if any(share.can_level for share in awarded.shares) else []
    return [f"**{awarded.amount:,} XP**{how}", *shares, *hint]
