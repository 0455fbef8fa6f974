from bot.host.practice.party import PARTY
from tests.adventure.playing import SALT_CELLAR, play


async def test_the_practice_tables_dungeon_is_played_from_its_key_to_town():
    counts = await play(SALT_CELLAR, PARTY)
    assert counts["The dungeon"]["referee's", "commands"] == 2  # The first room, and the trap.
    assert counts["Town"]["referee's", "commands"] == 1
    assert counts["Town"]["referee's", "taps"] == 1
