"""A page is asked for by the key of its first entry. A key from another log is treated like one that does not exist."""

import pytest


@pytest.fixture
async def keys(party):
    """Rae kept a secret here. Ben referees now and keeps one too, and has a second table."""

    def newest():
        return party.query("SELECT key FROM journal ORDER BY id DESC")[0][0]

    found = {}
    tower = await party.new_channel("tower")
    await party.ben.do("table start", tower)
    found["public, at another table"] = newest()
    await party.ben.do("secret dice", tower, dice="d6")
    found["Ben's, at another table"] = newest()
    await party.referee.do("secret dice", dice="d6")
    found["Rae's"] = newest()
    await party.referee.do("table referee", user=party.ben.actor)
    await party.ben.do("secret dice", dice="d6", reason="his own")
    found["Ben's"] = newest()
    await party.ana.do("roll dice", dice="d6", reason="in the open")
    found["public"] = newest()
    return found


async def test_the_table_log_opens_only_at_its_own_entries(party, keys):
    assert "in the open" in (await party.ana.forge(f"log:{keys.pop('public')}")).text
    unknown = (await party.ana.forge("log:0123456789abcdef")).text
    assert "not something you can use" in unknown
    for whose, key in keys.items():
        assert (await party.ana.forge(f"log:{key}")).text == unknown, whose


async def test_a_secret_log_opens_only_at_its_keepers_entries(party, keys):
    own = keys.pop("Ben's")
    assert "his own" in (await party.ben.forge(f"secrets:{own}")).text
    unknown = (await party.ben.forge("secrets:0123456789abcdef")).text
    assert "not something you can use" in unknown
    for whose, key in keys.items():
        assert (await party.ben.forge(f"secrets:{key}")).text == unknown, whose
