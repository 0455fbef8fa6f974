"""Discord's gateway and REST API on loopback, as far as a real process of the bot needs them."""

import asyncio
import itertools
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.standin.a-token-that-only-the-tests-accept"
APPLICATION, GUILD, CHANNEL = 500_000_000_000_000_001, 500_000_000_000_000_002, 600_000_000_000_000_000
PERMISSIONS = 274877959168
DEADLINE_SECONDS, EPHEMERAL, DISCORD_EPOCH_MS = 3, 64, 1_420_070_400_000
DM_OFFSET = 2**60
COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4


def reply(data, status=200, **headers):
    return web.Response(body=json.dumps(data), status=status, headers={"Content-Type": "application/json", **headers})


def error(status, code):
    return reply({"code": code, "message": "refused"}, status)


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id % 1000}", "discriminator": "0", "avatar": None}


@dataclass
class Call:
    """One interaction, and what came back."""

    id: int
    began: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    answered_after: float | None = None
    placeholder_flags: int | None = None
    body: dict = field(default_factory=dict)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self):
        return (self.body.get("content") or "").replace("*", "")

    @property
    def private(self):
        return bool((self.body.get("flags") or 0) & EPHEMERAL)

    def answer(self, body):
        if not self.answered.is_set():
            self.body, self.answered_after = body, time.perf_counter() - self.began
            self.answered.set()


