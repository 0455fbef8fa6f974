"""Run a program with discord.py pointed at the stand-in: python -m tests.support.launch PORT MODULE [ARGUMENT...]"""

import importlib
import sys

import discord
import yarl

from tests.support.loopback_only import stay_on_loopback

if __name__ == "__main__":
    port, module, *arguments = sys.argv[1:]
    sys.addaudithook(stay_on_loopback)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.exit(importlib.import_module(module).main(arguments))
