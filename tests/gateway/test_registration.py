"""Commands are registered when, and only when, Discord's list differs from ours."""

import pytest

from bot.gateway.registration import same_commands

CHANNEL = {"type": 7, "name": "channel", "description": "Where", "required": False, "channel_types": [0, 5, 15, 2]}
OURS = {
    "type": 1,
    "name": "link",
    "description": "Link a channel",
    "options": [CHANNEL],
    "nsfw": False,
    "default_member_permissions": 32,
    "contexts": [1, 0],
    "integration_types": [0],
}
AS_RETURNED = {
    "id": "1",
    "version": "2",
    "type": 1,
    "name": "link",
    "description": "Link a channel",
    "options": [{"type": 7, "name": "channel", "description": "Where", "channel_types": [0, 2, 5, 15]}],
    "dm_permission": True,
    "default_member_permissions": "32",
    "contexts": [0, 1],
    "integration_types": [0],
}


def test_discords_own_ids_defaults_and_orderings_are_no_difference():
    assert same_commands([OURS], [AS_RETURNED])


@pytest.mark.parametrize(
    "change",
    [
        {"contexts": [0]},
        {"integration_types": [0, 1]},
        {"default_member_permissions": None},
        {"default_member_permissions": 0},
        {"nsfw": True},
        {"description": "Another"},
        {"options": []},
        {"options": [CHANNEL | {"required": True}]},
        {"options": [CHANNEL | {"channel_types": [0]}]},
        {"options": [CHANNEL | {"min_value": 0}]},
    ],
    ids=str,
)
def test_a_change_to_anything_that_we_set_is_a_difference(change):
    assert not same_commands([OURS | change], [AS_RETURNED])


async def test_a_restart_registers_only_what_has_changed(server):
    def registrations():
        return sum(request.method == "PUT" for request in server.env.http_requests)

    await server.restart()
    assert registrations() == 1
    next(iter(server.env.backend.commands[None].values()))["contexts"] = [2]
    await server.restart()
    assert registrations() == 2
