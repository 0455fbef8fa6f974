"""Buying, finding, dropping, wearing, using and selling."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from msgspec import structs

from bot.journal.game import Seat
from bot.model.errors import AlreadyDone, Refusal
from bot.model.gear.gear import ArmorUnknown, Errand, GearAction, GearChanged, Verb
from bot.model.table import PlayerCharacter
from bot.play.exploring.timers import start_timer
from bot.play.gear.carrying import carry, is_worn, one_count, pick, remarks
from bot.play.gear.consulting import remind_of_natures
from bot.play.paths import sheet_path
from bot.play.scene import Scene, acting
from bot.play.text import tidy_name
from rules.exploring.clock import ROUNDS_PER_TURN
from rules.gear import supplies
from rules.gear.coins import Coins
from rules.gear.equipment import Armor, Ware, find_ware, spelling
from rules.gear.gear import Gear, Item, add_item, drop_item, how_many, make_item, toggle_worn
from rules.gear.item_names import split_bonus
from rules.gear.kits import kit_for, needs_a_kit
from rules.gear.shopping import Purchase, cost_of, sale_price
from rules.reading.coins import coins_in
from rules.reading.gear.item_marks import EachOrInAll
from rules.reading.gear.items import split_list
from rules.reading.gear.picking import Described, read_item
from rules.reading.gear.shopping import read_price, read_shopping_list

KIT, NOT_ARMOR = "Kit", "none"
_KIT = re.compile(r"(?:(?:an?|the|my|class|starting|cleric|fighter|wizard)(?:'s)? )*kit(?: · .*)?", re.IGNORECASE)


async def buy(seat: Seat, character: str | None, text: str, bundles: int = 1) -> None:
    """One thing, a list or the class's kit: all of it, or nothing."""
    async with acting(seat) as scene:
        pc = scene.character(character)
        if _KIT.fullmatch(text.strip()):
            _buy_kit(scene, pc)
        else:
            _buy_list(scene, pc, read_shopping_list(text, bundles))


async def buy_first_kit(seat: Seat, character: str) -> None:
    async with acting(seat) as scene:
        pc = scene.character(character)
        if not needs_a_kit(pc.sheet):
            raise AlreadyDone if pc.sheet.gear else Refusal("The gold is gone. /gear buy opens the catalogue.")
        _buy_kit(scene, pc)


