"""A table as one person finds it: who they are there, and whom they may act for."""

from bot.journal.game import Seat
from bot.journal.recording import TableReader
from bot.journal.secret_state import secrets_of
from bot.model.characters.sheets import Sheet
from bot.model.errors import NoCharacter, NoTable, NotReferee, Refusal
from bot.model.events import Who
from bot.model.secrets import Secrets
from bot.model.table import PlayerCharacter
from rules.names import plain, same_name


class View(TableReader):
    @property
    def is_referee(self) -> bool:
        return self.seat.user == self.table.referee

    def require_referee(self) -> None:
        if not self.is_referee:
            raise NotReferee

    def may_act_for(self, pc: PlayerCharacter) -> bool:
        return self.is_referee or pc.owner == self.seat.user

    def find(self, name: str) -> PlayerCharacter | None:
        """By id, as buttons do, or by name: those in play first, then the latest to have borne it."""
        if name in self.table.characters:
            return self.table.characters[name]
        namesakes = [pc for pc in self.table.characters.values() if same_name(pc.sheet.name, name)]
        return max(namesakes, key=lambda pc: (not pc.retired, pc.position), default=None)

    def anyone(self, name: str | None) -> PlayerCharacter:
        """The named character, or else the asker's active one."""
        pc = self.table.active_character(self.seat.user) if name is None else self.find(name)
        if pc is not None:
            return pc
        if name is not None:
            raise Refusal(f"Nobody at this table is called “{plain(name)[:40]}”. /party lists the characters.")
        if self.is_referee and self.table.in_play:
            raise Refusal("Say who it is for with the character: option.")
        raise NoCharacter

    def character(self, name: str | None, *, even_retired: bool = False) -> PlayerCharacter:
        """Like `anyone`, but only a character whom the asker may act for."""
        pc = self.anyone(name)
        if not self.may_act_for(pc):
            raise Refusal(f"{pc.sheet.name} is another player's. Only they and the referee act for them.")
        if pc.retired and not even_retired:
            raise Refusal(
                f"{pc.sheet.name} is {'dead' if pc.dead else 'retired'}. /char retire with back: True brings them back."
            )
        return pc

    def one_or_party(self, name: str | None) -> list[PlayerCharacter]:
        if name is None and not self.table.party:
            raise Refusal("Nobody is in the party. Players join with /char new; /ref screen shows who is away.")
        return self.table.party if name is None else [self.character(name)]

    def who(self, pc: PlayerCharacter) -> Who:
        return Who(pc.sheet.name, pc.owner, pc.id, by_referee=pc.owner != self.seat.user)

    def sheet(self, pc: PlayerCharacter) -> Sheet:
        return Sheet(pc.id, pc.sheet, self.table.house, pc.holdover, pc.away, pc.retired, self.may_act_for(pc), pc.dead)


class RefereeView(View):
    @property
    def secrets(self) -> Secrets:
        self.require_referee()
        return secrets_of(self)


def named(pc: PlayerCharacter) -> Who:
    """For what happens to a character, as against what is done in their name."""
    return Who(pc.sheet.name, pc.owner, pc.id)


def guild_of(seat: Seat) -> int:
    if seat.guild is None:
        raise Refusal("That needs a table, so use it in your game's channel. /roll dice works here.")
    return seat.guild


def table_id_of(seat: Seat) -> str:
    guild_of(seat)
    if (table_id := seat.table_id) is None:
        raise NoTable
    return table_id


async def look(seat: Seat, table_id: str | None = None) -> View:
    return await View.peek(seat, table_id or table_id_of(seat))


async def look_as_referee(seat: Seat) -> RefereeView:
    view = await RefereeView.peek(seat, table_id_of(seat))
    view.require_referee()
    return view
