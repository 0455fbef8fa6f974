"""Secrets, as their keeper sees them and as a reveal shows them."""

from dataclasses import dataclass, field
from functools import singledispatch

from bot.cards import rolls, tables, text
from bot.cards.card import Action, Button, Card, Field, Form
from bot.cards.describe import describe, summary
from bot.cards.text import Aside, bold, dotted, escape, number, signed, small
from bot.model import secrets
from bot.model.journal import Revealed, SecretUndone
from bot.model.results import Kept, Reveal
from bot.model.secrets import Ruling, Secret
from bot.model.table import WORDS_LENGTH
from rules import Result
from rules.exploration import Check, Task

_TASKS = {
    Task.LISTEN: ("listen check for", "A success hears any sound there is, but may not know what made it."),
    Task.SEARCH: ("search check for", "A success finds it, if it is there."),
    Task.PASSING: ("passing check for", "A success senses a secret door, if it is there."),
}
_ROLLS = (
    secrets.SecretDie,
    secrets.SecretChecks,
    secrets.SecretDice,
    secrets.Reaction,
    secrets.Morale,
    secrets.WanderingChecks,
)


@dataclass(frozen=True)
class Told:
    """`title` may show on a lock screen, so it never holds the outcome. `hints` are never revealed."""

    title: str
    context: list[str]
    outcome: list[str]
    hints: list[str] = field(default_factory=list)


@singledispatch
def tell(secret: Secret) -> Told:
    raise TypeError(f"{type(secret).__name__} has no secret wording")


def _d6(face: int, succeeds: bool) -> str:
    return f"d6 [{face}] **{'succeeds' if succeeds else 'fails'}**"


def _check(check: Check) -> str:
    return dotted(_d6(check.face, check.succeeds), rolls.needs(check))


def _uncertain(die: secrets.SecretDie) -> str:
    return "**Succeeds at a cost**, for the referee to name." if die.tested.at_a_cost else _d6(die.d6, die.verdict)


@tell.register
def _secret_die(die: secrets.SecretDie) -> Told:
    tested, who = die.tested, escape(die.tested.who.name)
    test = f"{tested.test.attribute.title()} {number(tested.test.total)}"
    context = dotted(test, escape(tested.reason), "corrected" if tested.corrects else None)
    hints: list[str] = [] if tested.at_a_cost else [small(f"{who} does not know.")]
    return Told(f"secret die for {who}", [context], [_uncertain(die)], hints)


@tell.register
def _secret_test(secret: secrets.SecretTest) -> Told:
    tested, test = secret.tested, secret.tested.test
    outcome = [rolls.verdict(test), text.working(test.roll)]
    outcome += [_uncertain(secret)] if test.result is Result.UNCERTAIN else []
    outcome += [Aside(escape(tested.chart_text))] if tested.chart_text else []
    hints = [f"{signed(test.earned)} on the next test today."] if test.earned and not tested.score else []
    if secret.would_show:
        trace = f"add {signed(test.earned)} last test" if test.earned else "lack the ±1 that the players expect"
        hints = [f"**This will show:** their next open test will {trace}, which gives a secret test away."]
    context = dotted(rolls.tested_attribute(tested), escape(tested.reason), "corrected" if tested.corrects else None)
    return Told(f"secret test for {escape(tested.who.name)}", [context], outcome, hints)


@tell.register
def _checks(checks: secrets.SecretChecks) -> Told:
    doing, hint = _TASKS[checks.task]
    who = escape(checks.attempts[0].who.name) if len(checks.attempts) == 1 else "the party"
    outcome = [f"{bold(attempt.who.name)} {_check(attempt.check)}" for attempt in checks.attempts]
    return Told(f"{doing} {who}", [], outcome, [small(hint)])


@tell.register
def _dice(secret: secrets.SecretDice) -> Told:
    rolled = secret.rolled
    return Told("secret dice", [dotted(escape(rolled.notation), escape(rolled.reason))], rolls.dice_lines(rolled))


@tell.register
def _reaction(reaction: secrets.Reaction) -> Told:
    outcome = dotted(text.equation(reaction.mood.roll), f"**{reaction.mood.outcome}**")
    return Told(f"reaction to {escape(reaction.who.name)}", [], [outcome], [small("Low is friendly.")])


@tell.register
def _morale(morale: secrets.Morale) -> Told:
    outcome = dotted(text.equation(morale.mood.roll), f"**{morale.mood.outcome}**")
    return Told(f"morale of {escape(morale.who.name)}'s hireling", [], [outcome], [small("High is good.")])


@tell.register
def _wandering(checks: secrets.WanderingChecks) -> Told:
    outcome = [
        f"Turn {turn}: d6 [{check.face}] {rolls.needs(check)} · "
        + ("**a monster comes**" if check.succeeds else "quiet")
        for turn, check in checks.by_turn.items()
    ]
    return Told("wandering check", [], outcome)


@tell.register
def _timers(timers: secrets.SecretTimers) -> Told:
    return Told("secret timer", [], [tables.countdown(timer) for timer in timers.timers])


