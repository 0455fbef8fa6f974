import asyncio
import logging
import re
import sqlite3
from contextlib import closing

import pytest

from bot.cards import describe
from bot.cards.card import ActionId
from bot.cards.rolls import attribute_tests as test_cards
from bot.cogs.controls import Router
from bot.cogs.loading import new_cogs, usages
from bot.gateway import exchange
from bot.gateway.boundary import RateLimit
from bot.host.logs import WithoutContent
from bot.model.events import Public, Secret, kinds_of
from bot.model.rolls.rulings import Ruling
from bot.play.rolls import attribute_tests
from bot.store import sqlite
from bot.store.tables import TableStates
from tests.support.server import running_server


@pytest.fixture
def slow(monkeypatch):
    """Every action takes longer than the bot is willing to keep Discord waiting."""
    get = TableStates.get

    async def slowly(self, table_id):
        await asyncio.sleep(0.05)
        return await get(self, table_id)

    monkeypatch.setattr(exchange, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(TableStates, "get", slowly)


def acknowledgement(server):
    return next(request for request in reversed(server.env.http_requests) if request.path.endswith("/callback")).json


async def test_a_slow_answer_is_deferred_with_its_own_audience(party, slow):
    roll = await party.ana.roll(3, 3)
    assert acknowledgement(party)["type"] == 5
    assert not roll.private
    assert str(roll.id) in party.referee.dms[0].text

    secret = await party.referee.roll(3, 3, command="secret test", character="Mira")
    assert acknowledgement(party) == {"type": 5, "data": {"flags": 64}}
    assert secret.private
    assert "d6" in secret.text

    entered = await party.ana.enter("Hild")
    assert entered.private
    assert not entered.followups[0].private


@pytest.mark.parametrize("failures", [0, 1])
async def test_a_public_placeholder_is_deleted_before_a_private_refusal(party, slow, failures):
    if failures:
        party.env.inject_error("DELETE", "/webhooks/*", status=503, times=failures)
    shown = len(party.public())
    await party.ben.actor.slash(party.channel, "roll door", character="Mira")
    deletion, refusal = party.env.http_requests[-2:]
    assert deletion.method == "DELETE"
    assert refusal.method == "POST"
    assert refusal.json["flags"] == 64
    assert len(party.public()) == shown


async def test_a_slow_press_updates_in_place_and_refuses_in_private(party, slow):
    call = await party.referee.do("ref call", attribute="wisdom")
    await party.ana.press(call, "Roll")
    assert acknowledgement(party)["type"] == 6
    [refusal] = (await party.ana.press(call, "Roll")).followups
    assert refusal.private
    assert call.text.endswith("Waiting for Pip")


@pytest.mark.parametrize(
    ("module", "function", "words", "rolls_saved"),
    [(attribute_tests, "enter_open", "Nothing was rolled or saved", 0), (test_cards, "verdict", "was saved", 1)],
)
async def test_a_failure_says_whether_anything_was_saved(
    party, monkeypatch, caplog, module, function, words, rolls_saved
):
    def explode(*arguments, **_):
        raise ValueError(repr(arguments))

    monkeypatch.setattr(module, function, explode)
    failed = await party.ana.roll(3, 3, reason="xyzzy")
    assert failed.private
    assert words in failed.text
    assert party.query("SELECT count(*) FROM journal WHERE kind = 'Tested'") == [(rolls_saved,)]
    assert len(party.referee.dms) == rolls_saved
    [logged, *_] = [
        WithoutContent().format(logging.makeLogRecord({**vars(record), "exc_text": None})) for record in caplog.records
    ]
    assert re.search(r"reference: (\w+)", failed.text)[1] in logged
    assert "ValueError" in logged
    assert not re.search("Mira|xyzzy|faces", logged)
    caplog.clear()


async def test_a_locked_database_shows_nothing_unsaved(party, monkeypatch, caplog):
    monkeypatch.setattr(sqlite, "LOCK_WAIT_SECONDS", 0.01)
    await party.restart()
    with closing(sqlite3.connect(party.settings.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Nothing was rolled" in await party.ana.refused("roll test", attribute="wisdom", modifier=-5)
        assert "Nothing was rolled" in await party.ana.refused("hp", change="-3")
    assert "HP 6/6" in (await party.ana.do("sheet")).text
    assert "HP 5/6" in (await party.ana.do("hp", change="-1")).text
    caplog.clear()


async def test_changes_at_the_same_moment_all_count(party):
    questions = [await party.ben.do("gold", change="1") for _ in range(20)]
    await party.at_once(*[(party.ben, question, "Gain 1") for question in questions])
    await party.restart()
    assert "has 20 gp" in (await party.ben.do("gold", change="+0")).text


@pytest.mark.parametrize("custom_id", ["from-the-future:1", "undo", "again:nothing"])
async def test_an_unknown_button_gets_an_answer(party, custom_id):
    assert "Run the command again" in (await party.ana.forge(custom_id)).text


async def test_strangers_servers_are_kept_out(data_dir):
    async with running_server(data_dir, allowed_guilds=frozenset({1})) as server:
        assert "ALLOWED_GUILDS" in await server.referee.refused("table start")


async def test_the_rate_limit_is_for_each_user(data_dir):
    async with running_server(data_dir, rate_limit=2) as server:
        for _ in range(2):
            await server.ana.do("roll dice", dice="d6")
        assert "2 commands a minute" in await server.ana.refused("roll dice", dice="d6")
        assert not (await server.ben.do("roll dice", dice="d6")).private


def test_the_rate_limits_window_slides():
    limit = RateLimit(2)
    assert [limit.seconds_to_wait(1, now) for now in (0, 30, 40, 60, 61, 90, 500)] == [0, 0, 20, 0, 29, 0, 0]


async def test_help_is_written_from_the_registered_commands(server):
    registered = server.ana.actor.available_commands(server.channel)
    assert sorted(usage.name for usage in usages()) == sorted(registered)
    overview = await server.ana.do("help")
    for name in registered:
        assert f"</{name}:" in (await server.ana.do("help", topic=name.split()[0])).markdown
        assert (await server.ana.do("help", topic=f"/{name.upper()}")).text.startswith(f"/{name}")
    assert "/roll door" in (await server.ana.do_in_dm("help", topic="roll")).text
    assert await server.ana.suggestions("help", "topic", "/gear w") == ["gear wear"]
    assert not (await server.ana.press(overview, "Share")).private
    assert "no such command" in await server.ana.refused("help", topic="dance")


def test_every_action_has_a_handler_and_every_event_its_wording():
    handled = sorted(Router(new_cogs()).controls)
    assert handled == sorted(action for subject in ActionId.__subclasses__() for action in subject)
    assert set(kinds_of(Public)) <= set(describe.describe.registry)
    assert set(kinds_of(Secret)) <= set(describe.describe_secret.registry)


def test_a_public_card_cannot_be_handed_a_secret():
    with pytest.raises(TypeError):
        describe.announcement(Ruling(succeeds=True), "key")


async def test_a_long_text_comes_back_with_its_forms_refusal(party):
    form = await party.referee.do("ref chart", name="Scroll")
    await party.admin.do("table referee", user=party.ben.actor)
    refusal = await party.referee.fill(form, "long " * 30, *"bcde")
    assert refusal.private
    assert refusal.file[1].decode() == "long " * 30 + "\nb\nc\nd\ne"
