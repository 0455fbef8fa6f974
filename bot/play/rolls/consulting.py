"""The holdover that a secret test leaves."""

from collections.abc import Collection

from bot.journal.changes import secret_path
from bot.journal.secret_state import change_secrets, keepers, secrets_of
from bot.model.shapes import FieldPath
from bot.model.table import Member, Table
from bot.play.scene import Scene
from bot.play.view import View
from rules.rolls.attribute_tests import Holdover


def secret_holdover_path(view: View, member_id: str) -> FieldPath:
    return secret_path(view.table.referee, "holdovers", member_id)


def holdover_to_add(view: View, member: Member) -> int:
    """What an open test adds. It is the one way that a secret can show, and no sum is falsified to hide it."""
    holdover = Holdover(member.holdover, secrets_of(view).holdovers.get(member.id))
    return holdover.owed(view.table.house.secret_holdover, in_secret=False)


def spend_secret_holdovers(scene: Scene, member_ids: Collection[str]) -> None:
    if left := secrets_of(scene).holdovers:
        change_secrets(scene, holdovers={key: value for key, value in left.items() if key not in member_ids})
    scene.overwrites(*(secret_holdover_path(scene, key) for key in member_ids))


def holdover_bearers(table: Table) -> list[str]:
    """The ids of all who may have a holdover: every character, and the hirelings who are in play."""
    in_play = [member.id for member in table.members_in_play]
    return list(dict.fromkeys([*table.characters, *in_play]))


def drop_secret_holdovers(scene: Scene) -> None:
    """For when the day ends, or what they mean or whose secret they are changes."""
    for keeper in keepers(scene):
        change_secrets(scene, keeper, holdovers={})
    spend_secret_holdovers(scene, holdover_bearers(scene.table))
