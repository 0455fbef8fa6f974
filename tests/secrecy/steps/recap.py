from tests.secrecy.script import Hidden, by_ana, by_player, by_referee, in_secret


async def ask(table, person):
    await person.do("recap")


TOUR = [
    in_secret("secret dice", dice="d6", reason=Hidden("ghouls", "a pit")),
    by_referee("ref xp", amount=100),
    by_ana("recap", "Share", days=2),
    by_ana("recap", "Log"),
    by_referee("fight start", foes=Hidden("Asp: HD 1; AC 5", "Asp: HD 2; AC 7")),
    by_ana("party", "The fight"),
]
STEPS = [by_player("recap", days=[None, 1])]
FOR_ANYONE = {"/recap", "sharerecap", "partyfight"}
