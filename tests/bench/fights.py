"""A round of 60 foes beside a plain roll, and the text that the stat-line reader finds hardest."""

import time
from contextlib import suppress
from itertools import product
from statistics import median

from rules import RuleError
from rules.fights.monsters import Monster
from rules.reading.foes.groups import read_foes
from rules.reading.result import LONGEST_TEXT
from tests.bench.measures import FIRST_REFEREE, all_delivered, roll, seat_everyone, seats
from tests.support.host import hosting

PLAYERS, ROUNDS = 8, 40
OPENINGS = ("", "Orc\n", "X: AC 5\n", "X: AC 5, HD 1, ", "X: HD 1; Atk ", "X: HD 1; Special: ", "X: AC 5; hp ")
REPEATED = (
    *"([1a*_x;▶\u0301",
    *("1 ", "1,", "1d", "1-", "a ", "A\n", "orc,", "orc\n", "AC ", "D ", "D 1,", "1 hp,", "(1)", "(hp ", "dex 1 "),
    *(
        "and ",
        "a or ",
        "1d6/",
        "ML 7;q;",
        "A: AC 1\n",
        "A b c d e f g h\n",
        "Imp: AC 7; HD 1; Atk 2 claws (1d3), bite (1d6); ML 7; XP 15\n",
    ),
)


def slowest_reading():
    remembered = [Monster(f"Beast of burden {number}") for number in range(200)]

    def seconds(text):
        began = time.process_time()
        with suppress(RuleError):
            read_foes(text, remembered)
        return time.process_time() - began

    texts = ((opening + piece * LONGEST_TEXT)[:LONGEST_TEXT] for opening, piece in product(OPENINGS, REPEATED))
    return max(min(seconds(text), seconds(text)) for text in texts)


async def measure(findings, new_folder):
    slowest = slowest_reading()
    findings.row("Slowest 4,000 characters of foes", f"{slowest * 1e3:.0f} ms", slowest < 0.05)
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
