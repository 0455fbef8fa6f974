"""What the upgrade works out about the entries of an earlier release."""

from pathlib import Path

import pytest

from tests.stored.loading import stored_server

STORED = Path(__file__).with_name("database-0002.sql")
ERASE_A_SHARE = "UPDATE journal SET effects = json_remove(effects, '$.changes[0]') WHERE kind = 'HoardSplit'"


@pytest.mark.parametrize(("statements", "barred"), [((), None), ((ERASE_A_SHARE,), "erasure")])
async def test_a_split_is_barred_from_undo_if_a_share_was_erased(tmp_path, empty_database, statements, barred):
    async with stored_server(STORED, tmp_path, empty_database, *statements) as server:
        marks = server.query("SELECT json_extract(effects, '$.barred') FROM journal WHERE kind = 'HoardSplit'")
    assert set(marks) == {(barred,)}


async def test_an_entry_in_one_of_the_tables_channels_has_that_as_its_home(tmp_path, empty_database):
    async with stored_server(STORED, tmp_path, empty_database) as server:
        homes = server.query(f"SELECT DISTINCT home FROM journal WHERE channel = {server.channel.id}")
    assert homes == [(server.channel.id,)]
