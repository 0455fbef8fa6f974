import re
import signal

from playwright.async_api import expect

from tests.support.browser import needs_chromium, phone
from tests.support.host import until
from tests.support.server import RESULT, practice_server


async def send(page, command, choice=None):
    await page.fill("#channel-composer-input", command)
    await page.locator("#channel-composer").get_by_role("option").first.click()
    if choice:
        await page.get_by_role("option", name=choice).click()
    await page.click("#send-message")


@needs_chromium
async def test_with_no_token_a_browser_rolls_at_the_practice_table(host):
    del host.environment["DISCORD_TOKEN"]
    await host.launch()
    await until(lambda: "practice table is at" in host.log)
    assert "DISCORD_TOKEN" in host.log
    async with phone(re.search(r"http://127\.0\.0\.1\S+", host.log)[0]) as page:
        timeline = page.locator("#channel-message-list")
        await send(page, "/roll test", "Dexterity")
        await expect(timeline).to_contain_text(RESULT, timeout=30_000)
        await expect(timeline).to_contain_text("Mira · Dexterity")
        await send(page, "/roll listen")
        await expect(timeline).to_contain_text("Mira listens", timeout=30_000)
        await expect(timeline).not_to_contain_text("Direct message")
        await page.select_option("#viewer-picker", label="Referee")
        await expect(timeline).to_contain_text("listen check for Mira", timeout=30_000)
    assert await host.stop(signal.SIGTERM) == 0
    assert "Traceback" not in host.log
    assert not host.database.parent.exists()


async def test_mirrored_dms_and_their_answers_are_for_the_referee_alone():
    async with practice_server() as table:
        await table.ana.roll(3, 3, d6=1)
        mirrored = table.messages(table.channel.id)[-1]
        assert mirrored.text.startswith("✉ Direct message")
        await table.referee.press(mirrored, "Overrule")
        await table.referee.fill(await table.referee.press(mirrored, "Success at a cost"), "xyzzy")
        preview = await table.referee.press(mirrored, "Reveal")
        for player in (table.ana, table.ben):
            assert not any(re.search(r"d6 \[|xyzzy", message.text) for message in table.seen_by(player))
        await table.referee.press(preview, "Post it")
        assert "xyzzy" in table.public()[-1].text
