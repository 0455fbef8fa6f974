"""What a script is made of. A step draws its choices from its own seed and from public facts, never from a secret."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from rules import Attribute

NAMES = ("Mira", "Pip", "Hild")
ATTRIBUTES = [attribute.value for attribute in Attribute]
ITEMS = ("Leather", "Sling", "Shield", "Torches")
# The first two entries start the table and set the mode under test.
STANDING = "SELECT key FROM journal WHERE id > 2 AND NOT undone AND keeper IS {} ORDER BY id DESC LIMIT 6"


@dataclass(frozen=True)
class Step:
    """`secret` steps are the ones that the players must not be able to tell were taken."""

    name: str
    run: Callable
    secret: bool = False

    def _repr_pretty_(self, printer, cycle):
        printer.text(self.name)


def player(table, choose):
    return choose.choice([table.ana, table.ben])


def drawn(options, choose):
    """A list is a choice, and None leaves the option out."""
    picked = {name: choose.choice(value) if isinstance(value, list) else value for name, value in options.items()}
    return {name: value for name, value in picked.items() if value is not None}


def by_player(command, /, **options):
    return Step(command, lambda table, choose: player(table, choose).do(command, **drawn(options, choose)))


def by_referee(command, /, *, secret=False, **options):
    return Step(command, lambda table, choose: table.referee.do(command, **drawn(options, choose)), secret)


def in_secret(command, /, **options):
    return by_referee(command, secret=True, **options)


async def use_a_control(person, message, choose, skip=()):
    controls = [control for control in message.controls if control.get("label") not in skip]
    if not controls:
        return
    control = choose.choice(controls)
    if "options" in control:
        answer = await person.select(message, control["custom_id"], [choose.choice(control["options"])["value"]])
    else:
        answer = await person.press(message, control["label"])
    if answer.form:
        await person.fill(answer, *(choose.choice(NAMES) for _ in answer.form["components"]))


async def a_player_presses(table, choose):
    person = player(table, choose)
    for _ in range(3):
        if recent := [message for message in table.seen_by(person) if message.controls][-2:]:
            await use_a_control(person, choose.choice(recent), choose)


async def a_player_tries_a_secrets_buttons(table, choose):
    """With the id of a real secret where there is one, since "not yours" has to read the same as "no such roll"."""
    person, [(key,), *_] = player(table, choose), [*table.query(STANDING.format("NOT NULL")), ("0" * 16,)]
    for custom_id in (f"preview:{key}", f"overrule:{key}:fails", f"undo:{key}:0", f"log:{key}", f"again:{key}"):
        await person.forge(custom_id)
        carrier = next(message for message in reversed(table.seen_by(person)) if "Forged" in message.buttons)
        carrier.stored.components = []


def fix_the_2d6(table, choose):
    """Under the default setting a secret test's 2d6 may show, so two runs share them. Its d6 still differs."""
    if table.shares_2d6:
        table.secret_dice.load(choose.randint(1, 6), choose.randint(1, 6))


async def secret_test(table, choose):
    options = drawn({"attribute": ATTRIBUTES, "character": [*NAMES[:2]], "modifier": [-5, 0, 5]}, choose)
    fix_the_2d6(table, choose)
    await table.referee.do("secret test", **options)


async def secret_from_the_screen(table, choose):
    screen, label = await table.referee.do("ref screen"), choose.choice(["Listen", "Search", "Elf passing", "Test"])
    await table.referee.press(screen, label)
    if "Str" in screen.buttons:
        fix_the_2d6(table, choose)
        await table.referee.press(screen, "Str")


async def time_from_the_screen(table, choose):
    screen = await table.referee.do("ref screen")
    await use_a_control(table.referee, screen, choose, skip=("Listen", "Search", "Elf passing", "Test", "Undo"))


async def rule_on_a_secret(table, choose):
    if table.referee.dms:
        await use_a_control(table.referee, choose.choice(table.referee.dms[-3:]), choose)


async def confirm(table, answer):
    for label in ("Undo them all", "Undo those too"):
        if answer.id and label in answer.buttons:
            await table.referee.press(answer, label)


def undoing(keeper, request):
    async def run(table, choose):
        if keys := table.query(STANDING.format(keeper)):
            custom_id = request.format(choose.choice(keys)[0], choose.choice(ATTRIBUTES), choose.choice([-5, 0, 5]))
            await confirm(table, await table.referee.forge(custom_id))

    return run


async def call_and_answer(table, choose):
    call = await table.referee.do("ref call", attribute=choose.choice(ATTRIBUTES))
    await player(table, choose).press(call, "Roll")
    if "Roll for the rest" in call.buttons:
        await table.referee.press(call, "Roll for the rest")


