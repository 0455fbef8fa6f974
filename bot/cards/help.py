"""Help, written from whatever commands are registered."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.actions import Action
from bot.cards.card import MOST_OPTIONS, Button, Card, Menu, Option
from bot.cards.text import dotted, small
from bot.model.errors import Refusal


@dataclass(frozen=True)
class Parameter:
    name: str
    description: str
    required: bool


@dataclass(frozen=True)
class Usage:
    name: str
    description: str
    parameters: Sequence[Parameter]

    @property
    def family(self) -> str:
        return self.name.split()[0]

    @property
    def synopsis(self) -> str:
        options = [one.name if one.required else f"[{one.name}]" for one in self.parameters]
        line = " ".join([self.name, *options])
        return f"`/{line}`"


def topics(usages: Sequence[Usage]) -> list[str]:
    families = [usage.family for usage in usages]
    commands = [usage.name for usage in usages]
    return list(dict.fromkeys(families + commands))


def page(usages: Sequence[Usage], topic: str, *, at_a_table: bool, public: bool = False) -> Card:
    topic = " ".join(topic.lower().replace("/", " ").split())
    matches = [usage for usage in usages if topic in (usage.name, usage.family)]
    if not topic:
        lines = _overview(usages, at_a_table=at_a_table)
    elif len(matches) == 1:
        options = [f"- `{one.name}` {one.description}" for one in matches[0].parameters]
        lines = [matches[0].synopsis, matches[0].description, *options]
    elif matches:
        lines = [f"- `/{usage.name}` {usage.description}" for usage in matches]
        lines.append(small(f"`/help topic: {matches[0].name}` lists one command's options."))
    else:
        raise Refusal("There is no such command. /help with no topic leads to them all.")
    if public:
        return Card(lines, public=True)
    families = [Option(f"/{family}", family) for family in dict.fromkeys(usage.family for usage in usages)]
    menu = Menu("More about…", Action.HELP.id(), families[:MOST_OPTIONS])
    return Card(lines, [menu, [Button("Share", Action.SHARE_HELP.id(topic))]])


def _overview(usages: Sequence[Usage], *, at_a_table: bool) -> list[str]:
    """What a test needs comes first, and is all that most people read."""
    in_no_group = [f"/{usage.name}" for usage in usages if usage.name == usage.family]
    steps = ["/char new rolls a character.", "/roll test tests an attribute."]
    if not at_a_table:
        steps.insert(0, "/table start opens a game, with you as referee.")
    return [
        "**First steps**",
        *(f"{number}\\. {step}" for number, step in enumerate(steps, start=1)),
        "That is enough to play. The rest is there when you want it:",
        small(dotted(*in_no_group)),
        small("The menu has every other command, by its first word."),
    ]