class StandIn:
    def __init__(self):
        self.commands, self.syncs, self.calls = [], 0, {}
        self.dms = defaultdict(list)
        self.guilds = [{"id": str(GUILD), "name": "Keep", "permissions": str(PERMISSIONS)}]
        self.endpoint_url = None
        self.dm_refusals = 0
        """How many of the next DMs are answered with a rate limit."""
        self.connected = asyncio.Event()
        self.port = 0
        self._nonces, self._counter, self._socket = {}, itertools.count(1), None

    async def start(self):
        """After a stop, on the same port."""
        app = web.Application(client_max_size=2**25)
        app.router.add_get("/gateway{slash:/?}", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        self.connected.clear()
        await self._runner.cleanup()

    async def close_gateway(self, code):
        self.connected.clear()
        await self._socket.close(code=code)

    async def begin(self, user_id, command, /, channel=CHANNEL, focus=None, **options):
        """Send a command, or with `focus` an autocomplete, and do not wait."""
        top, *nested = command.split()
        given = [
            {"name": name, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value, "focused": name == focus}
            for name, value in options.items()
        ]
        for name in nested:
            given = [{"name": name, "type": 1, "options": given}]
        data = {"id": "1", "name": top, "type": 1, "options": given}
        return await self._interact(AUTOCOMPLETE if focus else COMMAND, user_id, channel, data)

    async def do(self, user_id, command, /, **options):
        return await self.finished(await self.begin(user_id, command, **options))

    async def begin_press(self, user_id, custom_id, channel=CHANNEL):
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._interact(PRESS, user_id, channel, data, message=self._message(channel, {"flags": EPHEMERAL}))

    async def enter(self, user_id, name, channel=CHANNEL):
        scores = dict.fromkeys(("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"), 10)
        return await self.do(user_id, "char enter", channel=channel, name=name, **{"class": "fighter"}, **scores)

    @staticmethod
    async def finished(call, seconds=30):
        async with asyncio.timeout(seconds):
            await call.answered.wait()
        return call

    def _snowflake(self):
        return (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(self._counter) % 2**22

    async def _interact(self, kind, user_id, channel, data, **extra):
        call = Call(self._snowflake())
        self.calls[call.id] = call
        member = {"user": user(user_id), "roles": [], "flags": 0, "joined_at": None, "permissions": "0"}
        place = {"id": str(channel), "type": 0, "name": "crypt", "position": 0, "guild_id": str(GUILD)}
        payload = {"id": str(call.id), "token": str(call.id), "type": kind, "data": data, "version": 1, **extra}
        payload |= {"application_id": str(APPLICATION), "guild_id": str(GUILD), "channel": place, "member": member}
        await self._dispatch("INTERACTION_CREATE", payload | {"attachment_size_limit": 10 * 2**20})
        return call

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._counter), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation in (2, 6):
                self._socket = socket
                await (self._welcome() if operation == 2 else self._dispatch("RESUMED", {}))
                self.connected.set()
        return socket

    async def _welcome(self):
        ready = {"user": user(APPLICATION), "session_id": "session", "guilds": []}
        await self._dispatch("READY", ready | {"resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"})
        await self._dispatch("GUILD_CREATE", {"id": str(GUILD), "name": "Keep", "member_count": 2, "members": []})

    async def _rest(self, request):
        path = request.match_info["path"]
        if request.content_type.startswith("multipart"):
            body = json.loads((await request.post())["payload_json"])
        else:
            body = await request.json() if request.can_read_body else {}
        if found := re.fullmatch(r"(interactions|webhooks)/\d+/(\d+).*", path):
            call = self.calls.get(int(found[2])) or Call(0)
            return (
                self._acknowledge(call, body)
                if found[1] == "interactions"
                else self._follow_up(call, request.method, body)
            )
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401, 0)
        if found := re.fullmatch(r"channels/(\d+)/messages", path):
            return self._post(int(found[1]), body)
        return self._account(request.method, path, body)

    def _account(self, method, path, body):
        if path == "users/@me/channels":
            reader = int(body["recipient_id"])
            return reply({"id": str(reader + DM_OFFSET), "type": 1, "recipients": [user(reader)]})
        if method == "PUT":
            self.syncs += 1
            self.commands = [{**command, "id": "1", "application_id": str(APPLICATION)} for command in body]
        application = {"id": str(APPLICATION), "name": "bot", "description": "", "icon": None, "verify_key": ""}
        application |= {"bot_public": False, "bot_require_code_grant": False, "owner": user(1)}
        pages = {
            "users/@me": user(APPLICATION),
            "users/@me/guilds": self.guilds,
            "oauth2/applications/@me": application | {"interactions_endpoint_url": self.endpoint_url},
            f"applications/{APPLICATION}/commands": self.commands,
        }
        return reply(pages[path]) if path in pages else error(404, 0)

    def _acknowledge(self, call, body):
        if call.acknowledged_after is not None:
            return error(400, 40060)
        call.acknowledged_after = time.perf_counter() - call.began
        if call.acknowledged_after > DEADLINE_SECONDS:
            return error(404, 10062)
        data = body.get("data") or {}
        if body["type"] in (5, 6):
            call.placeholder_flags = data.get("flags", 0)
        else:
            call.answer(data)
        return reply(
            {"interaction": {"id": str(call.id), "type": COMMAND, "response_message_id": str(self._snowflake())}}
        )

    def _follow_up(self, call, method, body):
        flags, call.placeholder_flags = call.placeholder_flags, None
        if method == "DELETE":
            return web.Response(status=204)
        call.answer(body if flags is None else body | {"flags": flags})  # A placeholder keeps its audience.
        return reply(self._message(CHANNEL, body))

    def _post(self, channel, body):
        if channel > DM_OFFSET and self.dm_refusals:
            self.dm_refusals -= 1
            return reply({"retry_after": 0.5, "global": False}, 429, Via="stand-in")
        nonce = body["nonce"] if body.get("enforce_nonce") else object()
        if nonce not in self._nonces:
            self._nonces[nonce] = self._snowflake()
            if channel > DM_OFFSET:
                self.dms[channel - DM_OFFSET].append(body["content"].replace("*", ""))
        return reply(self._message(channel, body) | {"id": str(self._nonces[nonce])})

    def _message(self, channel, body):
        blank = {"embeds": [], "attachments": [], "mentions": [], "mention_roles": [], "edited_timestamp": None}
        blank |= {"type": 0, "pinned": False, "tts": False, "mention_everyone": False, "author": user(APPLICATION)}
        shown = {"content": body.get("content") or "", "flags": body.get("flags") or 0}
        return blank | shown | {"id": str(self._snowflake()), "channel_id": str(channel)}
