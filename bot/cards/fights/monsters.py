"""A monster's numbers, and the forms that they are pasted into. All of these are private."""

import re

from bot.cards.card import Button, Card, Field, Form
from bot.cards.describe import SecretWording, describe_secret
from bot.cards.fights.fights import FightAction
from bot.cards.text import armor_class, bold, clip, dotted, escape, signed, small, unmark
from bot.model.fights.foes import MonsterRemembered
from rules.fights.groups import FoeGroup
from rules.fights.monsters import USUAL_DEXTERITY, Monster
from rules.fights.stat_lines import write_attacks, write_stat_line
from rules.reading.foes.groups import LONGEST_TEXT, UnknownMonster

_TYPED = "You typed:"
_BLANKS = ": AC , HD , Atk bite (1d6)"


def number_lines(monster: Monster) -> list[str]:
    hp = ", ".join(map(str, monster.hp))
    others = (
        f"ML {monster.morale}" if monster.morale else None,
        f"Dex {monster.dexterity}" if monster.dexterity != USUAL_DEXTERITY else None,
        f"Move {escape(monster.move)}" if monster.move else None,
    )
    return [
        dotted(armor_class(monster.ac), f"HD {monster.hit_dice}", f"hp {hp}" if hp else None),
        dotted(f"{signed(monster.attack_bonus)} to hit", escape(write_attacks(monster))),
        dotted(f"Save {monster.save}", f"XP {monster.xp:,}", *others),
        *[f"Counts as {', '.join(monster.kinds)}"] * bool(monster.kinds),
        *[f"Notes: {escape(monster.notes)}"] * bool(monster.notes),
    ]


def assumed_lines(group: FoeGroup) -> list[str]:
    return [f"Assumed: {escape(clip('; '.join(group.assumed), 600))}"] if group.assumed else []


def monster_card(monster: Monster, *, own: bool, assumed: list[str] | None = None) -> Card:
    buttons = [Button("Edit", FightAction.ASK_MONSTER.id(monster.name))]
    buttons += [Button("Forget", FightAction.FORGET_MONSTER.id(monster.name), "danger")] * own
    heading = dotted(bold(monster.name), "yours" if own else "built in")
    return Card([heading, *number_lines(monster), *(assumed or ())], [buttons])


def monster_form(name: str, monster: Monster | None, typed: str = "") -> Form:
    line = typed or (write_stat_line(monster) if monster else name + _BLANKS)
    return Form(name, FightAction.MONSTER.id(name), [_paste_field("Its stat line", line)])


def numbers_form(foe: str, kind: str, monster: Monster | None, typed: str = "") -> Form:
    line = typed or (write_stat_line(monster) if monster else kind + _BLANKS)
    return Form(kind, FightAction.NUMBERS.id(foe), [_paste_field("Its stat line, for this fight", line)])


def forgotten(name: str) -> Card:
    return Card([f"{bold(name)} is forgotten. `/undo` brings it back."])


def foes_form(mode: str, typed: str = "") -> Form:
    return Form("Foes", FightAction.FOES.id(mode), [_paste_field("Names with counts, or a stat line to a line", typed)])


def _paste_field(label: str, value: str) -> Field:
    return Field(label, LONGEST_TEXT, value[:LONGEST_TEXT], paragraph=True)


def not_read(error: Exception, typed: str, form_id: str) -> Card:
    """The refusal holds what was typed, so that its button can put that back in the form."""
    label = "Edit"
    if isinstance(error, UnknownMonster):
        label, typed = "Enter it", _with_blanks(typed, error.name)
    kept = [small(escape(line)) for line in typed[:LONGEST_TEXT].splitlines() if line.strip()]
    lines = [escape(clip(str(error), 900)), *([small(_TYPED), *kept] if kept else [])]
    return Card(lines, [[Button(label, form_id, "primary")]])


def typed_in(refusal: str) -> str:
    return "\n".join(map(unmark, refusal.partition(f"{small(_TYPED)}\n")[2].splitlines()))


def _with_blanks(typed: str, name: str) -> str:
    """The unknown foe on a line of its own, ready for its numbers."""
    place = rf"(?:^|, ?|; ?| and )([^,;\n]{{0,12}}?{re.escape(name)}(?: ?x ?\d+| \(\d+\))?) ?(?:$|[,;] ?(?:and )?|and )"
    return re.sub(place, lambda found: f"\n{found[1]}{_BLANKS}\n", typed, count=1, flags=re.MULTILINE)


@describe_secret.register
def _remembered(remembered: MonsterRemembered) -> SecretWording:
    return SecretWording(
        "your monsters", [], [f"{escape(remembered.name)}: {'forgotten' if remembered.forgotten else 'entered'}"]
    )
