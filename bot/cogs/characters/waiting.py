"""Making the roll that someone asked for before they had a character, just as if they asked for it again."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from discord import AppCommandOptionType, Interaction, app_commands

from bot.cards.characters.waiting import waiting_roll_in
from bot.cogs.answers import show_first_sheet
from bot.gateway.exchange import exchange_of, seat_of
from bot.model.characters.creation import WaitingRoll
from bot.model.characters.sheets import Sheet
from bot.model.errors import NotFound
from bot.play.characters import creation


def pressed_text(interaction: Interaction) -> str:
    """The text of the message whose control was used, or that opened the form."""
    return interaction.message.content if interaction.message else ""


def waiting_roll(interaction: Interaction) -> WaitingRoll | None:
    rows = interaction.message.components if interaction.message else []
    control_ids = [control.custom_id for row in rows for control in getattr(row, "children", [])]
    return waiting_roll_in(pressed_text(interaction), control_ids)


async def welcome(interaction: Interaction, join: Callable[[], Awaitable[Sheet]]) -> None:
    """Seat a character, show their sheet, and make the roll that was waiting, unless an earlier character has."""
    roll = waiting_roll(interaction)
    is_their_first = not await creation.has_a_character(seat_of(interaction))
    await show_first_sheet(interaction, await join())
    if roll is None or not is_their_first:
        return
    exchange_of(interaction).keep_the_answer()
    if roll.control:
        await _press_again(interaction, roll)
    else:
        await _command_again(interaction, roll)


async def _press_again(interaction: Interaction[Any], roll: WaitingRoll) -> None:
    pressed: Any = {"custom_id": roll.control, "values": list(roll.picked)}
    interaction.data = pressed  # Where a control's handler looks for its arguments and picks.
    await interaction.client.router.find(interaction).run(interaction)


async def _command_again(interaction: Interaction[Any], roll: WaitingRoll) -> None:
    command = next((one for one in interaction.client.tree.walk_commands() if one.qualified_name == roll.command), None)
    if not isinstance(command, app_commands.Command):
        raise NotFound
    hints = get_type_hints(command.callback, include_extras=True)
    arguments = {}
    for option in command.parameters:
        if option.display_name in roll.options:
            value = _as_sent(option.type, roll.options[option.display_name])
            transformer = _transformer_in(hints[option.name])
            arguments[option.name] = await transformer.transform(interaction, value) if transformer else value
    callback: Any = command.callback
    await callback(command.binding, interaction, **arguments)


def _as_sent(kind: AppCommandOptionType, text: str) -> str | int | bool:
    if kind is AppCommandOptionType.integer:
        return int(text)
    if kind is AppCommandOptionType.boolean:
        return text == str(True)
    return text


def _transformer_in(hint: object) -> app_commands.Transformer | None:
    """That of an option such as `Modifier` or `Reason | None`."""
    for part in (hint, *get_args(hint)):
        if get_origin(part) is Annotated:
            transformer: app_commands.Transformer = get_args(part)[1]
            return transformer
    return None
