"""What the bot says when it joins a server."""

from bot.cards.actions import Action
from bot.cards.card import Button, Card
from bot.cards.text import small

GREETING = Card(
    [
        "Hello! I roll the dice for **Swords & Wizardry WhiteBox**, and send the secret ones to the referee alone.",
        "Referee, tap below to play in this channel.",
        small("For another channel, use /table start there. /help has the rest."),
    ],
    [[Button("Start a table", Action.START_TABLE.id(), "primary")]],
    public=True,
)
