"""Previews of pasted text. Nothing of one reaches a player, whether it is used, edited or left."""

from tests.secrecy.script import Hidden, by_referee, in_secret, secret_step, step

# The fiction shows their name and their number.
PROSE = Hidden(
    "Here sleep 2 louts (AC 7, HD 1). One has the xyzzy key.",
    "Here plot 2 louts (AC as plate, HD 3). They are vampires.",
)
LEFT_ALONE = Hidden("Golem: HD 8; AC 2\nIts glass heart is AC 9", "3 flumphwights")
TABLE = Hidden("Who comes\n1 Orc\n2 Rat", "d3 Find\nA key\nA doll\nA plugh")


@secret_step
async def look_and_leave_it(table, choose):
    await table.referee.do("fight start", foes=LEFT_ALONE.at(table))


@secret_step
async def save_a_list_after_a_look(table, choose):
    look = await table.referee.fill(await table.referee.do("ref list", name="Well"), TABLE.at(table))
    await table.referee.press(look, "Edit")
    await table.referee.press(look, "Use it")


@secret_step
async def meet_after_a_look(table, choose):
    look = await table.referee.do("secret encounter", foes=PROSE.at(table))
    await table.referee.press(look, "Edit")
    await table.referee.press(look, "Use it")


@secret_step
async def enter_a_monster_after_a_look(table, choose):
    form = await table.referee.press(await table.referee.do("secret monster", name="Grue"), "Edit")
    await table.referee.press(await table.referee.fill(form, Hidden("AC 10, HD 2", "AC 3, HD 4-6").at(table)), "Use it")


@step
async def fight_after_a_look(table, choose):
    look = await table.referee.do("fight start", foes=PROSE.at(table))
    await table.referee.press(look, "Edit")
    await table.referee.press(look, "Use it")


@step
async def hire_after_a_look(table, choose):
    look = await table.ben.do("char hire", name="Wat", stats="AC as leather, HD 1", wage=3)
    await table.ben.press(look, "Edit")
    await table.ben.press(look, "Use it")


TOUR = [
    look_and_leave_it,
    save_a_list_after_a_look,
    meet_after_a_look,
    enter_a_monster_after_a_look,
    fight_after_a_look,
    by_referee("fight end"),
    hire_after_a_look,
]
STEPS = [look_and_leave_it, in_secret("secret encounter", foes=PROSE)]
FOR_OWNERS = {"hire", "askhire"}
