"""What turning learns of the foes: which give way."""

from collections.abc import Sequence

from bot.journal.secret_state import secrets_of
from bot.model.magic.turning import Need, TurningNeeds
from bot.play.magic.consulting import Behind
from bot.play.scene import Scene
from rules.fights.foes import Foe
from rules.magic.turning import Turned, needed, turned


def who_gives_way(scene: Scene, behind: Behind, foes: Sequence[Foe], total: int, level: int) -> list[Turned]:
    """The living are as unmoved as the undead who hold, so that neither gives the other away."""
    fights = secrets_of(scene).fights
    undead = {foe: monster.hit_dice for foe in foes if (monster := fights.monster_of(foe)) and monster.undead}
    if needs := dict.fromkeys(Need(foe.kind, dice, needed(level, dice.whole)) for foe, dice in undead.items()):
        behind.tell_the_referee(scene, TurningNeeds(behind.who, total, tuple(needs)))
    return [turned(total, level, undead[foe].whole) if foe in undead else Turned.UNMOVED for foe in foes]
