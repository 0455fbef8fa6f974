"""One whole evening at the practice table, where Ana already plays Mira and Ben plays Pip."""

from tests.support.server import practice_server


async def test_an_evening():
    async with practice_server() as table:
        for scene in SCENES:
            await scene(table)


async def three_more_join(table):
    ana, ben, dice = table.ana, table.ben, table.dice

    dice.load(2, 2, 2, 3, 3, 4, 5, 5, 4, 3, 4, 4, 5, 4, 4, 3, 3, 3)
    card = await ben.do("char new")
    assert "STR 6 -1 · INT 10 · WIS 14 +1" in card.text
    for choice in ("Fighter", "Dwarf", "Str 6 ↔ Wis 14"):
        await ben.press(card, choice)
    dice.load(5, 4, 4, 4)
    sheet = await ben.fill(await ben.press(card, "Name them"), "Brann")
    assert "HP 7/7" in sheet.text
    assert "120 gp" in sheet.followups[0].text
    for item in ("Chain mail", "Shield", "Warhammer", "Torches"):
        bought = await ben.do("gear buy", item=item)
    assert "74 gp left" in bought.text

    await ana.enter("Oswin", "cleric", wisdom=15, charisma=13, hp=5)
    await ana.do("gear add", item="Mace")
    await ana.enter("Hild", strength=15, hp=3)
    await ana.do("char hire", name="Tam", basic=True)
    await ana.do("char switch", character="mira")
    party = await ana.do("party")
    assert all(name in party.text for name in ("Mira", "Pip", "Brann", "Oswin", "Hild"))


async def doors_and_a_search(table):
    referee, ana, ben = table.referee, table.ana, table.ben

    await referee.do("ref timer", name="Torch")
    await referee.do("secret timer", name="Ghouls wake", turns=3)
    await ben.do("roll listen", character="Pip")
    table.dice.load(4, 2)
    assert "the door holds" in (await ben.do("roll door")).text
    assert "the door opens" in (await ana.do("roll door", character="Hild")).text

    screen = await referee.do("ref screen")
    await referee.press(screen, "Elf passing")
    table.secret_dice.load(3)
    await ana.do("roll search")
    assert "d6 [3] succeeds · needs 1-4" in referee.dms[-1].text
    await referee.press(screen, "+1 turn")
    await referee.press(screen, "Search")
    assert "Torch: 5 turns left" in screen.text


async def the_rope_bridge(table):
    referee, ana, ben = table.referee, table.ana, table.ben

    assert "69.4%" in (await ana.do("odds", attribute="dexterity")).text
    roll = await ana.roll(2, 4, d6=2, attribute="dexterity", reason="tie off the rope")
    assert "Mira thinks it worked." in roll.text
    knot = referee.dms[-1]
    assert "d6 [2] fails" in knot.text

    call = await referee.do("ref call", attribute="dexterity", modifier=-1, reason="cross the bridge")
    table.dice.load(6, 6, 1, 2)
    await ana.press(call, "Roll")
    await ben.press(call, "Roll")
    assert "Exceptional Success (12)" in call.text
    assert "Catastrophic Failure (2)" in call.text
    await referee.press(call, "Roll for the rest")
    assert "Waiting" not in call.text

    await referee.press(await referee.press(knot, "Reveal"), "Post it")
    assert "d6 [2] fails" in table.public()[-1].text


async def a_wrong_roll_is_corrected(table):
    referee, ana = table.referee, table.ana

    wrong = await ana.roll(4, 4, attribute="wisdom", reason="read the runes")
    assert "Uncertain Success (8)" in wrong.text
    undo = await referee.do("undo")
    await referee.pick(undo, "Attribute", "Intelligence")
    await referee.press(undo, "Correct")
    assert "Success (10)\n[4] [4] +1 Int +1 last test" in table.public()[-1].text


async def a_fight_and_a_death(table):
    referee, ana, ben, dice = table.referee, table.ana, table.ben, table.dice

    await referee.do("ref turn", count=2)
    assert "Ghouls wake runs out" in referee.dms[-1].text
    await referee.do("secret reaction", character="Oswin")
    await referee.do("ref initiative", foes="2 ghouls, ogre dex 8")

    dice.load(13, 4)
    sling = await ben.do("roll attack", weapon="Sling", character="Pip")
    assert "d20 [13] +1 Dex +2 halfling = 16" in sling.text
    await ben.press(sling, "Again")
    await ben.do("roll attack")
    await ana.do("roll save", against="paralysis", character="Oswin")
    assert "HP 5/7" in (await referee.do("hp", change="-5", giant=True, character="Brann")).text
    await referee.do("ref round")
    await referee.do("secret morale", character="Hild")

    dice.load(5)
    assert "HP 0/3 down" in (await referee.do("hp", change="-1d6", character="Hild")).text
    await ana.do("char retire", character="Hild")
    assert "Hild" not in (await ben.do("party")).text


async def treasure_a_level_and_a_new_day(table):
    referee, ana, ben = table.referee, table.ana, table.ben

    await referee.do("secret test", attribute="wisdom", character="Pip", reason="notice the false bottom")
    await ben.do("roll dice", dice="3d6x100", reason="the hoard")
    await ben.do("gold", change="+300")
    await ben.do("gear add", item="Long sword", bonus=1, magic=True)
    award = await referee.do("ref xp", amount=6000, split=True)
    assert "Oswin +1,725" in award.text

    table.dice.load(6, 4)
    assert "Cleric 2" in (await ana.do("char level", character="Oswin")).text
    assert "Torch goes out" in (await referee.do("ref day")).text

    await ana.press(await ana.do("sheet"), "More")
    await referee.do("secret log")
    log = await ben.do("table log")
    assert "Day 2 begins" in log.text
    whole = (await ben.press(log, "Markdown file")).file[1].decode()
    assert "tie off the rope" in whole
    assert "Ghouls wake" not in whole
    assert "false bottom" not in whole


SCENES = (
    three_more_join,
    doors_and_a_search,
    the_rope_bridge,
    a_wrong_roll_is_corrected,
    a_fight_and_a_death,
    treasure_a_level_and_a_new_day,
)
