"""The referee's screen."""

from bot.cards.actions import Action
from bot.cards.adventure.rooms import ROOM
from bot.cards.card import MOST_OPTIONS, MOST_ROWS, ActionId, Button, Card, Menu, Option, Row
from bot.cards.characters.sheets import party_lines
from bot.cards.exploring.clock import time_of
from bot.cards.exploring.conditions import in_full
from bot.cards.exploring.timers import countdown
from bot.cards.fights.fights import FightAction
from bot.cards.gear.treasure import TREASURE
from bot.cards.rolls import secrets
from bot.cards.text import bold, counted, dotted, in_rows, signed, small
from bot.model.characters.sheets import AnySheet, HirelingSheet, Sheet
from bot.model.errors import Refusal
from bot.model.exploring.screen import Screen
from bot.model.results import SecretRecord
from rules import Attribute
from rules.characters.ancestries import Ancestry
from rules.exploring.checks import Task
from rules.exploring.clock import ROUNDS_PER_TURN
from rules.rolls.attribute_tests import MOST_MODIFIER

MOST_TO_TEST = 2 * MOST_OPTIONS  # The picker has two rows to spare for names.
_CHECKS = {"Listen": Task.LISTEN, "Search": Task.SEARCH, "Traps": Task.SEARCH_TRAPS, "Elf passing": Task.PASSING}
_TIMES = {
    "+1 turn": Action.SCREEN_TIME.id(ROUNDS_PER_TURN),
    "+1 round": Action.SCREEN_TIME.id(1),
}
_BACK = Button("Back", Action.SCREEN.id())
BUTTONS_A_ROW = 5
NO_LIST = "none"


class ScreenAction(ActionId):
    MODIFIED_TEST = "secrettestat"
    WANDERING_LIST = "wanderlist"
    ENCOUNTER = "screenencounter"
    ATTENDANCE = "attendance"


def panel(
    screen: Screen, last: SecretRecord | None = None, *, with_round: bool = False, ended_day: int | None = None
) -> Card:
    """The secret just rolled comes last, next to the buttons. With none, that is the wandering check."""
    lines = [*_heading(screen, with_round=with_round), "", *party_lines(screen.party, with_class=False)]
    lines += map(in_full, screen.foes_conditions)
    lines += [f"Secret: {in_full(condition)}" for condition in screen.secret_conditions]
    if screen.wandering_list in screen.lists and not screen.wandering_checks:
        lines.append(small("Wandering checks are off. `/table settings wandering_checks:on` rolls them."))
    for record in (screen.wandering, last):
        if record:
            lines += ["", secrets.title(record.secret), *secrets.body(record)]
    return Card(lines, _rows(screen, last, ended_day))


def _heading(screen: Screen, *, with_round: bool) -> list[str]:
    lines = [dotted(bold(screen.party.table_name), time_of(screen.clock, with_round=with_round))]
    if screen.timers:
        lines.append(dotted(*map(countdown, screen.timers)))
    lines += _secret_timers(screen)
    if screen.undelivered:
        lines.append(f"**{counted(screen.undelivered, 'secret')} undelivered.** See `/secret log`.")
    return lines


def clock_lines(screen: Screen) -> list[str]:
    """The time and what is running down, for another of the referee's cards."""
    return [dotted(bold(time_of(screen.clock)), *map(countdown, screen.timers)), *_secret_timers(screen)]


def _secret_timers(screen: Screen) -> list[str]:
    lines = []
    if screen.secret_timers:
        lines.append(f"Secret: {dotted(*map(countdown, screen.secret_timers))}")
    for ended in screen.lately_ended:
        when = f"(turn {ended.at.turn})" if ended.at else ""
        lines.append(f"Secret: {' '.join(map(countdown, ended.timers))} {when}")
    return lines


def _rows(screen: Screen, last: SecretRecord | None, ended_day: int | None) -> list[Row]:
    checks = [Button(label, Action.SCREEN_CHECK.id(task), "primary") for label, task in _CHECKS.items()]
    if any(sheet.character.ancestry is Ancestry.DWARF for sheet in screen.party.sheets):
        checks.append(Button("Dwarf passing", Action.SCREEN_CHECK.id(Task.PASSING_TRAPS), "primary"))
    times = [Button(label, action) for label, action in _TIMES.items()]
    if ended_day is None:
        times.append(Button("New day", Action.END_DAY.id(screen.clock.day)))
    else:
        times.append(Button("New day ✓", Action.END_DAY.id(ended_day), disabled=True))
    if screen.has_a_key:
        times.append(ROOM)
    rows: list[Row] = [checks, times, _tools(screen)]
    if about_a_secret := _about(screen, last):
        rows.append(about_a_secret)
    rows += _list_menu(screen)
    away = _away_menus(screen)
    if len(rows) + len(away) <= MOST_ROWS:
        rows += away
    else:
        times.append(Button("Who is away?", ScreenAction.ATTENDANCE.id()))
    return rows


