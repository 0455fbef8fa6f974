"""Take the pictures in docs/images at the practice table: python -m tests.screenshots"""

import asyncio
from pathlib import Path

from tests.support.browser import phone
from tests.support.server import practice_server

IMAGES = Path(__file__).parents[1] / "docs" / "images"


async def secret_die(table):
    await table.ana.roll(2, 4, d6=2, attribute="dexterity", reason="tie off the rope")
    return table.referee


async def player(table):
    await table.ben.do("sheet")
    table.dice.load(13, 4)
    await table.ben.do("roll attack", weapon="Sling")
    return table.ben


async def screen(table):
    await table.referee.do("ref timer", name="Torch")
    await table.referee.do("secret timer", name="Ghouls wake", turns=3)
    await table.referee.do("ref turn")
    panel = await table.referee.do("ref screen")
    await table.referee.press(panel, "Listen")
    messages = table.env.backend.messages[table.channel.id]
    table.env.backend.messages[table.channel.id] = {panel.id: messages[panel.id]}
    return table.referee


async def main():
    IMAGES.mkdir(exist_ok=True)
    for scene in (secret_die, player, screen):
        async with practice_server() as table:
            table.env.backend.messages[table.channel.id].clear()
            viewer = await scene(table)
            preview = table.env.preview(table.channel, viewers=[viewer.actor], layout="channel")
            async with preview, phone(preview.url, height=1000) as page:
                path = IMAGES / f"{scene.__name__.replace('_', '-')}.png"
                await page.locator("#channel-message-list").screenshot(path=path)


asyncio.run(main())