@tell.register
def _dropped(dropped: secrets.HoldoverDropped) -> Told:
    return Told(f"change dropped for {escape(dropped.who.name)}", [], ["Their next test goes as the players expect."])


@tell.register
def _ruling(ruling: Ruling) -> Told:
    if ruling.succeeds and ruling.words:
        return Told("ruling", [], [f"**Success at a cost:** {escape(ruling.words)}"])
    said = escape(ruling.words) or f"it {'succeeds' if ruling.succeeds else 'fails'}."
    return Told("ruling", [], [f"**The referee rules:** {said}"])


@tell.register
def _handed_over(handed: secrets.HandedOver) -> Told:
    return Told("secrets handed over", [], [f"From {escape(handed.by.name)}."])


@tell.register
def _undone(undone: SecretUndone) -> Told:
    return Told("undone", [], [summary(secret_lines(undone.event))])


def title(secret: Secret) -> str:
    """As a heading. A title always starts with a word of ours, never with a name."""
    words = tell(secret).title
    return f"**{words[0].upper()}{words[1:]}**"


def secret_lines(secret: Secret) -> list[str]:
    told = tell(secret)
    return [title(secret), *told.context, *told.outcome]


@describe.register
def _revealed(revealed: Revealed) -> list[str]:
    told = tell(revealed.secret)
    outcome = tell(revealed.ruling).outcome if revealed.ruling else told.outcome
    return [dotted("**Revealed**", told.title), *told.context, *outcome]


def body(kept: Kept) -> list[str]:
    told = tell(kept.secret)
    ruling = tell(kept.ruling).outcome if kept.ruling else []
    return [*told.context, *told.outcome, *ruling, *(Aside(hint) for hint in told.hints if not kept.revealed)]


def footer(kept: Kept) -> Aside:
    link = f"https://discord.com/channels/{kept.guild}/{kept.channel}/{kept.message}"
    return small(dotted(f"Day {kept.day}", f"[Jump to roll](<{link}>)" if kept.message else None))


def buttons(kept: Kept) -> list[list[Button]]:
    secret, key = kept.secret, kept.key
    if kept.undone or not isinstance(secret, (*_ROLLS, secrets.SecretTimers)):
        return []
    row = []
    if isinstance(secret, secrets.SecretDie | secrets.SecretChecks):
        row.append(Button("Success at a cost", Action.ASK_RULING.id(key, "cost")))
    if secret.verdict is not None:
        stands = kept.ruling.succeeds if kept.ruling else secret.verdict
        row.append(Button("Overrule", Action.OVERRULE.id(key, "fails" if stands else "succeeds")))
    elif isinstance(secret, _ROLLS):
        row.append(Button("Overrule", Action.ASK_RULING.id(key, "words")))
    row.append(Button("Reveal", Action.PREVIEW.id(key)))
    return [row, drop_button(kept)]


def drop_button(kept: Kept) -> list[Button]:
    shows = isinstance(kept.secret, secrets.SecretTest) and kept.secret.would_show
    return [Button("Drop the change", Action.DROP_HOLDOVER.id(kept.key), "primary")] if shows else []


def secret(kept: Kept, *warnings: str) -> Card:
    heading = dotted(bold(kept.table_name), tell(kept.secret).title, "**undone**" if kept.undone else None)
    return Card([heading, *body(kept), *warnings, footer(kept)], buttons(kept))


def letter(kept: Kept) -> Card:
    """A secret as a DM."""
    unconfirmed = kept.behind and kept.message is None
    doubt = "**The roll may not have been shown** in the channel. `/table log` has it."
    return secret(kept, *([doubt] if unconfirmed else []))


def pointer(kept: Kept) -> Card:
    return Card([f"{bold(kept.table_name)} has a secret for you that Discord would not carry. It is in `/secret log`."])


def noted(event: Secret) -> Card:
    return Card(secret_lines(event))


def ruling_form(key: str, kind: str) -> Form:
    title, question = ("Success at a cost", "What does it cost?") if kind == "cost" else ("Overrule", "What happens?")
    return Form(title, Action.RULING.id(key, kind), [Field(question, WORDS_LENGTH, paragraph=True)])


def preview(reveal: Reveal) -> Card:
    post = Button("Post it", Action.REVEAL.id(reveal.key, reveal.ruling_key), "primary")
    lines = [small(f"Preview. Everyone in <#{reveal.channel}> will see:"), *describe(reveal.revealed)]
    return Card(lines, [[post, tables.CANCEL]])


def posted(reveal: Reveal) -> Card:
    return Card([f"Revealing it in <#{reveal.channel}>."])


def undelivered(*, dms_closed: bool) -> str:
    cause = tables.OPEN_YOUR_DMS if dms_closed else "Discord is not taking them just now, and I keep trying."
    kept = "They are kept, and at a table that you referee they are in `/secret log`."
    return f"**Some secret DMs have not reached you.** {cause} {kept}"
