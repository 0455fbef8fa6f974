"""Hoards: finding one, splitting its coins, awarding its XP, and identifying its things."""

from dataclasses import replace

from msgspec import structs

from bot.journal.changes import table_path
from bot.journal.entries import Entries
from bot.journal.game import Seat
from bot.model.errors import NotFound, Refusal
from bot.model.events import Public
from bot.model.gear.treasure import (
    MOST_HOARDS,
    Hoard,
    HoardFound,
    HoardNow,
    HoardSplit,
    Identified,
    Looted,
    Natures,
    NaturesNoted,
    Sharer,
    TreasureSecrets,
    Unsettled,
)
from bot.model.results import Record
from bot.model.table import Table
from bot.play.characters.advancing import give_xp
from bot.play.current import current_state
from bot.play.gear.carrying import carry
from bot.play.gear.stash import take_stack
from bot.play.paths import sheet_path
from bot.play.scene import RefereeScene, Scene, acting, refereeing
from bot.play.view import RefereeView, look_as_referee, named
from rules.gear.coins import Coins
from rules.gear.gear import Gear, Item
from rules.gear.hoards import MOST_NATURES, taken_at_once
from rules.reading.gear.hoards import read_hoard
from rules.reading.gear.natures import identified


async def loot(seat: Seat, text: str) -> Looted:
    async with refereeing(seat) as scene:
        reading = read_hoard(text, scene.sources.public_dice, scene.sources.public_keys)
        coins, items, key = reading.hoard.coins, reading.hoard.items, scene.sources.public_keys()
        hoards = _with_room(scene.table) | {key: Hoard(coins, items)}
        scene.change(stash=scene.table.stash.plus(coins, items), hoards=hoards)
        scene.record(HoardFound(coins, items), key=key)
        if reading.natures:
            _keep(scene, reading.natures)
            scene.record_secret(NaturesNoted(reading.natures), about=key, dm=False)
        return Looted(key, reading.rolls, reading.remarks, reading.natures)


async def split(seat: Seat, key: str) -> None:
    """The hoard's own coins, as far as they are still in the stash. Whatever else the party keeps there stays."""
    async with refereeing(seat) as scene:
        hoard, stash, party = _hoard(scene, key), scene.table.stash, scene.one_or_party(None)
        if hoard.split:
            raise Refusal("That hoard is split already. /party shows what is left in the stash.")
        there = Coins(*map(min, hoard.coins.by_kind.values(), stash.coins.by_kind.values()))
        each, left = there.shared(len(party))
        if not each:
            raise Refusal(f"The stash has {there} of that hoard, too little to share. /gear take takes coins too.")
        if there != hoard.coins:
            scene.depends_on(table_path("stash", "coins"))
        sharers = tuple(Sharer(named(pc), carry(scene, pc, pc.sheet.gear, pc.sheet.coins + each).move) for pc in party)
        scene.change(stash=replace(stash, coins=stash.coins - there + left))
        _mark(scene, key, split=True)
        scene.record(HoardSplit(each, sharers, left))


async def award(seat: Seat, key: str) -> None:
    async with refereeing(seat) as scene:
        hoard = _hoard(scene, key)
        if not hoard.to_award:
            raise Refusal("That hoard's XP is awarded already. /ref xp gives more.")
        _mark(scene, key, awarded=True)
        scene.record(give_xp(scene, scene.one_or_party(None), hoard.xp, split=True))


async def take(seat: Seat, key: str, lot: str) -> None:
    """One of it, or all of what comes by the bundle, for the asker's active character."""
    async with acting(seat) as scene:
        if scene.is_referee and not scene.table.active_character(seat.user):
            raise Refusal("You have no character here. /gear take with character: takes it for someone.")
        pc, left = scene.character(None), _hoard(scene, key).left_in(scene.table.stash)
        stack = next((item for item in left if item.lot == lot), None)
        if stack is None:
            raise Refusal("Someone has taken that already. /party shows what is left in the stash.")
        take_stack(scene, pc, stack, quantity=taken_at_once(stack))


