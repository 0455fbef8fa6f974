"""What an interaction asked for, in a form that can be asked again."""

from typing import Any

import discord

from bot.model.characters.creation import WaitingRoll


def roll_asked_for(interaction: discord.Interaction) -> WaitingRoll | None:
    """Return the `/roll` command that was typed or the control that was used. Nothing else is worth repeating."""
    if interaction.type is discord.InteractionType.component:
        data: Any = interaction.data
        return WaitingRoll(control=data["custom_id"], picked=tuple(data.get("values", ())))
    if interaction.command and interaction.command.qualified_name.startswith("roll "):
        options = {name: str(value) for name, value in interaction.namespace}
        return WaitingRoll(command=interaction.command.qualified_name, options=options)
    return None
