"""The fight as the table sees it: its card, and what happens in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.cards.actions import Action
from bot.cards.card import MOST_OPTIONS, ActionId, Button, Card, Menu, Option, Row
from bot.cards.describe import announcement, current_card, deed, describe
from bot.cards.exploring.timers import countdown
from bot.cards.magic.spellbooks import CAST_IN_A_FIGHT
from bot.cards.text import bold, counted, dotted, escape, hit_points, runs, small
from bot.model.fights.allies import ASK, Ally, OpenFight
from bot.model.fights.fights import THE_FOES, Fight
from bot.model.fights.foes import (
    Band,
    FightEnded,
    FightResumed,
    FightStarted,
    FoeBlow,
    FoesAttacked,
    FoesChanged,
    FoesJoined,
    ReachChanged,
    RoundBegan,
)
from rules.characters.classes import Hazard
from rules.fights.foes import Foe, Surprise, by_kind, name_of
from rules.fights.monsters import State
from rules.plurals import plural

LONGEST_VOLLEY = 15
MOST_NAMED_IN_A_DEED = 8
_BECOMES = {
    State.STANDING: ("stands again", "stand again"),
    State.DOWN: ("falls", "fall"),
    State.ASLEEP: ("is asleep", "are asleep"),
    State.HELD: ("is held", "are held"),
    State.FLED: ("flees", "flee"),
    State.SURRENDERED: ("surrenders", "surrender"),
}


class FightAction(ActionId):
    ATTACK = "fightattack"
    HIRELING_ATTACK = "fighthireling"
    ATTACK_WHOM = "fightwhom"
    SAVE = "fightsave"
    SAVE_AGAINST_BLOW = "blowsave"
    OPEN_VIEW = "fightopen"

    ASK_FOES = "foesask"
    FOES = "foes"
    VIEW = "fightview"
    FOCUS = "fightfoe"
    VOLLEY = "volley"
    NEXT_ROUND = "fightround"
    REACH = "fightreach"
    NUDGE = "fightnudge"
    END = "fightend"
    AWARD = "fightaward"
    ASK_XP = "fightaskxp"
    XP = "fightxp"

    AIM = "foeaim"
    REARM = "foearm"
    STATE = "foestate"
    ASK_EDIT = "foeask"
    EDIT = "foeedit"
    HP = "foehp"
    ASK_NUMBERS = "foeasknumbers"
    NUMBERS = "foenumbers"
    FOE_SAVE = "foesave"
    MORALE = "foemorale"
    APPLY = "foeapply"
    ASK_DAMAGE = "foeaskdamage"
    DAMAGE = "foedamage"

    ASK_MONSTER = "monsterask"
    MONSTER = "monster"
    FORGET_MONSTER = "monsterforget"


def round_title(number: int) -> str:
    return f"**Round {number}**" if number else "**Surprise round**"


def surprise_words(surprise: Surprise) -> str | None:
    verb = "is" if surprise is Surprise.PARTY else "are"
    return None if surprise is Surprise.NOBODY else f"{surprise} {verb} surprised"


def states_of(alike: Sequence[Foe], *, standing_too: bool = False) -> list[str]:
    """Which of them, by number, are in each state. A lone one who stands needs no remark."""
    if len(alike) == 1:
        return [] if alike[0].stands else [alike[0].state]
    remarks = []
    for state in State:
        numbers = [foe.number for foe in alike if foe.state is state]
        if numbers and (standing_too or state is not State.STANDING):
            remarks.append(f"{state}: {runs(numbers)}")
    return remarks


def _foe_line(fight: Fight, alike: list[Foe]) -> str:
    acted = " ✓" * bool(any(foe.stands for foe in alike) and fight.actions_of(THE_FOES))
    return dotted(bold(name_of(alike)) + acted, *states_of(alike, standing_too=True))


def _ally_line(fight: Fight, ally: Ally) -> str:
    acted, reach = " ✓" * bool(fight.actions_of(ally.id)), "out of reach" if ally.id in fight.out_of_reach else None
    return dotted(bold(ally.sheet.name) + acted, hit_points(ally.sheet.hp, ally.sheet.max_hp), reach)


def _order(fight: Fight, allies: list[Ally]) -> list[str]:
    """By initiative. In the free round the other side goes first, by Dexterity."""
    sides = [(fight.speeds.get(one.id), one.dexterity, Surprise.PARTY, _ally_line(fight, one)) for one in allies]
    kinds = by_kind(fight.foes).values()
    sides += [(alike[0].speed, alike[0].speed.dexterity, Surprise.FOES, _foe_line(fight, alike)) for alike in kinds]
    if not fight.round:
        sides.sort(key=lambda one: (one[2] is fight.surprise, -one[1]))
        return [dotted(line, "surprised" if side is fight.surprise else None) for _, _, side, line in sides]
    sides.sort(key=lambda one: (-one[0].total, -one[0].dexterity) if one[0] else (99, 0))
    shared = Counter(speed for speed, *_ in sides if speed)
    together = [str(speed.total) for speed, count in shared.items() if count > 1]
    lines = [f"`{speed.total if speed else '–':>2}` {line}" for speed, _, _, line in sides]
    return lines + [small(f"Equal Dexterity acts together on {', '.join(together)}.")] * bool(together)


def foe_options(foes: Sequence[Foe], beyond: Option) -> list[Option]:
    """Each foe; or past a menu's length each kind, and then the way to the rest."""
    if len(foes) <= MOST_OPTIONS:
        return [Option(foe.name, foe.id) for foe in foes]
    kinds = [Option(name_of(alike), f"{alike[0].id}*") for alike in by_kind(foes).values()]
    return [*kinds[: MOST_OPTIONS - 1], beyond]


