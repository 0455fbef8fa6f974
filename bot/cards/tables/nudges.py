"""The one message that notifies players."""

from bot.cards.card import Card
from bot.cards.describe import announcement, describe
from bot.cards.text import escape, small
from bot.model.tables.nudges import Nudged


def _names_by_player(nudged: Nudged) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {}
    for who in nudged.waiting:
        names.setdefault(who.owner, []).append(escape(who.name))
    return names


@describe.register
def _nudged(nudged: Nudged) -> list[str]:
    players = ", ".join(f"<@{player}> ({', '.join(names)})" for player, names in _names_by_player(nudged).items())
    return [f"Waiting for {players} to {escape(nudged.doing)}."]


@announcement.register
def _nudge(nudged: Nudged, _key: str) -> Card:
    place = "/".join(map(str, nudged.card or ()))
    link = [small(f"[Jump to the card](<https://discord.com/channels/{place}>)")] if place else []
    return Card([*describe(nudged), *link], public=True, mentions=list(_names_by_player(nudged)))
