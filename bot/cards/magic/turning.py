"""Turning undead."""

from collections.abc import Iterator

from bot.cards import text
from bot.cards.describe import SecretWording, describe, describe_secret
from bot.cards.magic.casting import foe_names
from bot.cards.text import dotted, escape, name, number
from bot.model.magic.turning import Need, TurnedUndead, TurningNeeds
from rules.magic.turning import MOST_HIT_DICE_COUNTED, Turned, strongest


@describe.register
def _turned(event: TurnedUndead) -> list[str]:
    heading = dotted(name(event.who), "**down**" if event.down else None, "Turn undead", escape(event.reason))
    lines = [heading, text.equation(event.roll)]
    if foes := event.destroyed:
        lines.append(f"**{foe_names(foes)} {'is' if len(foes) == 1 else 'are'} destroyed.**")
    if foes := event.flee:
        lines.append(f"**{foe_names(foes)} {'flees' if len(foes) == 1 else 'flee'}**{_flight(event)}")
    if not event.resolved:
        lines += list(_reach(event)) or ["It turns no undead."]
    elif not event.destroyed and not event.flee:
        lines.append("No foe gives way.")
    return lines


def _flight(event: TurnedUndead) -> str:
    return f" for {text.equation(event.flight)} rounds" if event.flight else ""


def _reach(event: TurnedUndead) -> Iterator[str]:
    for verb, outcome, tail in (("Destroys", Turned.DESTROYED, ""), ("Turns", Turned.FLEES, _flight(event))):
        if (most := strongest(outcome, event.roll.total, event.level)) is not None:
            size = {0: "less than 1 HD", MOST_HIT_DICE_COUNTED: "any HD"}.get(most, f"up to {most} HD")
            yield f"**{verb}** undead of {size}{tail}"


@describe_secret.register
def _needs(secret: TurningNeeds) -> SecretWording:
    def line(need: Need) -> str:
        sure = {Turned.DESTROYED: "destroyed on any roll", Turned.UNMOVED: "cannot be turned"}
        needs = sure[need.needs] if isinstance(need.needs, Turned) else f"needs {need.needs}"
        return dotted(escape(need.kind), f"HD {need.hit_dice}", needs)

    title = f"numbers behind {escape(secret.who.name)}'s turning"
    return SecretWording(title, context=[f"Rolled {number(secret.total)}"], outcome=[*map(line, secret.needs)])
