"""The foes' attacks: whom each goes for, and what it does."""

import re
from dataclasses import replace

from bot.journal.game import Seat
from bot.model.errors import Refusal
from bot.model.fights.allies import Ally, FightView
from bot.model.fights.fights import THE_FOES
from bot.model.fights.foes import FoeBlow, FoeRoll, FoesAttacked, FoesRolled, ReachChanged
from bot.play.fights import allies
from bot.play.fights.fights import view_of
from bot.play.fights.foe_edits import with_numbers
from bot.play.fights.foes import change_fight, change_foes, fight_of, mark_acted, standing_foes
from bot.play.magic.enchantments import attack_terms
from bot.play.scene import RefereeScene, refereeing
from rules.fights.foe_rolls import Blow, hits, land_blow, roll_to_hit
from rules.fights.foes import Foe, Surprise, choose_target
from rules.fights.monsters import Monster, MonsterAttack
from rules.names import plain, same_name


async def attack(seat: Seat, foes: str | None, target: str | None, modifier: int = 0) -> FightView:
    async with refereeing(seat) as scene:
        return _volley(scene, foes, target, modifier)


async def attack_from_view(seat: Seat, fight_id: str, seen: str) -> FightView:
    """`seen` is the round and its volleys as the button's card had them, so that a second tap makes no second one."""
    async with refereeing(seat) as scene:
        fight = fight_of(scene, fight_id)
        if (made := fight.actions_of(THE_FOES)) and seen != f"{fight.round}.{made}":
            scene.warn("The foes have just attacked, so that tap did nothing. Tap again if they attack once more.")
            return view_of(scene)
        return _volley(scene, None, None, 0)


class _Volley:
    def __init__(self, scene: RefereeScene, aimed: list[Ally], modifier: int) -> None:
        self.scene, self.modifier, self.foes = scene, modifier, {foe.id: foe for foe in fight_of(scene).foes}
        out_of_reach, party = fight_of(scene).out_of_reach, allies.allies_of(scene.table.party)
        in_reach = [ally for ally in party if ally.sheet.hp and ally.id not in out_of_reach]
        self.targets = {ally.id: ally for ally in aimed or in_reach}
        self.armor = {ally.id: allies.ac_of(ally, scene.table) for ally in self.targets.values()}
        self.blows: list[FoeBlow] = []
        self.rolls: list[FoeRoll] = []

    def strike(self, foe_id: str, monster: Monster, attack: MonsterAttack) -> None:
        scene, foe, dice = self.scene, self.foes[foe_id], self.scene.sources.secret_dice
        chosen = choose_target(scene.sources.public_dice, foe, list(self.foes.values()), list(self.targets))
        if chosen != foe.target:
            self.foes[foe_id] = replace(foe, target=chosen)
        ally, ac = self.targets[chosen], self.armor[chosen]
        to_hit, blow = roll_to_hit(dice, monster, self.modifier, attack_terms(scene.table, foe.id, chosen)), Blow(False)
        if hits(to_hit, ac):
            blow = land_blow(dice, monster, attack, None if ally.hireling else ally.pc.sheet)
            stood, ally = bool(ally.sheet.hp), allies.add_hp(scene, ally, -blow.damage)
            self.targets[chosen] = ally
            if stood and not ally.sheet.hp:
                scene.depends_on(allies.hp_path(self.targets.pop(chosen)))
        self.blows.append(FoeBlow(foe.name, ally.who, ally.id, blow, ally.sheet.hp, ally.sheet.max_hp))
        self.rolls.append(FoeRoll(foe.name, attack.name, ally.who, to_hit, ac, attack.note * blow.hits))


def _volley(scene: RefereeScene, typed: str | None, target: str | None, modifier: int) -> FightView:
    attackers, volley = (
        with_numbers(scene, standing_foes(scene, typed)),
        _Volley(scene, _aimed(scene, target), modifier),
    )
    if not volley.targets:
        raise Refusal("Nobody in the party is standing within reach. Name a target: to attack them anyway.")
    attacks = [(foe, monster, attack) for foe, monster in attackers for attack in _attacks(scene, foe, monster)]
    if not attacks:
        raise Refusal("None of them has an attack.")
    for foe, monster, attack in attacks:
        if not volley.targets:
            scene.warn(f"Nobody was left to attack, so it stopped at {foe.name}.")
            break
        volley.strike(foe.id, monster, attack)
    fight = fight_of(scene)
    scene.warn("The foes are surprised this round." if (fight.round, fight.surprise) == (0, Surprise.FOES) else None)
    change_foes(scene, volley.foes.values())
    if len(attackers) == len(fight.standing):  # The card ticks them all, or none.
        mark_acted(scene, THE_FOES)
    record = scene.record(FoesAttacked(tuple(volley.blows)))
    rolled = scene.record_secret(FoesRolled(tuple(volley.rolls)), about=record.key, dm=False)
    return replace(view_of(scene), rolled=rolled)


def _attacks(scene: RefereeScene, foe: Foe, monster: Monster) -> list[MonsterAttack]:
    chosen = min(scene.secrets.fights.foes[foe.id].routine, len(monster.routines) - 1)
    return [attack for attack in (monster.routines[chosen] if monster.routines else ()) for _ in range(attack.times)]


def _aimed(scene: RefereeScene, typed: str | None) -> list[Ally]:
    """One or a list, whether or not they stand or are in reach."""
    everyone = allies.allies_of(scene.table.in_play)

    def called(name: str) -> list[Ally]:
        namesakes = [ally for ally in everyone if ally.id == name or same_name(ally.sheet.name, name)]
        return [ally for ally in namesakes if not ally.hireling] or namesakes

    names = [] if not typed else [typed] if called(typed) else re.split(r", ?| and ", plain(typed))
    for name in names:
        if len(called(name)) != 1:
            fault = "More than one" if called(name) else "Nobody"
            raise Refusal(f"{fault} on the party's side is called “{name[:40]}”. Pick a target from the list.")
    return [called(name)[0] for name in names]


async def set_reach(seat: Seat, fight_id: str, offered: list[str], picked: list[str]) -> FightView:
    """Of those `offered`, the `picked` are out of reach."""
    async with refereeing(seat) as scene:
        fight = fight_of(scene, fight_id)
        ids = {*fight.out_of_reach} - {*offered} | {*picked}
        beyond = [ally for ally in allies.allies_of(scene.table.party) if ally.id in ids]
        if {ally.id for ally in beyond} != {*fight.out_of_reach}:
            change_fight(scene, out_of_reach=tuple(ally.id for ally in beyond))
            scene.record(ReachChanged(tuple(ally.who for ally in beyond)))
        return view_of(scene)
