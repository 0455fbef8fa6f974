async def test_help_opens_with_all_that_a_test_needs_and_has_the_rest_in_small_print(server):
    card = await server.ana.do("help")
    large = [line for line in card.markdown.splitlines() if not line.startswith("-# ")]
    assert len(large) <= 5
    for command in ("/table start", "/char new", "/roll test"):
        assert f"<{command}:" in " ".join(large)


async def test_the_menu_turns_to_any_command_or_group_in_place(server):
    card = await server.ana.do_in_dm("help")
    offered = {option["value"] for option in card.menu("More about…")["options"]}
    assert offered == {command.name for command in server.env.bot.tree.get_commands()}
    await server.ana.pick(card, "More about…", "/gear")
    assert "/gear buy" in card.text
    await server.ana.pick(card, "More about…", "/hp")
    assert card.text.startswith("/hp change")