async def identify(seat: Seat, lot: str, noted: str = "") -> None:
    """`noted` is the key of the secret whose button was pressed. From a DM, it says which table and channel."""
    entry = await seat.entries.find(noted) if seat.guild is None else None
    if entry and entry.keeper != seat.user:
        raise NotFound
    async with refereeing(seat, entry.table_id if entry else None) as scene:
        natures, table = dict(scene.secrets.treasure.natures), scene.table
        if (nature := natures.pop(lot, None)) is None:
            raise Refusal("That is identified already, or its hoard was undone.")

        def renamed(gear: Gear) -> Gear:
            return tuple(identified(item, nature) if item.lot == lot else item for item in gear)

        for pc in table.characters.values():
            scene.update(pc, sheet=replace(pc.sheet, gear=renamed(pc.sheet.gear)))
            # Undoing its use would bring it back under the old name, with nothing left to identify.
            scene.depends_on(sheet_path(pc.id, "gear", Item(nature.seems, lot=lot).id))
        hoards = {key: structs.replace(hoard, items=renamed(hoard.items)) for key, hoard in table.hoards.items()}
        scene.change(stash=replace(table.stash, gear=renamed(table.stash.gear)), hoards=hoards)
        scene.change_secrets(treasure=TreasureSecrets(natures))
        scene.record(Identified(nature.seems, nature.truth), where=entry)


def post_imported(scene: Scene) -> None:
    """A card for each hoard of a campaign file that still has something to press."""
    for key, hoard in scene.table.hoards.items():
        if hoard.to_split or hoard.to_award or hoard.left_in(scene.table.stash):
            scene.record(HoardFound(hoard.coins, hoard.items), key=key)


async def unsettled(seat: Seat) -> Unsettled:
    return unsettled_in(await look_as_referee(seat))


def unsettled_in(view: RefereeView) -> Unsettled:
    hoards = {key: hoard for key, hoard in reversed(view.table.hoards.items()) if hoard.to_split or hoard.to_award}
    known = view.secrets.treasure.natures
    holders = _holders(view.table) if known else {}
    return Unsettled(hoards, {lot: known[lot] for lot in reversed(known) if lot in holders}, holders)


@current_state.register
async def _hoard_now(found: HoardFound, record: Record[Public], table: Table, _entries: Entries) -> HoardNow:
    hoard = table.hoards.get(record.key, Hoard(found.coins, found.items))
    return HoardNow(record.key, hoard, hoard.left_in(table.stash), record.key in table.hoards, record.undone)


def _hoard(scene: Scene, key: str) -> Hoard:
    if key not in scene.table.hoards:
        raise Refusal("That hoard was undone, or has made way for newer ones. /party shows the stash.")
    return scene.table.hoards[key]


def _mark(scene: Scene, key: str, **done: bool) -> None:
    scene.change(hoards=scene.table.hoards | {key: structs.replace(scene.table.hoards[key], **done)})


def _with_room(table: Table) -> dict[str, Hoard]:
    """The oldest hoard that is done with makes way, or else the oldest. Its treasure stays where it is."""
    hoards = dict(table.hoards)
    if len(hoards) >= MOST_HOARDS:
        del hoards[min(hoards, key=lambda key: hoards[key].to_split or hoards[key].to_award)]
    return hoards


def _keep(scene: RefereeScene, new: Natures) -> None:
    """Natures of what is used up or sold go only when room is needed, since undo may bring the thing back."""
    natures = scene.secrets.treasure.natures | new
    if len(natures) > MOST_NATURES:
        holders = _holders(scene.table)
        natures = {lot: nature for lot, nature in natures.items() if lot in holders}
    if len(natures) > MOST_NATURES:
        raise Refusal(f"At most {MOST_NATURES} things can wait to be identified. /ref screen has them, under Treasure.")
    scene.change_secrets(treasure=TreasureSecrets(natures))


def _holders(table: Table) -> dict[str, list[str]]:
    holders: dict[str, list[str]] = {}
    places = [("the stash", table.stash.gear), *((pc.sheet.name, pc.sheet.gear) for pc in table.characters.values())]
    for holder, gear in places:
        for lot in {item.lot for item in gear if item.lot}:
            holders.setdefault(lot, []).append(holder)
    return holders
