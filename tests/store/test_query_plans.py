"""No command reads the whole journal: a million rows must cost what a thousand do."""

import sqlite3
from contextlib import closing

from sqlalchemy import Engine, event


async def test_every_statement_on_the_journal_goes_by_an_index(party):
    sent = {}

    def note(connection, cursor, statement, parameters, context, many):
        if "journal" in statement:
            sent[statement] = parameters[0] if many else parameters

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await party.ana.roll(3, 3, d6=2)
        await party.wait(2)
        for command in ("table log", "secret log", "recap", "ref screen"):
            await party.referee.do(command)
        await party.referee.press(await party.referee.do("undo"), "Undo")
        await party.ana.press(await party.ana.do("char forget"), "Erase my data")
        await party.referee.do("secret dice", dice="d6")
        question = await party.referee.do("table referee", user=party.ben.actor)
        await party.referee.press(question, "Hand over my secrets")
    finally:
        event.remove(Engine, "before_cursor_execute", note)

    assert {statement.split()[0] for statement in sent} == {"SELECT", "INSERT", "UPDATE", "DELETE"}
    with closing(sqlite3.connect(party.settings.database)) as database:
        for statement, parameters in sent.items():
            plan = [step for *_, step in database.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)]
            assert not [step for step in plan if step.startswith("SCAN journal") or "TEMP B-TREE" in step], statement
