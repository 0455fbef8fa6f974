"""What goes wrong between a bot and Discord. Each fault takes a request, and the function that would serve it."""

import asyncio
import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

FIRST_ANSWER = r"POST interactions/.*"
LATER_ANSWER = r"\w+ webhooks/.*"
OPEN_DM = r"POST users/@me/channels"
DM = r"POST channels/\d{19}/messages"
CHANNEL_POST = r"POST channels/\d{18}/messages"
CHANNEL_EDIT = r"PATCH channels/\d{18}/messages/\d+"
REGISTRATION = r"PUT applications/\d+/commands"


def reply(data, status=200, **headers):
    return web.Response(body=json.dumps(data), status=status, headers={"Content-Type": "application/json", **headers})


def error(status, code):
    return reply({"code": code, "message": "refused"}, status)


@dataclass
class Fault:
    """It strikes `times` requests whose "METHOD path" matches `route`, and whose body passes `when`."""

    route: str
    act: Callable
    times: float = 1
    when: Callable = lambda body: True
    struck: int = 0

    def strikes(self, route, body):
        if self.struck >= self.times or not re.fullmatch(self.route, route) or not self.when(body):
            return False
        self.struck += 1
        return True


async def dropped(request, serve):
    if request.transport:
        request.transport.abort()
    return web.Response()


async def dropped_after_success(request, serve):
    serve()
    return await dropped(request, serve)


async def bad_gateway_after_success(request, serve):
    serve()
    return web.Response(status=502)


def refused(status, code=0):
    async def act(request, serve):
        return error(status, code)

    return act


def rate_limited(seconds, *, everywhere=False):
    async def act(request, serve):
        # Without Via, discord.py takes a 429 for a ban by Cloudflare.
        return reply({"retry_after": seconds, "global": everywhere}, 429, Via="stand-in")

    return act


def slow(seconds):
    """As an upload on a thin line: Discord acts only when the last byte is in."""

    async def act(request, serve):
        await asyncio.sleep(seconds)
        return serve()

    return act


hanging = slow(3_600)


def held_until(event):
    async def act(request, serve):
        await event.wait()
        return serve()

    return act
