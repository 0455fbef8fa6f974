"""Whom a hoard or a fight belongs to: those who were in the party then, in the class that they had then."""

from dataclasses import replace

from bot.model.characters.advancing import XpAwarded
from bot.model.errors import Refusal
from bot.model.gear.earners import Earner, Went
from bot.model.table import PlayerCharacter, Table
from bot.play.characters.advancing import give_xp
from bot.play.scene import RefereeScene
from rules.characters.classes import CharacterClass


def party_now(table: Table) -> Went:
    return {pc.id: pc.sheet.acting_class for pc in table.party}


def earners_of(table: Table, went: Went) -> tuple[Earner, ...]:
    """The survivors share it, if there are any. Where it is not known who went, it goes to the party as it is."""
    known = [pc for pc in table.characters.values() if pc.id in went]
    earners = _survivors(table, went) or known or _party(table)
    return tuple(Earner(pc.id, _career(pc, went)) for pc in earners)


def sharers_of(table: Table, went: Went) -> list[PlayerCharacter]:
    """Like `earners_of`, but coins never go to someone who is out of play."""
    return _survivors(table, went) or _party(table)


def share_xp(scene: RefereeScene, earners: tuple[Earner, ...], xp: int) -> XpAwarded:
    acting = {earner.id: scene.table.characters[earner.id].sheet.acting_class for earner in earners}
    as_then = [_acting_as(scene, earner.id, earner.career) for earner in earners]
    awarded = give_xp(scene, as_then, xp, split=True)
    for character_id, career in acting.items():
        _acting_as(scene, character_id, career)
    return awarded


def _acting_as(scene: RefereeScene, character_id: str, career: CharacterClass) -> PlayerCharacter:
    pc = scene.table.characters[character_id]
    return scene.update(pc, sheet=replace(pc.sheet, acting_class=career))


def _party(table: Table) -> list[PlayerCharacter]:
    if not table.party:
        raise Refusal("Nobody is in the party. Players join with /char new; /ref screen shows who is away.")
    return table.party


def _survivors(table: Table, went: Went) -> list[PlayerCharacter]:
    return [pc for pc in table.in_play if pc.id in went]


def _career(pc: PlayerCharacter, went: Went) -> CharacterClass:
    """An edit may have taken away the class that they had."""
    then = went.get(pc.id)
    if then and any(career.character_class is then for career in pc.sheet.careers):
        return then
    return pc.sheet.acting_class
