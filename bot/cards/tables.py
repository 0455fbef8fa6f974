"""The table itself: its clock, channels, referee, settings and files."""

from collections.abc import Sequence

from bot.cards.card import Action, Button, Card, Field, Form
from bot.cards.changes import amendment_lines
from bot.cards.describe import describe
from bot.cards.text import bold, counted, dotted, escape, small
from bot.model import events
from bot.model.results import File, Reseating
from bot.model.table import WORDS_LENGTH
from rules import Result
from rules.clock import ROUNDS_PER_TURN, Clock
from rules.house import HouseRules, SecretHoldover, Uncertain, setting_word

OPEN_YOUR_DMS = "Open this server's menu, choose **Privacy Settings** and turn on **Direct Messages**."
CANCEL = Button("Cancel", Action.CANCEL.id())
CANCELLED = Card(["Cancelled. Nothing was changed."])


def duration(rounds: int) -> str:
    turns, rounds = divmod(rounds, ROUNDS_PER_TURN)
    return " ".join(counted(count, unit) for count, unit in ((turns, "turn"), (rounds, "round")) if count)


def time_of(clock: Clock) -> str:
    return dotted(f"Day {clock.day}", f"turn {clock.turn}", f"round {clock.round}" if clock.round else None)


def countdown(timer: events.Countdown) -> str:
    if timer.rounds_left:
        return f"{escape(timer.name)}: {duration(timer.rounds_left)} left"
    return f"**{escape(timer.name)} {'goes' if timer.light else 'runs'} out.**"


@describe.register
def _time_passed(passed: events.TimePassed) -> list[str]:
    running = [countdown(timer) for timer in passed.timers if timer.rounds_left]
    return [
        dotted(f"**{time_of(passed.clock)}**", f"{duration(passed.rounds)} later"),
        *(countdown(timer) for timer in passed.timers if not timer.rounds_left),
        *([small(dotted(*running))] if running else []),
    ]


@describe.register
def _day_began(began: events.DayBegan) -> list[str]:
    return [f"**Day {began.day} begins.**", *map(countdown, began.timers), small("Every “last test” +1 or −1 is gone.")]


@describe.register
def _timer_set(started: events.TimerSet) -> list[str]:
    timer = started.timer
    if not timer.rounds_left:
        return [countdown(timer)]
    return [f"{bold(timer.name)} {'burns' if timer.light else 'lasts'} for {duration(timer.rounds_left)}."]


@describe.register
def _chart_written(written: events.ChartWritten) -> list[str]:
    return [f"The chart {bold(written.name)} is {'removed' if written.removed else 'written'}."]


@describe.register
def _settings_changed(changed: events.SettingsChanged) -> list[str]:
    return ["**Table settings changed**", *amendment_lines(changed.amendments)]


@describe.register
def _started(started: events.TableStarted) -> list[str]:
    return [
        f"{bold(started.name)} is open, with <@{started.referee.owner}> as referee.",
        small("Players: `/char new` rolls a character, and `/char enter` brings one from paper."),
    ]


@describe.register
def _seated(seated: events.RefereeSeated) -> list[str]:
    return [f"<@{seated.referee.owner}> is now the referee, seated by <@{seated.by.owner}>."]


@describe.register
def _linked(linked: events.ChannelLinked) -> list[str]:
    return [f"<#{linked.channel}> is {'now' if linked.linked else 'no longer'} part of {bold(linked.name)}."]


@describe.register
def _ended(ended: events.TableEnded) -> list[str]:
    return [f"{bold(ended.name)} has ended.", small("It is archived whole, and `/table link` brings it back.")]


@describe.register
def _imported(imported: events.TableImported) -> list[str]:
    return [f"{bold(imported.name)} carries on here, with {counted(imported.characters, 'character')}."]


@describe.register
def _erased(erased: events.DataErased) -> list[str]:
    return [f"A player erased their data, with {counted(erased.characters, 'character')}."]


