"""The party's attacks, and initiative outside a fight."""

from collections import Counter
from dataclasses import replace
from functools import partial

from bot.journal.game import Seat
from bot.model.errors import NotFound, Refusal
from bot.model.events import Who
from bot.model.fights.allies import ASK, NO_FOE, Ally, AttackChoices, WhichFoe
from bot.model.fights.combat import Attacked, Combatant, HirelingAttacked, HirelingBlow, InitiativeRolled, Strike
from bot.model.rolls.saves import Saved
from bot.model.table import NOBODY
from bot.play.fights import allies, consulting, weapons
from bot.play.fights.foes import fight_of, mark_acted, standing_foes
from bot.play.magic.enchantments import attack_terms
from bot.play.rolls.saves import save_again
from bot.play.scene import Scene, acting, refereeing
from bot.play.text import tidy_name, tidy_reason
from rules.fights import combat
from rules.fights.foe_rolls import roll_to_hit
from rules.fights.foes import Foe
from rules.fights.monsters import LONGEST_NAME, Monster, Routine
from rules.names import name_key
from rules.reading.foes.groups import read_foes
from rules.rolls.dice import Sum, roll_sum

AS_USUAL = AttackChoices()


async def attack(
    seat: Seat, character: str | None, choices: AttackChoices = AS_USUAL, target: str | None = None
) -> WhichFoe | None:
    async with acting(seat) as scene:
        return _attack(scene, allies.own_ally(scene, character), choices, target)


async def attack_from_card(seat: Seat, fight_id: str, target: str, *, hireling: bool) -> WhichFoe | None:
    """By the asker's active character, or by the next of their hirelings who has yet to act."""
    async with acting(seat) as scene:
        fight = fight_of(scene, fight_id)
        if not hireling:
            if scene.is_referee and not scene.table.active_character(seat.user):
                raise Refusal("You have no character here. /roll attack with character: rolls for someone else.")
            return _attack(scene, Ally(scene.character(None)), AS_USUAL, target)
        own = allies.allies_of([pc for pc in scene.table.party if scene.may_act_for(pc)])
        ready = [ally for ally in own if ally.hireling and ally.sheet.hp and not fight.actions_of(ally.id)]
        if not ready:
            raise Refusal("No hireling of yours has yet to act. /roll attack with character: rolls for one anyway.")
        return _attack(scene, ready[0], AS_USUAL, target)


def _attack(
    scene: Scene, ally: Ally, choices: AttackChoices, target: str | None, *, must_carry: bool = False
) -> WhichFoe | None:
    fight, choices = scene.table.fight, replace(choices, reason=tidy_reason(choices.reason))
    standing = fight.standing if fight and target != NO_FOE else []
    if target not in (None, NO_FOE, ASK):
        standing = standing_foes(scene, target)
        if len({foe.kind for foe in standing}) > 1:
            raise Refusal("An attack has one target. Name one foe, or a kind for the first of them who stands.")
    elif len(standing) > 1:
        return WhichFoe(ally, choices, standing)
    foe = standing[0] if standing else None
    mark_acted(scene, ally.id)
    if ally.hireling and ally.hireling.stats:
        _hireling_attacks(scene, ally, ally.hireling.stats, choices, foe)
    else:
        _character_attacks(scene, ally, choices, foe, must_carry=must_carry)
    return None


def _character_attacks(scene: Scene, ally: Ally, choices: AttackChoices, foe: Foe | None, *, must_carry: bool) -> None:
    wielded = weapons.wield(scene, ally.pc, choices.weapon, must_carry=must_carry)
    sheet, item, hereditary = ally.pc.sheet, wielded.item, choices.hereditary
    thrown = choices.thrown and not combat.weapon_of(item).shoots
    notes = (*wielded.notes, *combat.attack_notes(sheet, item, thrown=thrown, hereditary=hereditary))
    judged = foe if foe and consulting.has_numbers(scene, foe) else None
    if judged and sheet.ancestry_rules.hereditary_bonus:
        applies = consulting.is_hereditary(scene, judged)
        notes += (f"{judged.name} is no hereditary foe.",) * bool(hereditary and not applies)
        hereditary = (hereditary or combat.Hereditary.HIT) if applies else None
    rolled = combat.roll_attack(
        scene.sources.public_dice,
        sheet,
        item,
        scene.table.house,
        thrown=thrown,
        hereditary=hereditary,
        modifier=choices.modifier,
        terms=attack_terms(scene.table, ally.id, foe.id if foe else None),
        missile=wielded.missile,
        lands=partial(_lands, scene, judged),
    )
    who, strike = allies.who(scene, ally), _strike(scene, judged, rolled)
    asked = (thrown, choices.hereditary, choices.modifier)
    scene.record(Attacked(who, wielded.name, rolled, *asked, notes, choices.reason, not sheet.hp, strike))
    # After the entry: it is a convenience, and nothing to undo.
    scene.update(scene.table.characters[ally.pc.id], last_weapon=wielded.name)


