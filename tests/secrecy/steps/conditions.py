"""Conditions, open and secret, and the saves that the referee calls for."""

from tests.secrecy.script import NAMES, Hidden, by_ana, by_player, by_referee, in_secret, secret_step, step

MENU = "End a condition…"


@secret_step
async def fill_mira_with_secrets(table, choose):
    for number in range(Hidden(10, 3).at(table)):
        await table.referee.do("secret condition", name=f"Taint {number}", on="Mira")


@secret_step
async def end_a_secret_condition(table, choose):
    await _end_the_first(table, secret=True)


@step
async def end_an_open_condition(table, choose):
    await _end_the_first(table, secret=False)


async def _end_the_first(table, *, secret):
    party = await table.referee.do("party")
    for menu in (control for control in party.controls if control.get("placeholder") == MENU):
        marks = [option["value"] for option in menu["options"] if option["label"].endswith("(secret)") == secret]
        if marks:
            await table.referee.select(party, menu["custom_id"], marks[:1])


@step
async def spring_a_trap(table, choose):
    table.dice.load(2, 3, 1, 20, 1)
    trap = {"save": "poison", "magic": True, "damage": "2d4", "half": True, "modifier": -1, "reason": "darts"}
    call = await table.referee.do("ref call", who="Mira, Pip", **trap)
    if call.private:
        return
    await table.ana.press(call, "Roll")
    if "Nudge" in call.buttons:
        await table.referee.press(call, "Nudge")
        await table.referee.press(call, "Roll for the rest")
    if "Mark poisoned…" in call.buttons:
        offer = await table.referee.press(call, "Mark poisoned…")
        if offer.form:
            await table.referee.fill(offer, "Poisoned", "1d4 turns", "-1")


async def ask(table, person):
    await person.do("odds", attribute="wisdom")


TOUR = [
    fill_mira_with_secrets,
    end_a_secret_condition,
    in_secret("secret condition", name=Hidden("Lycanthropy", "Geas"), on=Hidden("Pip", "Party"), days=Hidden(3, 1)),
    in_secret("secret condition", name="Marked", on="Pip", turns=Hidden(1, 2)),
    by_referee("ref condition", name="Rot", on="Mira", modifier=-2, days=2),
    by_referee("ref condition", name="Dazed", on="Party", modifier=-1, affects="tests", turns=1),
    by_ana("roll test", attribute="wisdom"),
    by_referee("party", "Share"),
    spring_a_trap,
    by_referee("ref call", attribute="wisdom", who="Pip"),
    by_referee("fight start", foes="2 goblins"),
    by_referee("ref condition", name="Webbed", on="goblin 1, Pip", modifier=-4, affects="attacks"),
    in_secret("secret condition", name="Doomed", on=Hidden("goblin 1", "goblins")),
    by_referee("fight end"),
    by_referee("ref turn"),
    by_referee("ref day"),
    end_an_open_condition,
    by_referee("ref condition", name="Webbed", on="Pip", turns=0),
]
STEPS = [
    by_referee("ref condition", name=["Rot", "Dazed"], on=[*NAMES, "Party"], modifier=[None, -2], turns=[None, 0, 1]),
    in_secret("secret condition", name=["Rot", "Geas"], on=[*NAMES, "Party"], days=[None, 0, 1]),
    by_player("party"),
    end_a_secret_condition,
    end_an_open_condition,
    spring_a_trap,
]
