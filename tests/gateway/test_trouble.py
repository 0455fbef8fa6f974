"""What each of Discord's refusals is taken to mean, and the requests that nobody waits for."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.gateway import trouble
from bot.gateway.errands import Errands

READINGS = (trouble.may_pass, trouble.shuts_us_out, trouble.refuses_the_content)


@pytest.mark.parametrize(
    ("status", "code", "meaning"),
    [
        (500, 0, trouble.may_pass),
        (503, 0, trouble.may_pass),
        (403, 50013, trouble.shuts_us_out),
        (404, 10003, trouble.shuts_us_out),
        (400, 50083, trouble.shuts_us_out),
        (400, 50008, trouble.shuts_us_out),
        (400, 50035, trouble.refuses_the_content),
        (413, 40005, trouble.refuses_the_content),
        (400, 40003, None),
        (400, 50007, None),
        (429, 0, None),
    ],
)
def test_a_refusal_has_at_most_one_meaning(status, code, meaning):
    error = discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})
    assert [reading for reading in READINGS if reading(error)] == ([meaning] if meaning else [])


def test_a_dropped_connection_may_pass_and_a_shut_channel_will_not():
    assert trouble.may_pass(ConnectionResetError())
    assert not trouble.refuses_the_content(ConnectionResetError())
    assert not trouble.may_pass(trouble.CardShutOutError())


async def test_stopping_waits_for_errands_and_for_those_that_they_start():
    errands = Errands()
    done = []

    async def errand(more):
        await asyncio.sleep(0)
        done.append(more)
        if more:
            errands.start(errand(more - 1))

    errands.start(errand(5))
    async with asyncio.timeout(30):
        await errands.finish(patience=600)
    assert done == [5, 4, 3, 2, 1, 0]


async def test_stopping_cancels_an_errand_that_outlasts_its_patience():
    errands = Errands()
    hanging = errands.start(asyncio.Event().wait())
    async with asyncio.timeout(30):
        await errands.finish(patience=0.01)
        await asyncio.wait([hanging])
    assert hanging.cancelled()
