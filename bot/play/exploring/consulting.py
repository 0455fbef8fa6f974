"""Secret timers run down on the open clock."""

from bot.journal.secret_state import change_secrets, keepers, secrets_of
from bot.model.exploring.timers import SecretTimers
from bot.play.exploring.timers import countdowns, running
from bot.play.paths import CLOCK
from bot.play.scene import Scene


def end_secret_timers(scene: Scene, about: str) -> None:
    """Each keeper hears of their own, whoever is referee by now."""
    now = scene.table.clock.elapsed
    for keeper in keepers(scene):
        timers = secrets_of(scene, keeper).timers
        if ended := [timer for timer in timers.values() if timer.ends <= now]:
            change_secrets(scene, keeper, timers=running(timers, now))
            scene.depends_on(CLOCK)
            scene.record_secret(SecretTimers(countdowns(ended, now), at=scene.table.clock), about=about, keeper=keeper)
