"""The controls of magic, and the menus from which a spell is cast."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.card import MOST_OPTIONS, MOST_ROWS, ActionId, Button, Card, Menu, Option
from bot.cards.text import bold, in_rows, small
from bot.model.magic.casting import Castable, CastingChoices


class MagicAction(ActionId):
    LIST = "spells"
    PREPARE = "prepare"
    AS_BEFORE = "asbefore"
    FIRST_SPELLS = "firstspells"
    DRAFT_SPELLS = "draftspells"
    OFFER = "castoffer"
    CAST = "cast"
    APPLY = "applyscroll"
    APPLY_SAVES = "applycharm"
    TURN = "turnundead"


def cast_menus(
    character_id: str, choices: Sequence[Castable], most: int, modifier: int = 0, chart: str | None = None
) -> list[Menu]:
    def option(one: Castable) -> Option:
        spell = f"Scroll of {one.spell}" if one.scroll else one.spell
        label = f"{spell} → {one.target_name}" if one.target_name else spell
        return Option(label, ";".join(("scroll" * one.scroll, one.target, one.spell)))

    return [
        Menu("Cast… (more)" if number else "Cast…", MagicAction.CAST.id(character_id, number, modifier, chart), options)
        for number, options in enumerate(in_rows([*map(option, _at_most(choices, most * MOST_OPTIONS))], MOST_OPTIONS))
    ]


def _at_most(choices: Sequence[Castable], room: int) -> list[Castable]:
    """Where there are too many, each spell keeps its first few targets."""
    by_spell = [list(alike) for _, alike in groupby(choices, key=lambda one: (one.spell, one.scroll))]
    share = room if len(choices) <= room else max(1, room // len(by_spell))
    return [one for alike in by_spell for one in alike[:share]][:room]


def read_choice(value: str) -> Castable:
    scroll, target, spell = (*value.split(";", 2), "", "")[:3]
    return Castable(spell, target, scroll=bool(scroll))


def choices(offered: CastingChoices) -> Card:
    who, castable = offered.who, offered.castable
    buttons = [Button(f"{other.name}…", MagicAction.OFFER.id(other.id)) for other in offered.others]
    if who is None or who.id is None:
        return Card(["Who casts?"], in_rows(buttons, 5)[:MOST_ROWS])
    turn = [Button("Turn undead", MagicAction.TURN.id(who.id), "primary")] * offered.may_turn
    menus = cast_menus(who.id, castable, MOST_ROWS - 1, offered.modifier, offered.chart)
    spells = {one.spell for one in castable}
    if len(spells) == 1 and castable[0].target:
        lines = [f"{bold(who.name)} casts {bold(*spells)}. Pick a target."]
    else:
        lines = [f"{bold(who.name)} {'casts what?' if castable else 'has no spell ready.'}"]
    hint = [small("`/cast` takes any list of targets, allies too.")] if castable else []
    return Card([*lines, *hint], [*menus, [*turn, *buttons][:5]])
