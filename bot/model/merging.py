"""Putting two referees' secrets together, as a hand-over and an import do. Nothing that either wrote is lost."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial, singledispatch
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from msgspec import structs

from bot.model.adventure import AdventureSecrets
from bot.model.errors import Refusal
from bot.model.exploring.conditions import CONDITION_NAME_LENGTH, Conditions, key_of
from bot.model.exploring.encounters import EncounterSecrets
from bot.model.fights.fights import FightSecrets
from bot.model.secrets import Secrets
from bot.model.shapes import FieldPath, Shape, shape_of, with_fields
from rules.adventure.rooms import Rooms, renumbered
from rules.exploring.lists import LIST_NAME_LENGTH
from rules.fights.monsters import LONGEST_NAME
from rules.names import id_for, name_key


@dataclass
class Merger:
    """`clashes` are the places, within the secrets, where both had something. `renamed` tells of each that moved."""

    clashes: list[FieldPath] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)

    def merge(self, kept: Secrets, given: Secrets) -> Secrets:
        """Return both as one. What is kept stays as it is, and what is given makes way."""
        shape = shape_of(Secrets)
        self.clashes += _clashes(shape, kept, given, place=())
        together: Secrets = self._merged(shape, kept, given)
        return together

    def _merged(self, shape: Shape, kept: Any, given: Any) -> Any:
        if not kept or not given:
            return kept or given
        if shape.member:
            mine = shape.members(kept)
            theirs = shape.members(given)
            if any(mine.get(key, member) != member for key, member in theirs.items()):
                raise Refusal("The two sets of secrets disagree about something, so they cannot be put together.")
            return shape.collect(theirs | mine)
        if shape.element:
            return type(kept)(dict.fromkeys([*given, *kept]))
        if not shape.fields:
            return kept
        given = make_way(given, kept, self.renamed)
        parts = {
            name: self._merged(part, getattr(kept, name), getattr(given, name)) for name, part in shape.fields.items()
        }
        return with_fields(kept, **parts)


def _clashes(shape: Shape, kept: Any, given: Any, *, place: FieldPath) -> Iterator[FieldPath]:
    if not kept or not given:
        return
    if shape.member:
        yield from ((*place, key) for key in shape.members(kept).keys() & shape.members(given).keys())
    elif shape.fields:
        for name, part in shape.fields.items():
            yield from _clashes(part, getattr(kept, name), getattr(given, name), place=(*place, name))
    else:
        yield place


@singledispatch
def make_way(given: Any, _kept: Any, _renamed: list[str]) -> Any:
    """Return `given` with nothing in it that has the key of something different in `kept`.

    A record whose keys are names or numbers registers how. A merge that would still lose something is refused.
    """
    return given


@make_way.register
def _holdovers(given: Secrets, kept: Secrets, _renamed: list[str]) -> Secrets:
    return structs.replace(given, holdovers=_without(given.holdovers, kept.holdovers))


@make_way.register
def _lists(given: EncounterSecrets, kept: EncounterSecrets, renamed: list[str]) -> EncounterSecrets:
    def key_for(name: str) -> str:
        return id_for(name_key(name))

    lists = dict(given.lists)
    every = dict(given.every)
    wandering = given.wandering
    for key, one in given.lists.items():
        if kept.lists.get(key, one) != one:
            name = _free_name(one.name, LIST_NAME_LENGTH, key_for, taken=lists | kept.lists)
            lists[key_for(name)] = replace(lists.pop(key), name=name)
            renamed.append(f"The list {one.name} is now {name}.")
            if key in every:
                every[key_for(name)] = every.pop(key)
            if key == given.wandering:
                wandering = key_for(name)
    return structs.replace(given, lists=lists, wandering=wandering, every=_without(every, kept.every))


@make_way.register
def _monsters(given: FightSecrets, kept: FightSecrets, renamed: list[str]) -> FightSecrets:
    """Where both have numbers for one foe in the fight, those that it is being played by stand."""
    remembered = dict(given.remembered)
    for key, monster in given.remembered.items():
        if kept.remembered.get(key, monster) != monster:
            name = _free_name(monster.name, LONGEST_NAME, name_key, taken=remembered | kept.remembered)
            remembered[name_key(name)] = replace(remembered.pop(key), name=name)
            renamed.append(f"The monster {monster.name} is now {name}.")
    return structs.replace(
        given,
        remembered=remembered,
        foes=_without(given.foes, kept.foes),
        morale_checked=_without(given.morale_checked, kept.morale_checked),
        unawarded=_without(given.unawarded, kept.unawarded),
    )


@make_way.register
def _rooms(given: AdventureSecrets, kept: AdventureSecrets, renamed: list[str]) -> AdventureSecrets:
    """A room that reads the same in both keys is one room. Of two that differ, the given one is renumbered."""
    rooms: Rooms = {}
    last_room = given.last_room
    taken = {*given.rooms, *kept.rooms}
    after = max((room.position for room in kept.rooms.values()), default=0)
    for key, room in given.rooms.items():
        other = kept.rooms.get(key)
        if other and other.says_all_of(room):
            continue
        moved = replace(room, position=room.position + after)
        if other:
            moved = renumbered(moved, taken)
            taken.add(moved.key)
            if key == given.last_room:
                last_room = moved.key
        rooms[moved.key] = moved
    if clashed := [room.number or room.title for key, room in rooms.items() if key not in given.rooms]:
        renamed.append(f"Rooms whose numbers were taken have new ones, such as {clashed[0]}. There are {len(clashed)}.")
    return AdventureSecrets(rooms, last_room)


@make_way.register
def _conditions(given: Conditions, kept: Conditions, renamed: list[str]) -> Conditions:
    by_key = dict(given.by_key)
    for key, condition in given.by_key.items():
        if kept.by_key.get(key, condition) != condition:
            key_for = partial(key_of, creature=condition.on)
            name = _free_name(condition.name, CONDITION_NAME_LENGTH, key_for, taken=by_key | kept.by_key)
            by_key[key_for(name)] = structs.replace(by_key.pop(key), name=name)
            renamed.append(f"The condition {condition.name} is now {name}.")
    return Conditions(by_key)


def _without(given: dict[str, Any], kept: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in given.items() if key not in kept}


def _free_name(name: str, longest: int, key_for: Callable[[str], str], *, taken: Collection[str]) -> str:
    """Such as "Crypt B". It ends in a letter, since a number after a monster's name picks one foe out of several."""
    letters = ("".join(some) for length in count(1) for some in product(ascii_uppercase[1:], repeat=length))
    names = (f"{name[: longest - len(mark) - 1].rstrip()} {mark}" for mark in letters)
    return next(one for one in names if key_for(one) not in taken)