def test_dm(table_name: str) -> Card:
    return Card([f"You are the referee of {bold(table_name)}. Its secret rolls will come to you here."])


def seated(table_name: str, *, dm_arrived: bool) -> Card:
    closed = [f"**I could not DM you.** {OPEN_YOUR_DMS}", "Until then, secret rolls wait in `/secret log`."]
    return Card(
        [
            f"You are the referee of {bold(table_name)}.",
            *(["I sent you a test DM. Secret rolls will arrive there."] if dm_arrived else closed),
        ],
        [[Button("Referee's screen", Action.SCREEN.id())]],
    )


def hand_over_button(table_id: str, heir: int) -> Button:
    return Button("Hand over my secrets", Action.HAND_OVER.id(table_id, heir))


def reseated(change: Reseating) -> Card:
    heir = change.seated.referee.owner
    lines = [f"<@{heir}> is the referee now. Earlier secrets stay sealed unless their referee hands them over."]
    return Card(lines, [[hand_over_button(change.table_id, heir)] if change.stepped_down else []])


def displaced(change: Reseating) -> Card:
    return Card([bold(change.table_name), *describe(change.seated), "Your secrets stay sealed."])


def handed_over(heir: int) -> Card:
    return Card([f"<@{heir}> can now read your secrets at this table, hidden timers included."])


def done(event: events.Public) -> Card:
    """The private side of a change that is also announced."""
    return Card([f"Done. {describe(event)[0]}"])


def settings(house: HouseRules, channels: Sequence[int]) -> Card:
    def row(setting: str, meaning: str) -> str:
        value = getattr(house, setting)
        return f"`{setting}` **{setting_word(value)}**\n{small(meaning)}"

    shared, d6 = house.secret_holdover is SecretHoldover.SHARED, house.uncertain is Uncertain.D6
    return Card(
        [
            "**Table settings**",
            row("modifiers", "the table that scores are read on"),
            row("ancestry_limits", "class and level limits"),
            row("door_strength", "Strength helps with doors"),
            row("listen_wisdom", "Wisdom helps to listen"),
            row("search_intelligence", "Intelligence helps to search"),
            row("secret_holdover", "a secret test's ±1 " + ("carries into open tests" if shared else "stays secret")),
            row("wandering_checks", "1 in 6, every 6 turns"),
            row("uncertain", "6–8 means " + ("a secret d6" if d6 else "success at a cost")),
            small("Played in " + ", ".join(f"<#{channel}>" for channel in channels)),
        ]
    )


def ask_to_end(table_id: str, table_name: str) -> Card:
    lines = [
        f"End {bold(table_name)}?",
        "Its channels are freed. Characters, log and secrets are archived, not deleted.",
    ]
    return Card(lines, [[Button("End the table", Action.END_TABLE.id(table_id), "danger"), CANCEL]])


def campaign_file(file: File) -> Card:
    note = "Start a table on the other server, then use `/table import` there."
    return Card([note, small("Keep it to yourself: it holds your secret timers and the players' notes.")], file=file)


def chart_form(name: str, texts: Sequence[str]) -> Form:
    bands = ("2 or less", "3–5", "6–8", "9–11", "12 or more")
    fields = [
        Field(f"{band}: {result}", WORDS_LENGTH, outcome, required=False, paragraph=True)
        for band, result, outcome in zip(bands, Result, texts, strict=True)
    ]
    return Form(f"Chart: {name}", Action.CHART.id(name), fields)


def chart(name: str, texts: Sequence[str]) -> Card:
    if not any(texts):
        return Card([f"The chart {bold(name)} is removed."])
    outcomes = [f"**{result}:** {escape(one) or 'the usual words'}" for result, one in zip(Result, texts, strict=True)]
    return Card([f"Chart {bold(name)}", *outcomes, small("Use it with the `chart` option of a test.")])
