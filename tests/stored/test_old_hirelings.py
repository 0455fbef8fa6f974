"""Hirelings from before they had a wage, or hit points unless they fought."""

import json
from pathlib import Path

import pytest

from tests.stored.loading import stored_server

HERE = Path(__file__).parent
DATABASES = [HERE / "database-0001.sql", HERE / "database-0002.sql"]


def key_of(table, kind, hireling):
    [(key,)] = table.query(f"SELECT key FROM journal WHERE kind = '{kind}' AND event LIKE '%\"{hireling}\"%'")
    return key


@pytest.mark.parametrize("path", DATABASES, ids=lambda path: path.name)
async def test_an_old_hireling_is_a_member_with_no_wage(path, tmp_path, empty_database):
    async with stored_server(path, tmp_path, empty_database) as table:
        sheet = (await table.ana.do("sheet", character="Ash")).text
        assert "HP 3/3" in sheet
        assert "No wage" in sheet
        assert "HP 2/3" in (await table.ana.do("hp", change="-1", character="Ash")).text
        assert "Wage 4 gp a week · 4 gp due" in (await table.ana.do("char hire", name="Ash", wage=4)).text


@pytest.mark.parametrize("path", DATABASES, ids=lambda path: path.name)
async def test_an_old_dismissal_can_be_undone(path, tmp_path, empty_database):
    async with stored_server(path, tmp_path, empty_database) as table:
        await table.referee.forge(f"undo:{key_of(table, 'Dismissed', 'Bo')}:0")
        assert "HP 3/3" in (await table.ana.do("sheet", character="Bo")).text


async def test_the_numbers_that_an_old_hireling_was_given_can_be_undone(tmp_path, empty_database):
    """Ash's hiring is rewritten as the release would have saved numbers given to someone hired earlier."""
    ash = ["table", "characters", "2e8fea0f3633a55a", "sheet", "hirelings", "a453c282a7c1"]
    stats = {"name": "Ash", "ac": 7}
    changes = [
        ["=", [*ash, "stats"], None, stats, 0],
        ["+", [*ash, "hp"], 5, None, 0],
        ["=", [*ash, "max_hp"], 0, 5, 0],
    ]
    fighter = json.dumps({"stats": stats, "hp": 5, "max_hp": 5})[1:-1]
    statements = (
        f"UPDATE journal SET effects = '{json.dumps({'changes': changes, 'reign': 3})}' WHERE key = '2cf2ff45b45cd1ec'",
        f"""UPDATE characters SET state = replace(state, '"stats":null,"hp":0,"max_hp":0', '{fighter}')""",
    )
    async with stored_server(DATABASES[1], tmp_path, empty_database, *statements) as table:
        assert "HP 5/5 · AC 7" in (await table.ana.do("sheet", character="Ash")).text
        await table.referee.forge("undo:2cf2ff45b45cd1ec:0")
        assert "HP 3/3 · AC 9" in (await table.ana.do("sheet", character="Ash")).text


async def test_an_old_hirelings_wounds_read_as_anyones(tmp_path, empty_database):
    undoing = """UPDATE journal SET kind = 'Undone', event = '{"type":"Undone","event":' || event || '}'
        WHERE key = 'fcf33229006f8158'"""
    move_here = """UPDATE journal SET table_id = '2da21d56d673e357', id = id + 1000, effects = '{}'
        WHERE event LIKE '%HirelingHpChanged%'"""
    async with stored_server(DATABASES[1], tmp_path, empty_database, undoing, move_here) as table:
        log = (await table.ana.do("table log")).text
        assert "Hob takes 1 damage · HP 4/5" in log
        assert "Hob is set to 0" in log