@current_card.register
def fight_card(state: OpenFight) -> Card:
    if (fight := state.fight) is None:
        return Card(describe(state.ended) if state.ended else [small("This fight was taken back.")], public=True)
    surprise = surprise_words(fight.surprise) if fight.round <= fight.surprise.first_round else None
    lines, rows = [dotted(round_title(fight.round), surprise), *_order(fight, state.allies)], list[Row]()
    if options := foe_options(fight.standing, Option("One of them…", ASK)):
        rows.append(Menu("Attack…", FightAction.ATTACK.id(fight.id), options))
        if any(ally.hireling and ally.sheet.hp for ally in state.allies):
            rows.append(Menu("Hireling attacks…", FightAction.HIRELING_ATTACK.id(fight.id), options))
    else:
        lines.append("No foe is standing.")
    rows.append([CAST_IN_A_FIGHT, Button("Save", Action.ASK_SAVE.id(""))])
    # The referee's own view is soon far up the channel, so what they tap each round is here too.
    onward = round_buttons(fight, stressed=False) if fight.standing else [Button("End", FightAction.END.id(fight.id))]
    rows.append([*onward, Button("Referee", FightAction.OPEN_VIEW.id(fight.id))])
    return Card(lines, rows, public=True)


def round_buttons(fight: Fight, *, stressed: bool) -> list[Button]:
    """If `stressed`, the one that is due stands out."""
    made = fight.actions_of(THE_FOES)
    volley = Button("Foes attack", FightAction.VOLLEY.id(fight.id, f"{fight.round}.{made}"))
    onward = Button("Next round", FightAction.NEXT_ROUND.id(fight.id, fight.round))
    if stressed and made:
        onward = replace(onward, style="primary")
    elif stressed:
        volley = replace(volley, style="primary")
    return [volley, onward] if fight.standing else [onward]


def bands(foes: Iterable[Band]) -> str:
    return ", ".join(escape(band.kind if band.count == 1 else f"{band.count} {plural(band.kind)}") for band in foes)


@describe.register
def _started(started: FightStarted) -> list[str]:
    return [dotted("**A fight begins**", bands(started.foes), surprise_words(started.surprise))]


@describe.register
def _resumed(_: FightResumed) -> list[str]:
    return ["**The fight goes on.**"]


