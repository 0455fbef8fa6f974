"""Those who fight on the party's side, and the fight as the table and the referee are shown it. None is stored."""

from dataclasses import dataclass

from bot.model.events import Who
from bot.model.table import PlayerCharacter
from rules.characters.character import Character, Hireling


@dataclass(frozen=True)
class Ally:
    """A character, or else their `hireling`."""

    pc: PlayerCharacter
    hireling: Hireling | None = None

    @property
    def id(self) -> str:
        return f"{self.pc.id}/{self.hireling.id}" if self.hireling else self.pc.id

    @property
    def sheet(self) -> Character | Hireling:
        """Either has a name and hit points."""
        return self.hireling or self.pc.sheet

    @property
    def who(self) -> Who:
        return Who(self.sheet.name, self.pc.owner, self.pc.id)

    @property
    def dexterity(self) -> int:
        stats = self.hireling and self.hireling.stats
        return stats.dexterity if stats else self.pc.sheet.scores.dexterity
