"""The story so far, on one screen of a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import singledispatch
from math import ceil

from bot.cards.card import ActionId, Button, Card
from bot.cards.describe import describe, summary
from bot.cards.fights.fights import bands
from bot.cards.gear.town import takings
from bot.cards.gear.treasure import contents
from bot.cards.text import bold, clip, counted, dotted, escape, small, unmark
from bot.model.characters.advancing import Levelled, XpAwarded
from bot.model.characters.characters import Retired
from bot.model.characters.creation import Joined
from bot.model.events import Public
from bot.model.exploring.rest import DaysRested
from bot.model.fights.foes import FightEnded
from bot.model.gear.town import TownSettled
from bot.model.gear.treasure import HoardFound, Identified
from bot.model.journal import Revealed
from bot.model.tables.recap import Recap
from rules.fights.foes import by_kind, name_of

SCREEN_ROWS, SCREEN_COLUMNS, LONGEST = 22, 36, 110


class RecapAction(ActionId):
    SHARE = "sharerecap"


class Weight(IntEnum):
    """What does not fit is left out, the lightest first."""

    LIGHT = 1
    USUAL = 2
    HEAVY = 3


@dataclass(frozen=True)
class Highlight:
    """A day's highlights with one `label` share a line. `text` is plain."""

    label: str
    text: str
    weight: Weight = Weight.USUAL


Dated = tuple[int, Highlight]


@singledispatch
def highlight(event: Public) -> Highlight:
    raise TypeError(f"{type(event).__name__} is not told in a recap")


def told_kinds() -> list[type[Public]]:
    return [kind for kind in highlight.registry if kind is not object]


@highlight.register
def _joined(joined: Joined) -> Highlight:
    return Highlight("Joined", joined.who.name, Weight.LIGHT)


@highlight.register
def _retired(retired: Retired) -> Highlight:
    if retired.back:
        return Highlight("Back", retired.who.name, Weight.HEAVY)
    return Highlight("Died" if retired.dead else "Retired", retired.who.name, Weight.HEAVY)


@highlight.register
def _levelled(levelled: Levelled) -> Highlight:
    return Highlight(f"Level {levelled.level}", levelled.who.name, Weight.HEAVY)


@highlight.register
def _fought(ended: FightEnded) -> Highlight:
    return Highlight("Fought", ", ".join(f"{unmark(bands([band]))} ({band.state})" for band in ended.foes))


@highlight.register
def _found(found: HoardFound) -> Highlight:
    return Highlight("Treasure", unmark(contents(found.coins, found.items)).replace(" · ", ", "))


@highlight.register
def _settled(settled: TownSettled) -> Highlight:
    return Highlight("Town", f"{takings(settled)} shared out")


@highlight.register
def _identified(identified: Identified) -> Highlight:
    return Highlight("Identified", f"{identified.seems} as {identified.truth}", Weight.LIGHT)


@highlight.register
def _rested(rested: DaysRested) -> Highlight:
    return Highlight("Rested", counted(rested.days, "day"), Weight.LIGHT)


@highlight.register
def _xp(awarded: XpAwarded) -> Highlight:
    if len(awarded.shares) == 1:
        return Highlight("XP", f"{awarded.amount:,} to {awarded.shares[0].who.name}")
    how = "shared" if awarded.split else "each"
    return Highlight("XP", f"{awarded.amount:,} {how}")


@highlight.register
def _revealed(revealed: Revealed) -> Highlight:
    return Highlight("Revealed", unmark(summary(describe(revealed))).removeprefix("Revealed · "), Weight.LIGHT)


def recap(story: Recap, *, public: bool = False) -> Card:
    everything = [(record.day, highlight(record.event)) for record in story.records]
    shown = _trimmed(everything if story.days else _latest_days(everything))
    lines = [dotted(bold(story.table_name), _span(story.days)), *_lines(shown)]
    if story.fight:
        foes = ", ".join(map(name_of, by_kind(story.fight.standing).values())) or "no foe stands"
        lines.append(f"**In a fight now:** {escape(clip(foes, LONGEST))}")
    elif not shown:
        lines.append("No fights, treasure, XP or reveals yet. `/table log` has every roll.")
    if story.more or len(shown) < len(everything):
        left_out = "More" if story.more else counted(len(everything) - len(shown), "more thing")
        lines.append(small(f"{left_out} in `/table log`."))
    return Card(lines, [] if public else [[Button("Share", RecapAction.SHARE.id(story.days))]], public)


def _span(days: int | None) -> str:
    if days is None:
        return "recap"
    return "today" if days == 1 else f"the last {days:,} days"


def _latest_days(highlights: list[Dated]) -> list[Dated]:
    """As many whole days as fit, and at least one."""
    chosen: list[Dated] = []
    for first in sorted({day for day, _ in highlights}, reverse=True):
        longer = [one for one in highlights if one[0] >= first]
        if chosen and not _fits(longer):
            break
        chosen = longer
    return chosen


def _trimmed(highlights: list[Dated]) -> list[Dated]:
    """As many as fit, taking the heaviest first and then the newest."""
    kept: list[int] = []
    for place in sorted(range(len(highlights)), key=lambda place: (highlights[place][1].weight, place), reverse=True):
        if not _fits([highlights[one] for one in sorted([*kept, place])]):
            break
        kept.append(place)
    return [highlights[place] for place in sorted(kept)]


def _fits(highlights: Sequence[Dated]) -> bool:
    return sum(ceil(len(line) / SCREEN_COLUMNS) for line in _lines(highlights)) <= SCREEN_ROWS


def _lines(highlights: Sequence[Dated]) -> list[str]:
    days: dict[int, dict[str, list[str]]] = {}
    for day, one in highlights:
        days.setdefault(day, {}).setdefault(one.label, []).append(escape(clip(one.text, LONGEST)))
    lines: list[str] = []
    for day in sorted(days):
        lines += [small(f"Day {day}"), *(f"**{label}:** {_listed(texts)}" for label, texts in days[day].items())]
    return lines


def _listed(texts: Sequence[str]) -> str:
    return ("; " if any(", " in text for text in texts) else ", ").join(texts)
