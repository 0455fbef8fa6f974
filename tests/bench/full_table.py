"""`/roll test` and autocomplete at a table that is as full as a game can make it, beside a plain one."""

from statistics import median

from tests.bench.measures import FIRST_PLAYER, FIRST_REFEREE, all_delivered, megabytes
from tests.support.host import hosting
from tests.support.stand_in import CHANNEL

PLAIN, FULL = CHANNEL, CHANNEL + 1
SAMPLES, MOST_SLOWING, MOST_AUTOCOMPLETE_SECONDS = 500, 1.3, 0.05
HIRELINGS = 30
CONDITIONS_EACH = 10
SCORES = dict.fromkeys(("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"), 10)
SPELLS = ("Sleep", "Light", "Charm Person", "Hold Portal", "Web", "Knock", "Fireball", "Fly")
GEAR = (
    "dagger, staff, backpack, bedroll, crowbar, flint and steel, grappling hook, hammer, holy water, lantern,"
    " steel mirror, 3 oil, 7 rations, rope, small sack, large sack, 12 iron spikes, 6 torches,"
    " waterskin, blank spellbook"
)
AUTOCOMPLETES = [
    (FIRST_REFEREE, "roll test", "character", "her"),
    (FIRST_REFEREE, "fight add", "foes", "2 orcs, be"),
    (FIRST_REFEREE, "secret monster", "name", "bea"),
    (FIRST_REFEREE, "fight edit", "foe", "gob"),
    (FIRST_REFEREE, "ref condition", "on", "hero 1, h"),
    (FIRST_PLAYER, "roll attack", "target", "gob"),
    (FIRST_PLAYER, "cast", "spell", "l"),
    (FIRST_PLAYER, "cast", "target", "goblin 1, h"),
    (FIRST_PLAYER, "spell prepare", "spells", "sleep, l"),
    (FIRST_PLAYER, "gear buy", "item", "dagger, s"),
    (FIRST_PLAYER, "gear give", "item", "s"),
]


def beast(number):
    return f"Beast {chr(97 + number // 26)}{chr(97 + number % 26)}x: HD 4+1; AC 7[12]; Atk 2 claws (1d3), bite (1d6)"


async def fill(discord):
    async def do(user, command, **options):
        return await discord.do(user, command, channel=FULL, **options)

    for player in range(FIRST_PLAYER, FIRST_PLAYER + 50):
        await do(player, "char enter", name=f"Hero {player % 100}", level=5, **{"class": "wizard"}, **SCORES)
        await do(player, "gear add", item=GEAR)
        for spell in SPELLS:
            await do(player, "spell add", spell=spell)
        await do(player, "spell prepare", spells="Sleep, Sleep, Light, Light, Web, Knock, Fireball")
    for number in range(HIRELINGS):
        await do(FIRST_PLAYER + number, "char hire", name=f"Hob {number}", stats="soldier")
    for number in range(CONDITIONS_EACH):
        await do(FIRST_REFEREE, "ref condition", name=f"Ague {number}", on="Party", modifier=(-1) ** number, days=9)
        await do(FIRST_REFEREE, "secret condition", name=f"Taint {number}", on="Party")
    for first in range(0, 200, 50):
        await do(FIRST_REFEREE, "fight start", foes="\n".join(map(beast, range(first, first + 50))))
        await do(FIRST_REFEREE, "fight end")
    await do(FIRST_REFEREE, "fight start", foes="20 goblins, 20 orcs, 20 skeletons")


def require_full(host):
    [(cast,)] = host.query("SELECT count(*) FROM characters WHERE json_array_length(state, '$.sheet.gear') = 20")
    [(casters,)] = host.query("SELECT count(*) FROM characters WHERE state LIKE '%prepared\":[{%'")
    [(foes,)] = host.query("SELECT max(json_array_length(state, '$.fight.foes')) FROM tables")
    [(monsters,)] = host.query("SELECT count(*) FROM secrets, json_each(state, '$.fights.remembered')")
    assert cast == 50
    assert casters == 50
    assert foes == 60
    assert monsters == 200
    [(conditions,)] = host.query("SELECT count(*) FROM tables, json_each(state, '$.conditions.by_key')")
    assert conditions == (cast + HIRELINGS) * CONDITIONS_EACH


async def measure(findings, new_folder):
    async with hosting(new_folder()) as host:
        await host.serve()
        discord = host.discord
        for channel in (PLAIN, FULL):
            await discord.do(FIRST_REFEREE, "table start", channel=channel)
        await discord.enter(FIRST_PLAYER, "Hero", PLAIN)
        await fill(discord)
        await all_delivered(host)
        require_full(host)

        async def seconds(user, command, channel=FULL, **options):
            return (await discord.do(user, command, channel=channel, **options)).answered_after

        pairs = [
            [await seconds(FIRST_PLAYER, "roll test", channel, attribute="strength") for channel in (PLAIN, FULL)]
            for _ in range(SAMPLES)
        ]
        plain, full = map(median, zip(*pairs, strict=True))
        figures = f"{plain * 1e3:.1f} ms; {full * 1e3:.1f} ms; {full / plain:.2f}x; {megabytes(host):.0f} MB"
        findings.row("/roll test, at a plain and a full table", figures, full / plain <= MOST_SLOWING)
        times = {
            f"/{command} {option}": [await seconds(user, command, focus=option, **{option: typed}) for _ in range(20)]
            for user, command, option, typed in AUTOCOMPLETES
        }
        slowest = max(times, key=lambda name: max(times[name]))
        figures = f"{slowest}: median {median(times[slowest]) * 1e3:.1f} ms, worst {max(times[slowest]) * 1e3:.1f} ms"
        findings.row(
            "Slowest autocomplete at the full table", figures, max(times[slowest]) <= MOST_AUTOCOMPLETE_SECONDS
        )
