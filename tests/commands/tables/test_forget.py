from tests.commands.undoing import undo


async def forget(person, where=None):
    return await person.press(await person.do("char forget", where), "Erase my data")


async def test_nothing_of_a_player_is_left_in_any_of_the_servers_tables(party):
    ana, referee, tower = party.ana, party.referee, await party.new_channel("tower")
    await referee.do("table start", tower)
    await ana.enter("Zanzibar", where=tower)
    await ana.do("char new")
    await ana.do("char edit", name="Quillon", notes="confession")
    await ana.roll(3, 3, reason="xyzzy")
    await referee.fill(await referee.press(referee.dms[0], "Success at a cost"), "plugh")
    await referee.press(await referee.press(referee.dms[0], "Reveal"), "Post it")
    await ana.do("roll dice", dice="d6", reason="frobnitz")
    await referee.press(await referee.do("undo"), "Undo")
    for command, options in (
        ("secret listen", {}),
        ("ref initiative", {}),
        ("ref day", {}),
        ("ref xp", {"amount": 77}),
    ):
        await referee.do(command, **options)
    await party.wait(2)

    before = party.dump()
    await ana.do("char forget")
    assert party.dump() == before
    assert "with 2 characters" in (await forget(ana)).text

    on_disk = b"".join(path.read_bytes() for path in party.settings.data_dir.glob("whitebox.db*"))
    for trace in ("Mira", "Quillon", "Zanzibar", '"Ana"', "confession", "xyzzy", "plugh", "frobnitz", str(ana.id)):
        assert trace.encode() not in on_disk
        assert trace not in str(party.query("SELECT * FROM journal") + party.dump())

    await party.restart()
    assert "Pip +77" in (await party.ben.do("table log")).text
    assert "Pip d6" in (await referee.do("secret log")).text
    assert "Pip +77" in (await referee.press(await referee.do("undo"), "Undo")).text


async def test_another_server_is_left_alone(party):
    elsewhere = party.env.create_guild("Elsewhere")
    visitor, channel = elsewhere.add_member(party.ana.actor.user), elsewhere.create_text_channel("there")
    await party.env.settle()
    await visitor.click((await visitor.slash(channel, "char forget")).response, label="Erase my data")
    assert "Mira" in (await party.ana.do("sheet")).text


async def test_an_owed_dm_about_them_is_withdrawn(party):
    party.break_dms()
    await party.ana.roll(3, 3)
    await forget(party.ana)
    party.mend_discord()
    await party.wait(10)
    assert party.referee.dms == []


async def test_a_referee_keeps_the_seat_until_the_table_ends(party):
    await party.referee.do("secret listen")
    assert "still referee Friday Crypt" in (await forget(party.referee)).text
    await party.referee.press(await party.referee.do("table end"), "End the table")
    await forget(party.referee)
    assert str(party.referee.id) not in str(party.query("SELECT * FROM journal") + party.dump())
    await party.admin.do("table link", table="Friday Crypt")
    assert "Mira" in (await party.admin.do("ref screen")).text


async def test_a_sitting_referees_secret_rolls_stay_and_so_does_what_they_revealed(party):
    referee = party.referee
    await referee.do("secret dice", dice="d6", reason="xyzzy")
    await referee.press(await referee.press(await referee.do("secret listen"), "Reveal"), "Post it")
    await forget(referee)
    assert "xyzzy" in (await referee.do("secret log")).text
    await referee.do("table referee", user=party.ben.actor)
    await forget(referee)
    assert "Revealed" in (await party.ana.do("table log")).text


async def test_an_owed_dm_about_the_whole_party_loses_their_part(party):
    party.break_dms()
    await party.referee.do("secret listen")
    await forget(party.ana)
    party.mend_discord()
    await party.wait(40)
    [dm] = party.referee.dms
    assert "Pip d6" in dm.text
    assert "Mira" not in dm.text


async def test_their_roll_leaves_the_card_of_a_group_test(party):
    call = await party.referee.do("ref call", attribute="wisdom")
    for player in (party.ana, party.ben):
        await player.press(call, "Roll")
    await forget(party.ana)
    assert "Pip" in call.text
    assert "Mira" not in call.text


async def test_a_fight_and_a_hoard_outlive_the_referee_who_brought_them(party):
    await party.referee.do("ref loot", treasure="90 gp")
    await party.referee.do("fight start", foes="ogre")
    hoard, fight = party.public()[-2:]
    await party.referee.do("table referee", user=party.admin.actor)
    await forget(party.referee)
    assert str(party.referee.id) not in str(party.dump())
    await party.ben.do("hp", change="-2")
    await party.admin.press(hoard, "Split")
    assert "HP 4/6" in fight.text
    assert "Split" not in hoard.buttons


async def test_nothing_stays_owed_to_a_former_referee(party):
    party.break_dms()
    await party.ben.roll(3, 3)
    seated = await party.referee.do("table referee", user=party.admin.actor)
    await party.referee.press(seated, seated.buttons[0])
    await forget(party.referee)
    assert str(party.referee.id) not in str(party.query("SELECT * FROM outbox"))


async def test_a_split_that_they_shared_in_cannot_be_undone_for_the_others_alone(party):
    await party.referee.do("ref loot", treasure="100 gp")
    await party.referee.press(party.public()[-1], "Split")
    await party.ana.do("gear give", item="50 gp", to="Pip")
    await forget(party.ana)
    before = party.dump()
    assert "a player whose data is erased" in (await undo(party.referee, "50 gp")).text
    assert party.dump() == before


async def test_an_award_that_they_shared_in_can_still_be_undone(party):
    await party.referee.do("ref xp", amount=100)
    await forget(party.ana)
    assert "Now Pip XP 0" in (await undo(party.referee)).text
