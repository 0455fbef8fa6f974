"""A round of 60 foes beside a plain roll."""

from statistics import median

from tests.bench.measures import FIRST_REFEREE, all_delivered, roll, seat_everyone, seats
from tests.support.host import hosting

PLAYERS, ROUNDS = 8, 40


async def measure(findings, new_folder):
    async with hosting(new_folder()) as bot:
        await bot.serve()
        await seat_everyone(bot, 1, PLAYERS)
        for player, _ in seats(1, PLAYERS):
            await bot.discord.do(player, "char edit", max_hp=999)
        await bot.discord.do(FIRST_REFEREE, "fight start", foes="20 hobgoblins, 20 skeletons, 20 kobolds")

        async def answered(begun):
            await all_delivered(bot)
            return (await bot.discord.finished(await begun)).answered_after

        actions = {
            "plain": lambda: roll(bot, seats(1, PLAYERS)[0]),
            "A volley of 60 foes": lambda: bot.discord.begin(FIRST_REFEREE, "fight attack"),
            "The next round, with 60 foes": lambda: bot.discord.begin(FIRST_REFEREE, "fight round"),
        }
        rounds = [[await answered(begin()) for begin in actions.values()] for _ in range(ROUNDS)]
        plain, *others = map(median, zip(*rounds, strict=True))
        for label, seconds in zip(list(actions)[1:], others, strict=True):
            figures = f"{seconds * 1e3:.1f} ms; a plain roll {plain * 1e3:.1f} ms; {seconds / plain:.1f}x"
            findings.row(label, figures, seconds <= 10 * plain)
