"""The referee hears what a thing really was, when a player uses or sells it."""

from collections.abc import Iterable

from bot.journal.secret_state import secrets_of
from bot.model.gear.treasure import NaturesRecalled
from bot.play.scene import Scene
from rules.gear.gear import Item


def remind_of_natures(scene: Scene, items: Iterable[Item], about: str) -> None:
    natures = secrets_of(scene).treasure.natures
    if known := {item.lot: natures[item.lot] for item in items if item.lot in natures}:
        scene.record_secret(NaturesRecalled(known), about=about)