async def write_a_chart(table, choose):
    await table.referee.fill(await table.referee.do("ref chart", name="Scroll"), *"abcde")


async def export_and_import(table, choose):
    person = player(table, choose)
    if files := (await person.do("char export")).files:
        await person.do("char import", file=next(iter(files.items())), name=choose.choice(NAMES))


async def an_admin_takes_the_seat_and_looks_around(table, choose):
    await table.admin.do("table referee", user=table.admin.actor)
    for command in ("secret log", "ref screen", "undo", "table export"):
        await table.admin.do(command)
    await table.admin.do("table referee", user=table.referee.actor)


async def end_and_come_back(table, choose):
    await table.referee.press(await table.referee.do("table end"), "End the table")
    await table.referee.do("table link", table="Friday Crypt")


async def closed_dms(table, choose):
    table.break_dms() if choose.random() < 0.5 else table.mend_discord()


EMPTY_CAMPAIGN = ("a.json", json.dumps({"format": "whitebox-bot campaign", "version": 1, "name": "x"}).encode())
ANYONE = [None, *NAMES]

STEPS = [
    by_player("roll test", attribute=ATTRIBUTES, modifier=[0, 0, 0, -5, 5], chart=[None, None, None, "Scroll"]),
    by_player("roll dice", dice=["2d6+STR", "d%"]),
    by_player("roll attack", weapon=[None, "Sling"]),
    by_player("roll save", against=["mental", None]),
    *map(by_player, ("roll door", "roll listen", "roll search", "party", "help", "undo", "table log", "table start")),
    *map(by_player, ("char new", "char level", "char class", "char switch", "char forget", "secret log")),
    by_player("sheet", character=ANYONE),
    by_player("odds", attribute=ATTRIBUTES, character=ANYONE),
    by_player("hp", change=["-1d6", "+2", "3"]),
    by_player("gold", change=["+3d6x10", "-5"]),
    *(by_player(f"gear {verb}", item=[*ITEMS]) for verb in ("buy", "add", "drop", "wear")),
    by_player("char edit", notes=["one", "two"], max_hp=[None, 9]),
    by_player("char hire", name="Tam"),
    by_player("char dismiss", name="Tam"),
    by_player("char retire", character=[*NAMES], back=[True, False]),
    Step("char enter", lambda table, choose: player(table, choose).enter(choose.choice(NAMES), hp=None)),
    Step("char export, char import", export_and_import),
    *map(by_referee, ("ref day", "ref round", "table unlink")),
    by_referee("ref turn", count=[1, 7]),
    by_referee("ref timer", name="torch", turns=[None, 1, 0]),
    by_referee("ref initiative", foes="2 rats"),
    by_referee("ref xp", amount=3000, split=[True, False]),
    by_referee(
        "table settings", wandering_checks=["on", "off"], listen_wisdom=["on", None], uncertain=["d6", "d6", "cost"]
    ),
    by_referee("table import", file=EMPTY_CAMPAIGN),
    Step("ref call", call_and_answer),
    Step("ref chart", write_a_chart),
    Step("ref screen", time_from_the_screen),
    Step("table referee, table export", an_admin_takes_the_seat_and_looks_around),
    Step("table end, table link", end_and_come_back),
    Step("a player presses", a_player_presses),
    Step("a player tries a secret's buttons", a_player_tries_a_secrets_buttons),
    Step("undo in the open", undoing("NULL", "undo:{}:0")),
    Step("correct in the open", undoing("NULL", "correct:{}:{}:{}:0")),
    Step("restart", lambda table, choose: table.restart()),
    Step("secret test", secret_test, secret=True),
    *(in_secret(f"secret {task}", character=ANYONE) for task in ("listen", "search", "passing")),
    *(in_secret(f"secret {mood}", character=[*NAMES]) for mood in ("reaction", "morale")),
    in_secret("secret dice", dice="3d6"),
    in_secret("secret timer", name=["torch", "Ghouls"], turns=[1, 5, 0]),
    Step("a secret from the screen", secret_from_the_screen, secret=True),
    Step("rule on a secret", rule_on_a_secret, secret=True),
    Step("undo in secret", undoing("NOT NULL", "undo:{}:0"), secret=True),
    Step("correct in secret", undoing("NOT NULL", "correct:{}:{}:{}:0"), secret=True),
    Step("closed DMs", closed_dms, secret=True),
]

LEFT_OUT = {}
"""Commands that no step runs, each with its reason. The one button left out is Reveal's "Post it": it ends a secret."""