def _hireling_attacks(scene: Scene, ally: Ally, stats: Monster, choices: AttackChoices, foe: Foe | None) -> None:
    dice, blows = scene.sources.public_dice, list[HirelingBlow]()
    judged = foe if foe and consulting.has_numbers(scene, foe) else None
    terms = attack_terms(scene.table, ally.id, foe.id if foe else None)
    for one in _routine(stats, choices.weapon):
        for _ in range(one.times):
            if not one.damage or any(blow.strike and blow.strike.falls for blow in blows):
                continue
            to_hit, damage = roll_to_hit(dice, stats, choices.modifier, terms), Sum(())
            if _lands(scene, judged, to_hit.total):
                damage = roll_sum(dice, one.damage.count, one.damage.sides, ("weapon", one.damage.plus))
            rolled, written = combat.Attack(to_hit, damage), str(replace(one.damage, plus=0)) * bool(one.damage.count)
            blows.append(HirelingBlow(one.name, written, rolled, _strike(scene, judged, rolled)))
    if not blows:
        raise Refusal(f"{ally.sheet.name} has no attack that does damage. /char hire with stats: gives them one.")
    asked = (choices.weapon, choices.modifier, choices.reason)
    scene.record(HirelingAttacked(allies.who(scene, ally), ally.id, tuple(blows), *asked, not ally.sheet.hp))


def _routine(stats: Monster, weapon: str | None) -> Routine:
    for routine in stats.routines:
        if not weapon or any(name_key(weapon) in name_key(attack.name) for attack in routine):
            return routine
    if weapon and stats.routines:
        names = dict.fromkeys(attack.name for routine in stats.routines for attack in routine)
        raise Refusal(f"{stats.name} attacks with {' or '.join(names)}. Leave weapon: out for the first.")
    return ()


def _lands(scene: Scene, foe: Foe | None, total: int) -> bool:
    """With no foe to judge it by, the damage is rolled in case it does."""
    return foe is None or consulting.is_hit(scene, foe, total)


def _strike(scene: Scene, foe: Foe | None, rolled: combat.Attack) -> Strike | None:
    if foe is None:
        return None
    hits = _lands(scene, foe, rolled.to_hit.total)
    return Strike(foe.id, foe.name, hits, hits and consulting.wound(scene, foe, rolled.damage))


async def again(seat: Seat, key: str) -> WhichFoe | None:
    """An attack goes at the same foe while it stands."""
    entry = await seat.entries.find(key)
    last = entry.event if entry and entry.table_id == seat.table_id else None
    if isinstance(last, Saved):
        await save_again(seat, last)
        return None
    if isinstance(last, Attacked):
        choices = AttackChoices(last.weapon, last.thrown, last.hereditary, last.modifier, last.reason)
        ally_id, strike, must_carry = last.who.id, last.strike, weapons.NOT_ON_THE_SHEET not in last.notes
    elif isinstance(last, HirelingAttacked):
        choices = AttackChoices(last.weapon, modifier=last.modifier, reason=last.reason)
        ally_id, strike, must_carry = last.ally, last.blows[0].strike, False
    else:
        raise NotFound
    async with acting(seat) as scene:
        standing = [foe.id for foe in scene.table.fight.standing] if scene.table.fight else []
        target = strike.foe if strike and strike.foe in standing else None
        return _attack(scene, allies.own_ally(scene, ally_id), choices, target, must_carry=must_carry)


async def initiative(seat: Seat, foes: str | None) -> None:
    async with refereeing(seat) as scene:
        dice, party = scene.sources.public_dice, allies.allies_of(scene.table.party)
        sides = [(ally.who, ally.dexterity, not ally.sheet.hp) for ally in party]
        groups = read_foes(foes, any_name=True) if foes and foes.strip(" ,;") else ()
        counts, numbered = Counter[str](), Counter[str]()
        for group in (groups := tuple(group.rolled(dice) for group in groups)):
            counts[name_key(group.typed)] += group.count.plus
        for group in groups:
            name, kind = tidy_name(group.disguise or group.typed, longest=LONGEST_NAME), name_key(group.typed)
            for _ in range(group.count.plus):
                numbered[kind] += 1
                who = Who(f"{name} {numbered[kind]}" if counts[kind] > 1 else name, NOBODY)
                sides.append((who, group.monster.dexterity, False))
        if not sides:
            raise Refusal("Nobody is in the party, and no foes were named. Try foes: 3 goblins, ogre dex 8.")
        rolls = [combat.roll_initiative(dice, dexterity, scene.table.house) for _, dexterity, _ in sides]
        placed = zip(sides, rolls, combat.places(rolls), strict=True)
        order = [Combatant(who, roll, place, down) for (who, _, down), roll, place in placed]
        scene.record(InitiativeRolled(tuple(sorted(order, key=lambda one: one.place))))
