"""A group test, on one card."""

from collections import Counter

from bot.cards import text
from bot.cards.actions import Action
from bot.cards.card import Button, Card
from bot.cards.describe import current_card, describe
from bot.cards.rolls.attribute_tests import verdict
from bot.cards.text import bold, dotted, escape, signed, small
from bot.model.rolls.calls import Call, Called


@describe.register
def _called(called: Called) -> list[str]:
    modifier = f"{signed(called.modifier)} referee" if called.modifier else None
    heading = f"**Everyone tests {called.attribute.title()}**"
    return [heading, *filter(None, [dotted(escape(called.reason), modifier)])]


@current_card.register
def _call(state: Call) -> Card:
    lines = describe(state.called)
    if state.undone:
        return Card([*lines, "The referee took this call back."], public=True)
    for tested in state.rolled:
        test, who = tested.test, tested.who
        lines.append(dotted(bold(who.name), "**down**" if tested.down else None, verdict(test).strip("*")))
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
        buttons.append(Button("Nudge", Action.NUDGE_CALL.id(state.key)))
    return Card(lines, [buttons], public=True)
