"""Those who fight on the party's side, and the fight as the table and the referee are shown it. None is stored."""

from dataclasses import dataclass

from bot.model.errors import Refusal
from bot.model.events import Who
from bot.model.fights.fights import Fight, FightSecrets, Reward
from bot.model.fights.foes import FightEnded
from bot.model.results import SecretRecord
from bot.model.table import PlayerCharacter
from rules.characters.character import Character, Hireling
from rules.fights.combat import Hereditary
from rules.fights.foes import Foe
from rules.fights.groups import FoeGroup

NO_FOE, ASK = "none-of-them", "ask-which"
"""What a menu of foes can give in place of one: an attack as outside a fight, and a longer menu."""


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


@dataclass(frozen=True)
class OpenFight:
    """What everyone may see. There is no `fight` once it has `ended`, or was taken back."""

    fight: Fight | None
    allies: list[Ally]
    ended: FightEnded | None = None


@dataclass(frozen=True)
class FightView:
    """The referee's. With it go the foes just `read`, what was just `rolled`, or the foes in `focus`."""

    fight: Fight
    allies: list[Ally]
    secrets: FightSecrets
    morale_due: dict[str, int]
    read: tuple[FoeGroup, ...] = ()
    rolled: SecretRecord | None = None
    focus: tuple[Foe, ...] = ()


@dataclass(frozen=True)
class Unawarded:
    fight_id: str
    reward: Reward
    earners: int


@dataclass(frozen=True)
class AttackChoices:
    """How an attack is made, apart from who makes it and at whom."""

    weapon: str | None = None
    thrown: bool = False
    hereditary: Hereditary | None = None
    modifier: int = 0
    reason: str = ""


@dataclass(frozen=True)
class WhichFoe:
    """Several stand and none was named, so nothing is rolled yet."""

    ally: Ally
    choices: AttackChoices
    standing: list[Foe]


class FoeSignMissing(Refusal):
    """A bare number for a foe's HP. `foe` is as a control names it."""

    def __init__(self, foe: str, name: str, amount: str) -> None:
        self.foe, self.amount = foe, " ".join(amount.split())
        super().__init__(f"What should {self.amount} do to the HP of {name}?")