@describe.register
def _joined(joined: FoesJoined) -> list[str]:
    return [dotted("**More foes**", bands(joined.foes))]


@describe.register
def _round(began: RoundBegan) -> list[str]:
    return [round_title(began.round), *(countdown(timer) for timer in began.timers if not timer.rounds_left)]


@describe.register
def _ended(ended: FightEnded) -> list[str]:
    lines = [dotted("**The fight is over**", counted(ended.rounds, "round") if ended.rounds else None)]
    for state in State:
        foes = [band for band in ended.foes if band.state is state]
        if foes:
            lines.append(f"{state.capitalize()}: {bands(foes)}")
    return lines


@describe.register
def _changed(changed: FoesChanged) -> list[str]:
    lines = [f"{escape(one.name)} is now called {bold(one.renamed)}." for one in changed.changes if one.renamed]
    for state, (of_one, of_several) in _BECOMES.items():
        if names := [one.renamed or one.name for one in changed.changes if one.state is state]:
            lines.append(f"{bold(', '.join(names))} {of_one if len(names) == 1 else of_several}.")
    return lines


@describe.register
def _reach(changed: ReachChanged) -> list[str]:
    return [f"Out of the foes' reach: {', '.join(escape(who.name) for who in changed.out_of_reach) or 'nobody'}"]


def _hit_line(attacker: str, blows: Sequence[FoeBlow], tally: str = "") -> str:
    """For one or more blows at one target."""
    last = blows[-1]
    hits = [one.blow for one in blows if one.blow.hits]
    if not hits:
        return f"{attacker} misses {escape(last.who.name)}{tally}"
    damage = sum(blow.damage for blow in hits)
    dealt = f" for {damage}" if damage else ""
    halved = " (halved)" if any(blow.halved for blow in hits) else ""
    left = hit_points(last.hp, last.max_hp) if damage else None
    immune = "immune to its paralysis" if any(blow.immune for blow in hits) else None
    return dotted(f"{attacker} hits {bold(last.who.name)}{dealt}{halved}{tally}", left, immune)


def _by_target(attacked: FoesAttacked) -> list[list[FoeBlow]]:
    targets: dict[str, list[FoeBlow]] = {}
    for blow in attacked.blows:
        targets.setdefault(blow.ally, []).append(blow)
    return list(targets.values())


@describe.register
def _volley(attacked: FoesAttacked) -> list[str]:
    if len(attacked.blows) <= LONGEST_VOLLEY:
        lines = [_hit_line(escape(one.foe), [one]) for one in attacked.blows]
    else:
        lines = [
            _hit_line("The volley", blows, f" ({sum(one.blow.hits for one in blows)} of {len(blows)} attacks)")
            for blows in _by_target(attacked)
        ]
    for (name, hazard), times in Counter((one.who.name, one.blow.hazard) for one in attacked.blows).items():
        if hazard:
            against = "" if hazard is Hazard.OTHER else f" against {hazard}"
            how_often = f", {times} times" if times > 1 else ""
            lines.append(f"{bold(name)} must save{against}{how_often}.")
    return ["**The foes attack**", *lines]


@announcement.register
def _volley_card(attacked: FoesAttacked, key: str) -> Card:
    rows = []
    if any(one.blow.hazard for one in attacked.blows):
        rows.append([Button("Save", FightAction.SAVE_AGAINST_BLOW.id(key), "primary")])
    return Card(describe(attacked), rows, public=True)


@deed.register
def _volley_deed(attacked: FoesAttacked) -> str:
    hurt = []
    for blows in _by_target(attacked):
        damage = sum(one.blow.damage for one in blows)
        if damage:
            hurt.append(f"{escape(blows[0].who.name)} took {damage}")
    if len(hurt) > MOST_NAMED_IN_A_DEED:
        hurt[MOST_NAMED_IN_A_DEED:] = ["and others"]
    return dotted("**The foes attack**", dotted(*hurt) or "no damage")
