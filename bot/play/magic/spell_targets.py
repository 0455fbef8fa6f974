"""Whom a spell is cast at: characters and foes by name, or something that the bot keeps no numbers for."""

import re
from contextlib import suppress

from bot.model.errors import Refusal
from bot.model.fights.views import ASK, at_hand
from bot.model.limits import TITLE_LENGTH
from bot.model.magic.casting import Aim
from bot.model.table import Member, PartyHireling, PlayerCharacter, split_id
from bot.play.exploring.creatures import is_foe
from bot.play.fights.foes import chosen_foes, fight_of, foes_called, targeted_foes
from bot.play.text import tidy_name
from bot.play.view import View
from rules.errors import RuleError
from rules.fights.foes import Foe
from rules.magic.spell_effects import Does, Effect, effect_of
from rules.magic.spells import Spell
from rules.names import name_key, nearest_names, plain, same_name

_SEPARATOR = re.compile(r"[,;&]| and ", re.IGNORECASE)
_THE_CASTER = ("me", "self", "myself")
_THE_PARTY = ("party", "theparty", "us")
NOBODY = "nobody"
ALL_FOES = "all foes"


def aim_of(view: View, caster: PlayerCharacter, spell: Spell, typed: str | None) -> Aim | None:
    """None if the caster has to be asked."""
    effect = effect_of(spell)
    if typed == ASK:
        return None
    if not (typed := plain(typed or "")):
        return _unaimed(view, caster, effect)
    try:
        allies, foes = _targets(view, caster, effect, typed)
    except (Refusal, RuleError):
        if same_name(typed, NOBODY):
            return Aim()
        if effect.does not in (Does.LIGHT, Does.OTHER) or _is_from_a_menu(view, typed):
            raise
        return Aim(at=tidy_name(typed, "A target", TITLE_LENGTH))
    if effect.one_target:
        foes = sorted(foes, key=lambda foe: not foe.stands)[:1]
        if len(allies) + len(foes) > 1:
            raise Refusal(f"{spell.name} touches one target. Name just one.")
    if effect.surrounds_caster:
        allies = [caster, *allies]
    return Aim(tuple(dict.fromkeys(ally.id for ally in allies)), tuple(foe.id for foe in foes))


def _is_from_a_menu(view: View, typed: str) -> bool:
    """A menu names its targets by id, and one who has left since is not a door or a patch of floor."""
    return any(is_foe(name) or split_id(name)[0] in view.table.characters for name in typed.split(", "))


def targets_of(view: View, aim: Aim) -> tuple[list[Member], list[Foe]]:
    """Those who have left since they were named are passed over."""
    table = view.table
    present = {member.id: member for member in table.members_in_play}
    foes = [foe for foe in table.fight.foes if foe.id in aim.foes] if table.fight else []
    return [present[ally_id] for ally_id in aim.allies if ally_id in present], foes


def wounded(view: View) -> list[Member]:
    """The worst first."""
    hurt = (member for member in view.table.members if member.sheet.hp < member.sheet.max_hp)
    return sorted(hurt, key=lambda member: member.sheet.hp)


def _unaimed(view: View, caster: PlayerCharacter, effect: Effect) -> Aim | None:
    if effect.does is Does.HEAL:
        hurt = tuple(ally.id for ally in wounded(view))
        return Aim(hurt) if hurt in ((), (caster.id,)) else None
    if effect.is_attack and view.table.fight and view.table.fight.targets:
        return None
    return Aim((caster.id,)) if effect.does in (Does.BLESS, Does.PROTECT) else Aim()


def _allies_called(view: View, caster: PlayerCharacter, name: str) -> list[Member]:
    """A character comes before a hireling of that name, and the caster's hireling before another's."""
    namesakes = [one for one in view.table.members_in_play if one.id == name or same_name(one.sheet.name, name)]
    if namesakes:
        return [min(namesakes, key=lambda one: (isinstance(one, PartyHireling), split_id(one.id)[0] != caster.id))]
    if name_key(name) in _THE_PARTY:
        return at_hand(view.table)
    return [caster] if name_key(name) in _THE_CASTER else []


def _foes_named(view: View, effect: Effect, names: list[str]) -> list[Foe]:
    """Typed names are read together, since in "goblin 1, 3" the second goes on from the first."""
    pick = chosen_foes if effect.does is Does.HEAL else targeted_foes
    if not any(map(is_foe, names)):
        return pick(view, ", ".join(names))
    ids = {foe.id for name in names for foe in pick(view, name)}
    return [foe for foe in fight_of(view).foes if foe.id in ids]


def _targets(view: View, caster: PlayerCharacter, effect: Effect, typed: str) -> tuple[list[Member], list[Foe]]:
    def allies_called(name: str) -> list[Member]:
        return [] if effect.is_attack and foes_called(view, name) else _allies_called(view, caster, name)

    if allies_called(typed) or foes_called(view, typed):
        names = [typed]
    else:
        names = [piece.strip() for piece in _SEPARATOR.split(typed) if piece.strip()]
    allies: list[Member] = []
    others = []
    for name in names:
        if found := allies_called(name):
            allies += found
        else:
            others.append(name)
    if allies and not others:
        return allies, []
    if view.table.fight and others:
        with suppress(RuleError):
            return allies, _foes_named(view, effect, others)
    raise _unknown(view, next((name for name in others if not foes_called(view, name)), typed))


def _unknown(view: View, name: str) -> Refusal:
    fight = view.table.fight
    names = [
        *(ally.sheet.name for ally in view.table.members_in_play),
        *(foe.name for foe in (fight.foes if fight else ())),
    ]
    nearest = nearest_names(name, names)
    guess = f" Did you mean {' or '.join(nearest)}?" if nearest else ""
    advice = "Pick one from the list." if fight else "There is no fight: name a character, or leave target: out."
    return Refusal(f"Nobody here is called “{name[:TITLE_LENGTH]}”.{guess} {advice}")
