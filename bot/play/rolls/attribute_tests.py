"""Attribute tests, open and secret."""

from dataclasses import dataclass, replace

from msgspec import structs

from bot.journal.game import Seat
from bot.model.errors import Refusal
from bot.model.events import Who
from bot.model.journal import Effects, Entry
from bot.model.results import SecretRecord
from bot.model.rolls.attribute_tests import SecretDie, SecretTest, Tested
from bot.model.table import Member
from bot.play.exploring.influences import attribute_test_terms
from bot.play.magic.consulting import note_doubt
from bot.play.paths import holdover_path
from bot.play.rolls.charts import chart_called, chart_text
from bot.play.rolls.consulting import holdover_to_add, secret_holdover_path, spend_secret_holdovers
from bot.play.rolls.modifiers import giver
from bot.play.scene import RefereeScene, Scene, acting, refereeing
from bot.play.text import tidy_name, tidy_reason
from bot.play.view import RefereeView, named
from rules import Attribute, Result, modifier, roll_test
from rules.house import SecretHoldover, Uncertain
from rules.names import plain
from rules.rolls.attribute_tests import Holdover
from rules.rolls.dice import Dice


@dataclass(frozen=True)
class Request:
    """With a `score`, the test is for someone with no sheet, and `character` may give them a name.

    The modifier of a test that `is_called` is the referee's, whoever rolls it.
    """

    attribute: Attribute
    modifier: int = 0
    reason: str | None = None
    character: str | None = None
    score: int | None = None
    chart: str | None = None
    is_called: bool = False


async def roll(seat: Seat, request: Request) -> None:
    async with acting(seat) as scene:
        enter_open(scene, *roll_openly(scene, request))


async def roll_in_secret(seat: Seat, request: Request) -> SecretRecord:
    async with refereeing(seat) as scene:
        member = None if request.score else scene.member(request.character)
        mode = scene.table.house.secret_holdover
        holdover = true_holdover(scene, member).owed(mode, in_secret=True)
        tested = _roll(scene, request, member, holdover=holdover, dice=scene.sources.secret_dice)
        if member:
            tested = structs.replace(tested, who=named(member))
            scene.change_secrets(holdovers=scene.secrets.holdovers | {member.id: tested.test.earned})
            scene.overwrites(secret_holdover_path(scene, member.id))
            if mode is SecretHoldover.SHARED:
                scene.depends_on(holdover_path(member.id))
        elif request.character is None:  # The referee's own secret test is not about the referee.
            tested = structs.replace(tested, who=Who("Someone", seat.user))
        return enter_secret(scene, tested, scene.take_effects(in_secret=True, d6=scene.sources.secret_dice(6)))


def roll_openly(scene: Scene, request: Request) -> tuple[Tested, int]:
    """The test and its secret d6. Every test gets one, in case it is corrected into an Uncertain Success."""
    member = None if request.score else scene.member(request.character)
    holdover = holdover_to_add(scene, member) if member else 0
    tested = _roll(scene, request, member, holdover=holdover, dice=scene.sources.public_dice)
    if member:
        scene.update(member, holdover=tested.test.earned)
        scene.overwrites(holdover_path(member.id))
        if scene.table.house.secret_holdover is SecretHoldover.SHARED:
            spend_secret_holdovers(scene, [member.id])
    return tested, scene.sources.secret_dice(6)


def enter_open(scene: Scene, tested: Tested, d6: int, *, call: str | None = None, key: str | None = None) -> None:
    """A roll for a group test shows on the call's card, and not by itself."""
    record = scene.record(tested, key=key, effects=scene.take_effects(d6=d6), about=call, announce=call is None)
    if tested.test.result is Result.UNCERTAIN:
        enter_die(scene, SecretDie(tested, d6), record.key)


def enter_die(scene: Scene, die: SecretDie, about: str, *, where: Entry | None = None) -> SecretRecord:
    note_doubt(scene, die)
    return scene.record_secret(die, about=about, where=where)


def enter_secret(scene: RefereeScene, tested: Tested, effects: Effects) -> SecretRecord:
    assert effects.d6 is not None
    holdover = true_holdover(scene, scene.table.member(tested.who.id or ""))
    would_show = holdover.would_show(scene.table.house.secret_holdover)
    return scene.record_secret(SecretTest(tested, effects.d6, would_show), effects=effects)


def true_holdover(view: RefereeView, member: Member | None) -> Holdover:
    return Holdover(member.holdover, view.secrets.holdovers.get(member.id)) if member else Holdover()


def _roll(scene: Scene, request: Request, member: Member | None, *, holdover: int, dice: Dice) -> Tested:
    house = scene.table.house
    reason = tidy_reason(request.reason)
    chart = _chart_asked_for(scene, request.chart)
    if member:
        who = scene.who(member)
        bonus = member.sheet.modifier(request.attribute, house)
    else:
        who = _guest(scene, request.character)
        bonus = modifier(request.score or 0, house.modifiers)
    test = roll_test(dice, request.attribute, bonus=bonus, holdover=holdover, modifier=request.modifier)
    if member and (conditions := attribute_test_terms(scene.table, member.id)):
        test = replace(test, conditions=conditions)
    if request.modifier and not request.is_called:
        test = replace(test, giver=giver(scene))
    return Tested(
        who=who,
        test=test,
        reason=reason,
        score=request.score,
        chart=chart,
        chart_text=chart_text(scene.table, chart, test),
        at_a_cost=house.uncertain is Uncertain.COST,
        down=member is not None and not member.sheet.hp,
    )


def _chart_asked_for(scene: Scene, name: str | None) -> str | None:
    if not name:
        return None
    chart = chart_called(scene.table, name)
    if chart is None:
        raise Refusal(f"This table has no chart called “{plain(name)}”. Pick one from the list, or leave it out.")
    return chart


def _guest(scene: Scene, name: str | None) -> Who:
    if name is not None and (pc := scene.find(name)):
        raise Refusal(f"{pc.sheet.name} has a sheet, and score: is for someone without one. Leave one of them out.")
    if name is None:
        return scene.seat.who
    hireling = scene.table.member(name)  # The list offers one by id.
    return Who(hireling.sheet.name if hireling else tidy_name(name), scene.seat.user)
