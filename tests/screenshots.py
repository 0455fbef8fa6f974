"""Pictures of the practice table.

    python -m tests.screenshots                   retakes those in docs/images
    python -m tests.screenshots FILE STEP...      takes one, of the last seat's channel and the DMs at phone width

A step is "Ana: /roll test dex", "Ana: press Again", "Referee: pick Who is away? > Pip", "Referee: fill Some words",
"Ben: look", "dice: 13 4" or "secret dice: 2".
"""

import asyncio
import sys
from pathlib import Path

from PIL import Image

from tests.support.browser import DESKTOP, at_the_table, chromium

IMAGES = Path(__file__).parents[1] / "docs" / "images"
NARROW = {"viewport": {"width": 760, "height": 600}}
# Each pane as wide as a phone and as long as its messages, with nothing else.
CARDS_ALONE = """
    header, footer, #welcome, section h2, #dms:not(:has(article)) { display: none !important }
    body { display: block; height: auto; padding: 0 }
    main { display: flex; width: fit-content }
    section { width: 360px; border-radius: 0 }
"""
# The steps, and how many of the channel's last messages to show.
GUIDES = {
    "player": (["Ben: /sheet", "dice: 13 4", "Ben: /roll attack sling"], 2),
    "fight": (
        [
            "Referee: /fight start 4 goblins, ogre",
            "dice: 16 5",
            "Dee: pick Attack… > Goblin 2",
        ],
        2,
    ),
    "room": (["Referee: /ref room 2"], 1),
    "screen": (
        [
            "Referee: /ref timer Torch",
            "Referee: /secret timer Ghouls wake turns: 3",
            "Referee: /ref turn",
            "Referee: /ref screen",
            "Referee: press Listen",
        ],
        1,
    ),
}


async def play(visitor, steps):
    for step in steps:
        who, _, what = step.partition(": ")
        verb, _, words = what.partition(" ")
        if who.endswith("dice"):
            (visitor.dice if who == "dice" else visitor.secret_dice).load(*map(int, what.split()))
        elif verb == "fill":
            await visitor.dialog.get_by_role("textbox").first.fill(words)
            await visitor.press("Submit", visitor.dialog)
        else:
            await visitor.sit(who)
            if verb == "press":
                await visitor.press(words, visitor.page.locator("main"))
            elif verb == "pick":
                await visitor.choose(*words.split(" > "))
            elif verb != "look":
                await visitor.send(what)
        assert await visitor.hint.is_hidden(), f"{step}: {await visitor.hint.inner_text()}"


async def cards(browser, path, steps, last=None, scale=1):
    async with at_the_table(browser, {**NARROW, "device_scale_factor": scale, "bypass_csp": True}) as visitor:
        visitor.page.set_default_timeout(10_000)
        await play(visitor, steps)
        await visitor.page.add_style_tag(content=CARDS_ALONE)
        if last:
            await visitor.page.add_style_tag(content=f"#dms, article:nth-last-child(n+{last + 1}) {{ display: none }}")
        await visitor.page.mouse.move(0, 0)
        await visitor.page.locator("main").screenshot(path=path)


async def first_roll(browser, path):
    device = {**DESKTOP, "viewport": {"width": 960, "height": 690}, "device_scale_factor": 1.5}
    async with at_the_table(browser, device) as visitor:
        visitor.secret_dice.load(2)
        await visitor.tap(visitor.page.locator("#first-roll"))
        await visitor.page.mouse.move(0, 0)
        await visitor.page.screenshot(path=path)


async def main(path=None, *steps):
    async with chromium() as browser:
        if path:
            await cards(browser, path, steps)
            return
        await first_roll(browser, IMAGES / "secret-die.png")
        for name, (script, last) in GUIDES.items():
            await cards(browser, IMAGES / f"{name}.png", script, last, scale=1.5)
    for picture in IMAGES.glob("*.png"):
        Image.open(picture).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(picture, optimize=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
