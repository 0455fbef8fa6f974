"""Giving coins and items to one another, and to and from the party's stash."""

import re
from dataclasses import replace
from functools import reduce

from bot.journal.game import Seat
from bot.model.errors import Refusal
from bot.model.gear.gear import Errand, Verb
from bot.model.gear.stash import Burden, Gave, Took
from bot.model.table import PlayerCharacter
from bot.play.gear.carrying import carry, pick, remarks
from bot.play.scene import Scene, acting
from bot.play.view import named
from rules.gear.coins import Coins
from rules.gear.gear import Gear, Item, how_many, receive, remove_item
from rules.gear.stash import NO_COINS, Stash
from rules.names import name_key, plain
from rules.reading.coins import coins_in

STASH = "Stash"
_THE_STASH = {name_key(words) for words in (STASH, "the stash", "party", "the party")}
_ALL_COINS = re.compile(
    r"all (?:of )?(?:the |my )?(?:coins|money|(gold|silver|copper|[gsc]p))(?: · .*)?", re.IGNORECASE
)


async def give(seat: Seat, character: str | None, text: str, to: str, quantity: int | None = None) -> None:
    async with acting(seat) as scene:
        pc = scene.character(character)
        sheet, receiver = pc.sheet, _receiver(scene, pc, to)
        gear, purse = sheet.gear, None
        items: Gear = ()
        notes: tuple[str, ...] = ()
        if coins := _coins(text, quantity, sheet.coins, gear):
            purse, what = sheet.coins.after_giving(coins), str(coins)
            notes = () if sheet.coins.holds(coins) else ("A larger coin was changed for it.",)
        else:
            errand = Errand(Verb.GIVE, pc.id, quantity, receiver.id if receiver else "the stash")
            held, number = pick(gear, text, errand, sheet.name)
            (gear, items), what = remove_item(gear, held, number), _in_words(gear, held, number)
        giver = carry(scene, pc, gear, purse)
        notes += remarks(sheet, replace(sheet, gear=gear))
        if receiver is None:
            scene.change(stash=scene.table.stash.plus(coins, items))
            scene.record(Gave(scene.who(pc), what, None, giver, notes=notes))
        else:
            burden, theirs = _receive(scene, receiver, coins, items)
            scene.record(Gave(scene.who(pc), what, named(receiver), giver, burden, notes + theirs))


async def take(seat: Seat, character: str | None, text: str, quantity: int | None = None) -> None:
    """One, unless a number is given. Missiles picked by their id, as menus do, come all together."""
    async with acting(seat) as scene:
        pc, stash = scene.character(character), scene.table.stash
        gear = stash.gear
        if coins := _coins(text, quantity, stash.coins, gear):
            if not stash.coins.holds(coins):
                raise Refusal(f"The stash holds only {stash.coins}, and gives no change.")
            scene.change(stash=Stash(stash.coins - coins, gear))
            scene.record(Took(scene.who(pc), str(coins), *_receive(scene, pc, coins, ())))
        else:
            held, number = pick(gear, text, Errand(Verb.TAKE, pc.id, quantity), "The stash")
            number = how_many(gear, held) if held.is_missile and text == held.id and not quantity else number
            _take(scene, pc, *remove_item(gear, held, number), _in_words(gear, held, number))


def take_stack(scene: Scene, pc: PlayerCharacter, stack: Item, quantity: int) -> None:
    """From this very stack of the stash, whatever others look like it."""
    gear = scene.table.stash.gear
    left, items = remove_item((stack,), stack, quantity)
    kept = tuple(one for item in gear for one in (left if item.id == stack.id else (item,)))
    _take(scene, pc, kept, items, _in_words(gear, stack, quantity))


def _take(scene: Scene, pc: PlayerCharacter, left: Gear, items: Gear, what: str) -> None:
    scene.change(stash=replace(scene.table.stash, gear=left))
    scene.record(Took(scene.who(pc), what, *_receive(scene, pc, NO_COINS, items)))


def _receiver(scene: Scene, giver: PlayerCharacter, name: str) -> PlayerCharacter | None:
    found = scene.find(name)
    if name_key(name) in _THE_STASH and (found is None or found.retired):
        return None
    receiver = scene.anyone(name)
    if receiver.retired or receiver.id == giver.id:
        why = "is out of play" if receiver.retired else "has it already"
        raise Refusal(f"{receiver.sheet.name} {why}. Give it to someone else, or to the Stash.")
    return receiver


def _coins(text: str, quantity: int | None, there: Coins, gear: Gear) -> Coins:
    """The coins that are meant, as in "12 gp", "12", "gp" with a quantity, or "all coins". None of them for an item."""
    text = plain(text)
    if any(text in (item.id, item.label) for item in gear):
        return NO_COINS
    if every := _ALL_COINS.fullmatch(text):
        kind = every[1] and f"{every[1][0].lower()}p"
        meant: Coins | None = Coins(**{kind: there.by_kind[kind]}) if kind else there
    elif written := coins_in(text) or coins_in(f"{text} gp"):
        if quantity not in (None, 1):
            raise Refusal("Coins need no quantity:. Write the whole sum as the item, such as 12 gp 5 sp.")
        meant = written.fixed
    elif written := coins_in(f"{quantity or 0} {text}"):
        meant = written.fixed
    else:
        return NO_COINS
    if not meant:
        raise Refusal(f"Say how many coins, such as 12 gp 5 sp. There is {there}.")
    return meant


def _receive(scene: Scene, pc: PlayerCharacter, coins: Coins, items: Gear) -> tuple[Burden, tuple[str, ...]]:
    gear = reduce(receive, items, pc.sheet.gear)
    burden = carry(scene, pc, gear, pc.sheet.coins + coins if coins else None)
    return burden, remarks(pc.sheet, replace(pc.sheet, gear=gear), items)


def _in_words(gear: Gear, held: Item, number: int) -> str:
    return replace(held, quantity=number, worn=False).counted(even_one=how_many(gear, held) > 1)
