"""Open rolls: tests, calls, dice, attacks, saves, doors and initiative."""

from collections import Counter

from bot.cards import text
from bot.cards.card import Action, Button, Card
from bot.cards.describe import announce, describe
from bot.cards.render import CONTENT, LABEL
from bot.cards.text import Aside, bold, dotted, escape, name, number, signed, small
from bot.model.events import Attacked, Called, DiceRolled, DoorForced, InitiativeRolled, Saved, Tested, TriedBlind
from bot.model.results import Call, Record
from rules import AttributeTest, Result
from rules.classes import Hazard
from rules.exploration import Check, Task

_OUTCOMES = {
    Result.CATASTROPHIC: "It goes badly wrong.",
    Result.FAILURE: "It does not work.",
    Result.UNCERTAIN: "{name} thinks it worked.",
    Result.SUCCESS: "It works.",
    Result.EXCEPTIONAL: "It could not have gone better.",
}
_BLIND = {Task.LISTEN: "listens", Task.SEARCH: "searches for secret doors"}


def verdict(test: AttributeTest) -> str:
    return f"**{test.result} ({number(test.total)})**"


def tested_attribute(tested: Tested) -> str:
    return tested.test.attribute.title() + (f" (score {tested.score})" if tested.score else "")


def needs(check: Check) -> str:
    reach = "needs 1" if check.needs == 1 else f"needs 1–{check.needs}"
    return f"{reach} ({text.terms(check.terms)})" if check.terms else reach


@describe.register
def _test(tested: Tested) -> list[str]:
    test, was = tested.test, tested.corrects
    outcome = _OUTCOMES[test.result].format(name=escape(tested.who.name))
    if tested.at_a_cost and test.result is Result.UNCERTAIN:
        outcome = "It works, at a cost that the referee will name."
    if tested.chart_text:
        outcome = escape(tested.chart_text)
    if test.earned and not tested.score:
        outcome += f" {signed(test.earned)} on the next test today."
    return [
        dotted(name(tested.who), tested_attribute(tested), escape(tested.chart or ""), escape(tested.reason)),
        verdict(test),
        text.working(test.roll),
        Aside(outcome),
        *([f"Corrected on the same dice. It was {was.attribute.title()} {number(was.total)}."] if was else []),
    ]


@describe.register
def _called(called: Called) -> list[str]:
    modifier = f"{signed(called.modifier)} referee" if called.modifier else None
    heading = f"**Everyone tests {called.attribute.title()}**"
    return [heading, *filter(None, [dotted(escape(called.reason), modifier)])]


def call(state: Call) -> Card:
    lines = describe(state.called)
    for tested in state.rolled:
        test, who = tested.test, tested.who
        lines.append(dotted(bold(who.name), verdict(test).strip("*")))
        earned = f"{signed(test.earned)} next test" if test.earned else None
        lines.append(small(dotted(text.working(test.roll), earned, "by the referee" if who.by_referee else None)))
    if state.waiting:
        lines.append("Waiting for " + ", ".join(escape(who.name) for who in state.waiting))
    buttons = [Button("Roll", Action.CALL.id(state.key, "active"), "primary")]
    owners = Counter(who.owner for who in [*state.waiting, *(tested.who for tested in state.rolled)])
    if any(owners[who.owner] > 1 for who in state.waiting):
        buttons.append(Button("Roll all mine", Action.CALL.id(state.key, "others")))
    if state.waiting:
        buttons.append(Button("Roll for the rest", Action.CALL.id(state.key, "rest")))
    return Card(lines, [buttons], public=True)


def dice_lines(rolled: DiceRolled) -> list[str]:
    """Too long a result loses its single dice, then its working, but never a total."""
    totals = [f" = **{number(roll.total)}**" for roll in rolled.rolls]
    for shorten in (False, True):
        lines = [text.dice_working(roll, shorten=shorten) + end for roll, end in zip(rolled.rolls, totals, strict=True)]
        if text.length("\n".join(lines)) <= CONTENT // 2:
            return lines
    return [f"Roll {n}{total}" for n, total in enumerate(totals, start=1)]


@describe.register
def _dice(rolled: DiceRolled) -> list[str]:
    return [dotted(name(rolled.who), escape(rolled.notation), escape(rolled.reason)), *dice_lines(rolled)]


def dice(rolled: DiceRolled) -> Card:
    # The button carries the whole roll, since one made away from a table is stored nowhere.
    ids = (Action.DICE.id(rolled.notation, rolled.reason), Action.DICE.id(rolled.notation, ""))
    return announce(rolled, [Button("Again", one) for one in ids if text.length(one) <= LABEL][:1])


@describe.register
def _attack(attacked: Attacked) -> list[str]:
    to_hit, damage = attacked.attack.to_hit, attacked.attack.damage_roll
    floor = " (the least a hit does)" if damage.total < attacked.attack.damage else ""
    return [
        dotted(name(attacked.who), escape(attacked.weapon) + (", thrown" if attacked.thrown else "")),
        text.equation(to_hit, 20).removeprefix("1"),
        f"Hits **{text.armor_class(attacked.attack.best_ac)}** or worse",
        f"Damage 1d6 {text.working(damage)} = **{attacked.attack.damage}**{floor}",
        *map(small, attacked.notes),
    ]


@describe.register
def _save(saved: Saved) -> list[str]:
    threats = [*([saved.against] if saved.against is not Hazard.OTHER else []), *(["magic"] if saved.magic else [])]
    return [
        dotted(name(saved.who), "Save", ", ".join(threats)),
        text.equation(saved.save.roll, 20).removeprefix("1"),
        f"**{'Saved' if saved.save.succeeds else 'Failed'}** · needs {saved.save.needs} or more",
        *map(small, saved.notes),
    ]


def repeatable(record: Record[Attacked] | Record[Saved]) -> Card:
    return announce(record.event, [Button("Again", Action.AGAIN.id(record.key))])


@describe.register
def _door(forced: DoorForced) -> list[str]:
    opened = forced.check.succeeds
    return [
        dotted(name(forced.who), "Force a door"),
        f"d6 [{forced.check.face}] {needs(forced.check)}",
        "**Succeeds:** the door opens." if opened else "**Fails:** the door holds.",
        *([small("Doors swing shut by themselves, and most monsters open them easily.")] if opened else []),
    ]


@describe.register
def _blind(tried: TriedBlind) -> list[str]:
    return [f"{name(tried.who)} {_BLIND[tried.task]}. The referee has the die."]


@describe.register
def _initiative(rolled: InitiativeRolled) -> list[str]:
    places = Counter(one.place for one in rolled.order)
    speeds = {one.initiative.speed for one in rolled.order}
    lines = ["**Initiative**"]
    for one in rolled.order:
        roll, dexterity = one.initiative.roll, one.initiative.dexterity
        tied = any(total == roll.total and other != dexterity for total, other in speeds)
        remarks = (f"Dexterity {dexterity}" if tied else None, "together" if places[one.place] > 1 else None)
        lines.append(dotted(f"{one.place}\\. {bold(one.who.name)} {text.working(roll)} = {roll.total}", *remarks))
    return lines
