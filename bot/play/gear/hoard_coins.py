"""Which of the stash's coins are a hoard's, to be split, and which are someone's savings."""

from msgspec import structs

from bot.journal.changes import table_path
from bot.model.table import Member, Table, split_id
from bot.play.scene import Scene
from rules.gear.coins import Coins


def coins_to_split(table: Table) -> dict[str, Coins]:
    """What the stash still holds of each unsplit hoard, by its key, oldest first.

    The stash can hold less than the hoards say, in an old table or after an undo. Then the oldest go short.
    """
    free = table.stash.coins
    held = {}
    for key, hoard in reversed(table.hoards.items()):
        if hoard.to_split:
            held[key] = hoard.untaken.capped_at(free)
            free -= held[key]
    return dict(reversed(held.items()))


def claim_for_split(scene: Scene, key: str) -> None:
    """Mark a hoard as split. It moves no coins."""
    hoard = scene.table.hoards[key]
    if hoard.taken:
        scene.depends_on(table_path("hoards", key, "taken"))
    if coins_to_split(scene.table)[key] != hoard.untaken:
        scene.depends_on(table_path("stash", "coins"))
    scene.change(hoards=scene.table.hoards | {key: structs.replace(hoard, split=True)})


def note_deposit(scene: Scene, member: Member, coins: Coins) -> None:
    """Before `coins` go into the stash, so that they cannot make up for what a hoard is short of."""
    for key, held in coins_to_split(scene.table).items():
        _count_as_taken(scene, key, scene.table.hoards[key].untaken - held)
    saver = scene.table.characters[split_id(member.id)[0]]
    scene.update(saver, stashed=saver.stashed + coins)


def note_withdrawal(scene: Scene, member: Member, coins: Coins) -> None:
    """Before `coins` leave the stash.

    A sum that the taker's own savings cover comes out of those. Any other comes out of the hoards first.
    """
    saver = scene.table.characters[split_id(member.id)[0]]
    of_hoards = coins_to_split(scene.table)
    of_no_hoard = scene.table.stash.coins - sum(of_hoards.values(), Coins())
    if not saver.stashed.capped_at(of_no_hoard).holds(coins):
        for key, held in of_hoards.items():
            taken = coins.capped_at(held)
            _count_as_taken(scene, key, taken)
            coins -= taken
    scene.update(saver, stashed=saver.stashed - coins.capped_at(saver.stashed))


def _count_as_taken(scene: Scene, key: str, coins: Coins) -> None:
    if coins:
        hoard = scene.table.hoards[key]
        scene.change(hoards=scene.table.hoards | {key: structs.replace(hoard, taken=hoard.taken + coins)})
