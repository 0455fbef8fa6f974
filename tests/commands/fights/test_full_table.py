"""A whole fight at the stated limits. The simulator refuses any message that Discord would."""

from tests.commands.fights.test_fights import card, start


async def test_fifty_characters_and_thirty_hirelings_fight_sixty_foes(table):
    referee = table.referee
    for number in range(49):
        await table.ben.enter(f"Fighter of the long name no {number}", hp=400)
    await table.ana.enter("Mira", "wizard", level=5, hp=400)
    for number in range(30):
        await table.ana.do("char hire", name=f"Soldier of the long name no {number}", stats="soldier")
    view = await start(table, "20 hobgoblins, 20 skeletons, 20 kobolds")
    for number in range(10):
        await referee.do("ref condition", name=f"A long and lingering curse {number}", on="Party, foes", modifier=-1)
    assert not card(table).stored.embeds
    assert "Kobolds 20 of 20" in card(table).text

    await referee.pick(view, "Out of reach…", "Soldier")
    await referee.press(view, "Back")
    await referee.press(card(table), "Foes attack")
    assert "The foes attack" in table.public()[-1].text
    assert not table.public()[-1].files

    await table.ana.do("spell add", spell="Fireball")
    await table.ana.do("spell prepare", spells="Fireball")
    menu = await table.ana.press(card(table), "Cast")
    await table.ana.pick(menu, "Cast…", "pick targets")
    await table.ana.pick(menu, "Cast…", "Kobolds", "Skeletons")
    assert "casts Fireball at Skeletons 1-20 and Kobolds 1-20" in table.public()[-1].text

    table.secret_dice.load(1, 2)
    await referee.press(await referee.do("secret morale", character="Mira"), "Apply")
    assert "flee" in table.public()[-1].text
    for command, options in (
        ("fight show", {"foe": "hobgoblins"}),
        ("fight save", {}),
        ("party", {}),
        ("fight end", {}),
    ):
        assert (await referee.do(command, **options)).private
