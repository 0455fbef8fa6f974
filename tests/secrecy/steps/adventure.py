"""The key and its rooms. The two keys differ in everything but what the players are shown of them."""

from tests.secrecy.script import Hidden, by_referee, in_secret, secret_step, step

KEY = Hidden(
    """## 1. Stair
> Brine drips down the steps.
Foes: 2 Imps: AC 5, HD 1, hp 4
Treasure: 30 gp, murky potion [Potion of healing]
Exits: 2
## 2. Vats
Foes: 2 kobolds at dice
Treasure: If they lift the flag they find 9 gp. There is a Potion of Flying behind it.
## 3. Drain
Bare.""",
    """Room 1: Ramp
> Brine drips down the steps.
The third step is loose.
Foes: 2 Imps: AC 2, HD 3, hp 9
Treasure: 30 gp, murky potion [Poison]
Exits: 2, 4
Room 2: Tubs
Foes: 2 kobolds asleep in a tub
Treasure: If they drain the tub they find 9 gp. There is a Potion of Speed behind it.
Room 3: Sink
Room 4: Well""",
)
NEXT_WEEK = Hidden("## 90. Crypt\nFoes: wight\n## 91. Tomb", "## 90. Vault\nTreasure: 900 gp\n## 91. Cave\n## 92. Pit")


async def _load(table, key):
    return await table.referee.do("ref key", file=("key.md", key.at(table).encode()))


async def _press(table, card, label):
    """In a random script, what a button does may have been done."""
    return await table.referee.press(card, label) if label in card.buttons else None


@secret_step
async def prepare_next_weeks_rooms(table, choose):
    referee = table.referee
    refused = await referee.fill(await referee.do("ref key"), "No rooms here.")
    report = await referee.fill(await referee.press(refused, "Edit"), NEXT_WEEK.at(table))
    await referee.press(report, "Room")
    crypt = await referee.do("ref room", room="90")
    await referee.fill(await referee.press(crypt, "Note"), Hidden("Sealed", "Open\nand lit").at(table))
    await referee.fill(await referee.press(crypt, "Edit"), "Crypt", "Foes: an odd thing.\n" + "It goes on. " * 200)
    await referee.press(crypt, "Next page")
    await referee.press(crypt, "Screen")
    await referee.pick(crypt, "Go to…", "91")
    await referee.pick(await referee.press(crypt, "Key"), "Have a look at…", "90")
    await referee.fill(await referee.press(await referee.do("ref room", room="91"), "Edit"), "", "")


@secret_step
async def clear_the_key(table, choose):
    report = await _load(table, NEXT_WEEK)
    for label in ("Clear the key", "Keep it", "Clear the key", "Clear it"):
        await table.referee.press(report, label)


@step
async def play_a_ready_room(table, choose):
    await _load(table, KEY)
    stair = await table.referee.do("ref room", room="1")
    await table.referee.pick(stair, "Exits…", "2")
    for label in ("Read aloud", "Give treasure", "Start fight"):
        await _press(table, stair, label)


@step
async def linger_in_a_room(table, choose):
    await _load(table, KEY)
    stair = await table.referee.do("ref room", room="1")
    await table.referee.press(stair, "+1 turn")
    if form := await _press(table, stair, "More treasure"):
        await table.referee.fill(form, "5 sp")


@step
async def play_a_room_that_needs_a_look(table, choose):
    referee = table.referee
    vats = await referee.do("ref room", room="2")
    preview = await referee.press(vats, "Start fight")
    await referee.fill(await referee.press(preview, "Edit"), "2 kobolds")
    preview = await referee.press(vats, "Give treasure")
    await referee.press(preview, "Hide the magic")
    await referee.fill(await referee.press(preview, "Edit"), "9 gp")


TOUR = [
    clear_the_key,
    prepare_next_weeks_rooms,
    play_a_ready_room,
    by_referee("fight end"),
    linger_in_a_room,
    play_a_room_that_needs_a_look,
    in_secret("ref room"),
]
STEPS = [prepare_next_weeks_rooms, play_a_ready_room, in_secret("ref room", room=[None, "1", "90"])]
