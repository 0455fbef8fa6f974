"""The public side of the running fight, for any action that touches it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from msgspec import structs

from bot.journal.changes import table_path
from bot.journal.history import REACH
from bot.model.errors import Refusal
from bot.model.fights.fights import Fight, Turn
from bot.model.shapes import FieldPath
from bot.play.scene import Scene
from bot.play.view import View
from rules.fights.foes import Foe
from rules.fights.monsters import State
from rules.reading.foes.picking import find_foes, pick_foes


def fight_of(view: View, fight_id: str | None = None) -> Fight:
    """A button names its fight, so that it does nothing to a later one."""
    fight = view.table.fight
    if fight_id and (fight is None or fight.id != fight_id):
        raise Refusal("That fight is over.")
    if fight is None:
        raise Refusal("There is no fight just now. The referee starts one with /fight start.")
    return fight


def foe_path(foe: Foe, *steps: str) -> FieldPath:
    return table_path("fight", "foes", foe.id, *steps)


def change_fight(scene: Scene, **fields: Any) -> Fight:
    fight = structs.replace(fight_of(scene), **fields)
    scene.change(fight=fight)
    return fight


def change_foes(scene: Scene, changed: Iterable[Foe]) -> None:
    by_id = {foe.id: foe for foe in changed}
    change_fight(scene, foes=tuple(by_id.get(foe.id, foe) for foe in fight_of(scene).foes))


def as_now(view: View, foe: Foe) -> Foe:
    return next(one for one in fight_of(view).foes if one.id == foe.id)


def set_state(scene: Scene, foes: Iterable[Foe], state: State) -> None:
    change_foes(scene, [replace(as_now(scene, foe), state=state) for foe in foes])


def foes_called(view: View, name: str) -> list[Foe]:
    """One foe or a kind, whatever their state. Empty if there is no fight, or no such foe."""
    return find_foes(view.table.fight.foes, name) if view.table.fight else []


def chosen_foes(view: View, typed: str) -> list[Foe]:
    """A typed name, kind or list. A control gives a foe's id, with a `*` after it for the whole of its kind."""
    foes = fight_of(view).foes
    if one := next((foe for foe in foes if foe.id == typed.removesuffix("*")), None):
        return [foe for foe in foes if foe.kind == one.kind] if typed.endswith("*") else [one]
    if typed.startswith("foe-"):
        raise Refusal("That foe is not in this fight. /fight show has the fight as it is now.")
    return pick_foes(foes, typed)


def standing_foes(view: View, typed: str | None) -> list[Foe]:
    """Those of them who stand, or else all who do."""
    foes = chosen_foes(view, typed) if typed else list(fight_of(view).foes)
    if standing := [foe for foe in foes if foe.stands]:
        return standing
    if typed and len(foes) == 1:
        verb = "has" if foes[0].state in (State.FLED, State.SURRENDERED) else "is"
        raise Refusal(f"{foes[0].name} {verb} {foes[0].state}, so nothing was rolled. Pick a foe who stands.")
    raise Refusal(f"None of {'them' if typed else 'the foes'} is standing, so nothing was rolled.")


def mark_acted(scene: Scene, actor: str) -> None:
    """Call it before the entry that it belongs to. Outside a fight it does nothing."""
    if fight := scene.table.fight:
        turn = Turn(fight.turn_id(actor), fight.actions_of(actor) + 1)
        turns = {one.id: one for one in fight.turns}
        turns[turn.id] = turn
        change_fight(scene, turns=tuple(turns.values()))


def forget_old_turns(scene: Scene) -> None:
    """Those that undo can no longer reach."""
    change_fight(scene, turns=fight_of(scene).turns[-REACH:])
    scene.leave_unrecorded()