def _tools(screen: Screen) -> list[Button]:
    tools = [Button("Test", Action.SCREEN_PICK.id(""), "primary")]
    if screen.wandering_list in screen.lists:
        tools.append(Button("Encounter", ScreenAction.ENCOUNTER.id(), "primary"))
    if screen.fight is not None:
        tools.append(Button("Fight", FightAction.OPEN_VIEW.id(screen.fight), "danger"))
    if screen.treasure_waits:
        tools.append(TREASURE)
    tools.append(Button("Undo", Action.UNDO_OFFER.id()))
    return tools


def _about(screen: Screen, last: SecretRecord | None) -> list[Button]:
    """A wandering monster can be fought whatever was rolled since, but for another encounter."""
    check = screen.wandering
    about_last: list[Button] = []
    if last:
        for row in secrets.buttons(last):
            about_last += row
    if check is None or (last and secrets.own_buttons(last.secret, last.key)):
        return about_last
    return [*secrets.own_buttons(check.secret, check.key)[: BUTTONS_A_ROW - len(about_last)], *about_last]


def _list_menu(screen: Screen) -> list[Menu]:
    options = [
        Option(f"Wandering: {name}", key, chosen=key == screen.wandering_list) for key, name in screen.lists.items()
    ]
    title = "Wandering monsters come from…"
    if chosen := next((option for option in options if option.chosen), None):
        options.append(Option("No wandering list", NO_LIST))
        if len(options) > MOST_OPTIONS:
            title = chosen.label
            options.remove(chosen)
    return [Menu(title, ScreenAction.WANDERING_LIST.id(), options)] if options else []


def _away_menus(screen: Screen) -> list[Menu]:
    """Hirelings come and go with their employer."""
    options = []
    for sheet in _characters(screen):
        name = sheet.character.name
        # Discord shows what is chosen in place of the menu's own name.
        options.append(Option(f"Away: {name}" if sheet.away else name, sheet.id, chosen=sheet.away))
    return [
        Menu("Who is away?", Action.AWAY.id(n), part, any_number=True)
        for n, part in enumerate(in_rows(options, MOST_OPTIONS))
    ]


def _characters(screen: Screen) -> list[Sheet]:
    return [sheet for sheet in screen.party.sheets if isinstance(sheet, Sheet)]


def attendance(screen: Screen) -> Card:
    return Card(["Those who are away are left out of party rolls, splits and XP."], [*_away_menus(screen), [_BACK]])


def test_picker(screen: Screen, character_id: str, modifier: int) -> Card:
    """Each option carries both choices, so the card needs no memory."""
    hirelings = [sheet for sheet in screen.party.sheets if isinstance(sheet, HirelingSheet)]
    everyone: list[AnySheet] = [*_characters(screen), *hirelings]
    sheets = everyone[:MOST_TO_TEST]
    if not sheets:
        raise Refusal("Nobody has joined yet. /secret test with score: tests someone with no sheet.")
    chosen = next((sheet for sheet in sheets if sheet.id == character_id), sheets[0])
    options = [Option(sheet.character.name, f"{sheet.id} {modifier}", chosen=sheet is chosen) for sheet in sheets]
    menus = [Menu("Character", Action.SCREEN_PICK.id(n), part) for n, part in enumerate(in_rows(options, MOST_OPTIONS))]
    modifiers = [
        Option(f"Modifier {signed(one)}" if one else "No modifier", f"{chosen.id} {one}", chosen=one == modifier)
        for one in range(MOST_MODIFIER, -MOST_MODIFIER - 1, -1)
    ]
    menus.append(Menu("Modifier", Action.SCREEN_PICK.id("modifier"), modifiers))

    def test(attribute: Attribute) -> str:
        plain = Action.SCREEN_TEST.id(chosen.id, attribute)
        return ScreenAction.MODIFIED_TEST.id(chosen.id, attribute, modifier) if modifier else plain

    first, second = in_rows([Button(one.short, test(one), "primary") for one in Attribute], 3)
    at = f" at {signed(modifier)}" if modifier else ""
    lines = [f"Secret test for {bold(chosen.character.name)}{at}. Which attribute?"]
    if len(everyone) > len(sheets):
        lines.append(small("`/secret test` reaches the hirelings who are not listed."))
    return Card(lines, [*menus, first, [*second, _BACK]])
