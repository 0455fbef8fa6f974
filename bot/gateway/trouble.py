"""What Discord's refusals mean."""

import aiohttp
import discord

from bot.model.outbox import DmObstacle

DISCORD_TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)

ALREADY_ANSWERED = 40060
_CLOSED_DMS = 50007
_NO_SERVER_IN_COMMON = 50278
_TOO_MANY_DMS = 40003
_A_FORUM = (50008, 40058)
_ARCHIVED_THREAD = 50083
_LOCKED_THREAD = 160005
_NO_PLACE_TO_POST = (*_A_FORUM, _ARCHIVED_THREAD, _LOCKED_THREAD)


class CardShutOutError(Exception):
    """A card cannot be edited until someone lets the bot into its channel."""


def code_of(error: BaseException) -> int | None:
    """Return Discord's own code for an error, if it has one."""
    return getattr(error, "code", None)


def may_pass(error: BaseException) -> bool:
    """Tell whether the same request might do better at once. It may also have arrived."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500
    return not isinstance(error, CardShutOutError)


def shuts_us_out(error: discord.HTTPException) -> bool:
    """Tell whether the bot may not write in that channel at all."""
    return error.status in (403, 404) or error.code in _NO_PLACE_TO_POST


def is_a_forum(error: discord.HTTPException) -> bool:
    """Tell whether the channel takes no messages but in its posts."""
    return error.code in _A_FORUM


def refuses_the_content(error: BaseException) -> bool:
    """Tell whether this message will never be taken as it is, though another would be."""
    other_causes = (_CLOSED_DMS, _NO_SERVER_IN_COMMON, _TOO_MANY_DMS, *_NO_PLACE_TO_POST)
    return isinstance(error, discord.HTTPException) and error.status in (400, 413) and error.code not in other_causes


def dm_obstacle(error: BaseException) -> DmObstacle:
    """Tell why a DM failed."""
    code = code_of(error)
    if code == _CLOSED_DMS:
        return DmObstacle.CLOSED
    if code == _NO_SERVER_IN_COMMON:
        return DmObstacle.BOT_NOT_IN_THE_SERVER
    return DmObstacle.OUTAGE
