import json
from pathlib import Path

import pytest

from bot.model.events import Event, Housekeeping, Public, Secret, kinds_of
from bot.play.files.campaign_format import CAMPAIGN_FILE
from bot.play.files.character_format import CHARACTER_FILE
from bot.store import revisions, sqlite
from tests.stored.interface import interface
from tests.stored.loading import stored_server

HERE = Path(__file__).parent


def each(pattern):
    return pytest.mark.parametrize("path", sorted(HERE.glob(pattern)), ids=lambda path: path.name)


def holds(new, old):
    """Whether everything in `old` is still in `new`."""
    if isinstance(old, dict):
        return all(key == "version" or (key in new and holds(new[key], value)) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def contents(path):
    """A stored file, in which a hireling who had no hit points has the 3 that one who does not fight is given."""

    def with_hit_points(record):
        return record | {"hp": 3, "max_hp": 3} if "special" in record and record.get("max_hp") == 0 else record

    return json.loads(path.read_bytes(), object_hook=with_hit_points)


async def read_to_the_end(person, command):
    log, pages = await person.do(command), []
    while "Older" in log.buttons:
        pages.append(log.text)
        await person.press(log, "Older")
    return "\n".join([*pages, log.text])


def test_todays_formats_are_among_the_stored():
    names = (
        f"database-{revisions.known()[-1]}.sql",
        f"character-{CHARACTER_FILE.version}.json",
        f"campaign-{CAMPAIGN_FILE.version}.json",
    )
    assert all((HERE / name).exists() for name in names), "run python -m tests.stored"
    stored = "".join(path.read_text() for path in HERE.glob("database-*.sql"))
    kinds = set(kinds_of(Event)) - {Public, Secret, Housekeeping}
    assert [kind.__name__ for kind in kinds if f"'{kind.__name__}'" not in stored] == []


@each("database-*.sql")
async def test_a_stored_database_opens_whole(path, tmp_path, empty_database):
    async with stored_server(path, tmp_path, empty_database) as table:
        await table.wait(10)
        assert "still owed\nd6 [2] fails" in table.referee.dms[-1].text
        assert "HP 6/6 · AC 3 [16] · Move 12 · Save 12" in (await table.ana.do("sheet")).text
        assert "+1 last test" in (await table.ana.roll(4, 5)).text
        assert "tie off the rope" in await read_to_the_end(table.ben, "table log")
        secrets = await read_to_the_end(table.referee, "secret log")
        assert all(words in secrets for words in ("the torch gutters", "Ghouls wake", "a cost"))
        assert "takes 2 damage" in (await table.ben.press(await table.ben.do("undo"), "Undo")).text
        assert holds(
            json.loads((await table.ana.do("char export")).file[1]),
            json.loads((HERE / "character-1.json").read_bytes()),
        )
    assert sqlite.is_sound(tmp_path / "whitebox.db")


@each("character-*.json")
async def test_a_stored_character_file_opens_whole(path, table):
    await table.ana.do("char import", file=(path.name, path.read_bytes()))
    assert holds(json.loads((await table.ana.do("char export")).file[1]), contents(path))


@each("campaign-*.json")
async def test_a_stored_campaign_file_opens_whole(path, table):
    await table.referee.do("table import", file=(path.name, path.read_bytes()))
    assert holds(json.loads((await table.referee.do("table export")).file[1]), contents(path))


@each("interface-*.txt")
def test_what_a_release_offered_is_still_offered(path):
    assert set(path.read_text().splitlines()) - interface() == set()
