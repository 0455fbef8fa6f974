KEY = """# The Salt Cellar

## 1. Stair
> Brine drips down the steps.
The third step is loose.
Exits: 2

## 2. Vats
> Three stone vats, crusted white.
Foes: 3 skeletons
Treasure: 300 gp, silver ring (100 gp), murky potion [Potion of healing]
Exits: 1, 2a

## 2a. Drain
Salt Crab: HD 3; AC 3[16]; Atk 2 claws (1d4); CL/XP 3/60
Under the grate lie 40 sp. It smells.
"""


async def load(table, text=KEY, name="key.md"):
    content = text if isinstance(text, bytes) else text.encode()
    return await table.referee.do("ref key", file=(name, content))


async def room(table, typed=None):
    options = {} if typed is None else {"room": typed}
    return await table.referee.do("ref room", **options)


async def undo(table):
    return await table.referee.press(await table.referee.do("undo"), "Undo")