def _buy_kit(scene: Scene, pc: PlayerCharacter) -> None:
    if not (kit := kit_for(pc.sheet.acting_class, pc.sheet.coins.copper // 100)):
        raise Refusal(f"{pc.sheet.name} has only {pc.sheet.coins}, which buys no kit. /gold adds to the purse.")
    _buy(scene, pc, kit, [" · ".join(map(str, kit))], item=f"a {pc.sheet.acting_class}'s kit", quantity=1, also=())


def _buy_list(scene: Scene, pc: PlayerCharacter, purchases: Sequence[Purchase]) -> None:
    bundled = [one for one in purchases if one.ware.bundle > 1 and (one.bundles > 1 or len(purchases) == 1)]
    notes = [
        f"{one.ware.name}: {one.bundles:,} bundle{'s' * (one.bundles > 1)} of {one.ware.bundle}." for one in bundled
    ]
    _buy(scene, pc, purchases, notes)


def _buy(scene: Scene, pc: PlayerCharacter, purchases: Sequence[Purchase], notes: Sequence[str], **fields: Any) -> None:
    sheet, cost = pc.sheet, cost_of(purchases)
    if cost.copper > sheet.coins.copper:
        what = ", ".join(map(str, purchases))
        raise Refusal(f"That costs {cost} ({what}), and {sheet.name} has only {sheet.coins}. Nothing was bought.")
    items = tuple(one.item for one in purchases)
    gear, coins = reduce(add_item, items, sheet.gear), sheet.coins.after_paying(cost)
    _record(scene, pc, GearAction.BUYS, items, gear, coins, notes, price=cost, **fields)


async def add(
    seat: Seat,
    character: str | None,
    text: str,
    quantity: int | None = None,
    pounds: float | None = None,
    bonus: int | None = None,
    *,
    magic: bool = False,
    counts_as: str | None = None,
) -> None:
    """Any one thing, or a list of things that the catalogue knows."""
    text, things = tidy_name(text, "An item's name", len(text)), split_list(text)
    if coins_in(text):
        raise Refusal(f"Coins go in the purse: /gold change: +{text}")
    is_list = len(things) > 1 and all(find_ware(split_bonus(read_item(thing).name)[0]) for thing in things)
    if is_list and (quantity, pounds, bonus, magic, counts_as) != (None, None, None, False, None):
        raise Refusal("The other options are for one thing. In a list, write such as: 2 daggers, mace +1.")

    def made(read: Described) -> Item:
        if read.in_doubt:
            raise EachOrInAll(Coins.fewest(read.worth))
        number, name = one_count(read.count, quantity) or 1, tidy_name(read.name, "An item's name", len(read.name))
        ware = _counts_as(counts_as)
        return make_item(name, number, pounds, bonus, magic=magic or read.magic, worth=read.worth, counts_as=ware)

    items = tuple(made(read_item(thing)) for thing in (things if is_list else [text]))
    async with acting(seat) as scene:
        pc = scene.character(character)
        if items[0].is_unknown_armor and counts_as is None and not how_many(pc.sheet.gear, items[0]):
            raise ArmorUnknown(pc.id, items[0], carried=False)
        ware, uncounted = items[0].ware, not (is_list or quantity or read_item(text).count)
        by_the_bundle = ware and ware.bundle > 1 and uncounted and text.lower().endswith("s")
        notes = ["Just one, as no number was given. quantity: adds more."] if by_the_bundle else []
        _record(scene, pc, GearAction.GAINS, items, reduce(add_item, items, pc.sheet.gear), None, notes)


def _counts_as(name: str | None) -> Ware | None:
    if not name or spelling(name) == NOT_ARMOR:
        return None
    if not (ware := find_ware(name)):
        raise Refusal(f"The catalogue has no “{name}” for it to count as. Pick one from the list.")
    return ware


async def drop(seat: Seat, character: str | None, name: str, quantity: int | None = None) -> None:
    async with acting(seat) as scene:
        pc = scene.character(character)
        held, number = pick(pc.sheet.gear, name, Errand(Verb.DROP, pc.id, quantity), pc.sheet.name)
        gear = drop_item(pc.sheet.gear, held, number)
        _record(scene, pc, GearAction.DROPS, (replace(held, quantity=number),), gear, left=how_many(gear, held))


async def wear(seat: Seat, character: str | None, name: str, counts_as: str | None = None) -> None:
    """Put it on or, if it is on, take it off."""
    async with acting(seat) as scene:
        pc = scene.character(character)
        gear = pc.sheet.gear
        held, _ = pick(gear, name, Errand(Verb.WEAR, pc.id), pc.sheet.name)
        action = GearAction.TAKES_OFF if is_worn(gear, held) else GearAction.PUTS_ON
        # Older sheets hold "Plate +1" with no kind.
        unknown = held.kind is None and (held.is_unknown_armor or make_item(held.name).slot is not None)
        if unknown and action is GearAction.PUTS_ON:
            if not counts_as:
                raise ArmorUnknown(pc.id, held, carried=True)
            if isinstance(ware := _counts_as(counts_as), Armor):
                known = replace(held, kind=ware.name, pounds=held.pounds or float(ware.pounds))
                gear, held = tuple(known if item is held else item for item in gear), known
        _record(scene, pc, action, (replace(held, quantity=1),), toggle_worn(gear, held))


async def use(seat: Seat, character: str | None, name: str) -> None:
    """Light it and start its timer, eat it, or else use it up."""
    async with acting(seat) as scene:
        pc = scene.character(character)
        held, number = pick(pc.sheet.gear, name, Errand(Verb.USE, pc.id), pc.sheet.name)
        used, kind = supplies.use(pc.sheet.gear, held), supplies.kind_of(held)
        if not used.light:
            gear, action = drop_item(pc.sheet.gear, held, number), GearAction.USES
            action = GearAction.EATS if kind == supplies.RATIONS else action
            _record(scene, pc, action, (replace(held, quantity=number),), gear, left=how_many(gear, held))
            return
        if number > 1:
            raise Refusal("Light one at a time, since each has its own timer.")
        light = start_timer(scene, used.light.title(), used.turns * ROUNDS_PER_TURN, light=True)
        if kind == supplies.TORCHES:
            notes = ["That was the last."] * (not used.left)
            _record(scene, pc, GearAction.LIGHTS, (held,), used.gear, None, notes, light=light, left=used.left)
            return
        lantern = held if kind == supplies.LANTERN else supplies.supply_of(pc.sheet.gear, supplies.LANTERN)[0]
        scene.depends_on(sheet_path(pc.id, "gear", lantern.id))
        oil = f"It takes a pint of oil: {used.left:,} left." if used.spent else "No oil on the sheet."
        _record(scene, pc, GearAction.LIGHTS, (lantern,), used.gear, None, [oil], light=light)


async def sell(seat: Seat, character: str | None, name: str, price: str | None, quantity: int | None = None) -> None:
    asked = read_price(price) if price else None
    async with acting(seat) as scene:
        pc = scene.character(character)
        held, number = pick(pc.sheet.gear, name, Errand(Verb.SELL, pc.id, quantity, str(asked or "")), pc.sheet.name)
        gear = drop_item(pc.sheet.gear, held, number)
        paid = asked.of(number) if asked else sale_price(held, number)
        if paid is None:
            raise Refusal(f"{held.name} has no set price. Ask the referee what it fetches, and give that as price:.")
        sold, coins = (replace(held, quantity=number),), pc.sheet.coins + paid
        _record(scene, pc, GearAction.SELLS, sold, gear, coins, price=paid, left=how_many(gear, held))


def _record(
    scene: Scene,
    pc: PlayerCharacter,
    action: GearAction,
    items: Gear,
    gear: Gear,
    coins: Coins | None = None,
    notes: Sequence[str] = (),
    **fields: Any,
) -> None:
    (first, *others), old = items, pc.sheet
    burden = carry(scene, pc, gear, coins)
    acquired = action in (GearAction.BUYS, GearAction.GAINS)
    new = scene.table.characters[pc.id].sheet
    changed = GearChanged(
        scene.who(pc),
        action,
        first.label,
        first.quantity,
        also=tuple(map(str, others)),
        worn_at_once=acquired and not others and is_worn(gear, first) and not is_worn(old.gear, first),
        purse=burden.purse,
        new_ac=burden.ac,
        new_move=burden.move,
        notes=(*notes, *remarks(old, new, items if acquired or action is GearAction.PUTS_ON else ())),
    )
    record = scene.record(structs.replace(changed, **fields))
    if action in (GearAction.USES, GearAction.EATS, GearAction.LIGHTS, GearAction.SELLS):
        remind_of_natures(scene, [stack for stack in old.gear if stack not in gear], about=record.key)
