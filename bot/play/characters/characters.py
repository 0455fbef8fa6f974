"""Managing a character: which one is active, edits and retirement."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace

from bot.journal.changes import table_path
from bot.journal.game import Seat
from bot.model.characters.characters import BelongingsStashed, Edited, Retired, Retirement, Switched
from bot.model.characters.sheets import Sheet
from bot.model.errors import Refusal
from bot.model.events import Amendment
from bot.model.limits import NOTES_LENGTH, WORDS_LENGTH
from bot.play.characters.creation import require_free_name, require_room
from bot.play.gear.carrying import carry
from bot.play.paths import sheet_path
from bot.play.scene import acting
from bot.play.text import tidy, tidy_name
from bot.play.view import named
from rules.characters.ancestries import past_limit
from rules.characters.attributes import Attribute
from rules.characters.character import Character, Overrides
from rules.gear.coins import Coins

OVERRIDES = tuple(asdict(Overrides()))
EVERY_OVERRIDE = "overrides"
_LABELS = {"max_hp": "most HP", "attack_bonus": "attack bonus", "ac": "AC", "xp": "XP"}


@dataclass(frozen=True)
class Edits:
    """None leaves a field alone. `clear` names notes, languages, an override or `EVERY_OVERRIDE`."""

    name: str | None = None
    notes: str | None = None
    languages: str | None = None
    max_hp: int | None = None
    overrides: Overrides = field(default_factory=Overrides)
    clear: str | None = None
    scores: Mapping[Attribute, int] = field(default_factory=dict)
    level: int | None = None
    xp: int | None = None


async def switch(seat: Seat, character: str) -> Sheet:
    async with acting(seat) as scene:
        pc = scene.character(character)
        if scene.table.active_character(pc.owner) == pc:
            return scene.sheet(pc)
        scene.change(active=scene.table.active | {pc.owner: pc.id})
        scene.record(Switched(scene.who(pc)))
        return scene.sheet(pc)


async def edit(seat: Seat, character: str | None, edits: Edits) -> Sheet:
    async with acting(seat) as scene:
        pc = scene.character(character)
        if (edits.scores or edits.level is not None or edits.xp is not None) and not scene.is_referee:
            raise Refusal("Only the referee changes scores, level or XP. Nothing was changed.")
        new = _edited(pc.sheet, edits)
        require_free_name(scene.table, new.name, apart_from=pc.id)
        if edits.level is not None:
            scene.limit(past_limit(new.ancestry, new.acting_class, edits.level, scene.table.house))
        amendments = _amendments(pc.sheet, new)
        if not amendments:
            raise Refusal("That changes nothing. Add an option, such as name:, notes: or max_hp:.")
        pc = scene.update(pc, sheet=new)
        if edits.xp is not None:
            scene.depends_on(sheet_path(pc.id, "careers", new.career.id, "xp"))
        scene.record(Edited(scene.who(pc), amendments))
        return scene.sheet(pc)


async def retire(seat: Seat, character: str | None, *, dead: bool) -> Retirement:
    """Someone who has retired can still die."""
    async with acting(seat) as scene:
        pc = scene.character(character, even_retired=dead)
        if pc.dead:
            raise Refusal(f"{pc.sheet.name} is dead already. /char retire with back: True brings them back.")
        was_active = scene.table.active_character(pc.owner) == pc
        pc = scene.update(pc, retired=True, dead=dead)
        scene.record(Retired(scene.who(pc), dead=dead, left_something=bool(pc.sheet.coins or pc.sheet.gear)))
        successor = scene.table.active_character(pc.owner) if was_active else None
        return Retirement(scene.sheet(pc), successor.sheet.name if successor else None)


async def bring_back(seat: Seat, character: str | None) -> Sheet:
    async with acting(seat) as scene:
        if character is None:
            raise Refusal("Say who comes back with the character: option.")
        pc = scene.character(character, even_retired=True)
        if not pc.retired:
            raise Refusal(f"{pc.sheet.name} is in play already.")
        require_room(scene.table, returning=True)
        require_free_name(scene.table, pc.sheet.name)
        pc = scene.update(pc, retired=False, dead=False)
        scene.record(Retired(scene.who(pc), back=True))
        return scene.sheet(pc)


async def stash_belongings(seat: Seat, character: str) -> Sheet:
    async with acting(seat) as scene:
        pc = scene.character(character, even_retired=True)
        coins = pc.sheet.coins
        gear = tuple(replace(item, worn=False) for item in pc.sheet.gear)
        if not pc.retired:
            raise Refusal(f"{pc.sheet.name} is back in play. /gear give moves one thing to the stash.")
        if not (coins or gear):
            raise Refusal(f"{pc.sheet.name} carries nothing. /party shows the stash.")
        carry(scene, pc, (), Coins())
        scene.change(stash=scene.table.stash.plus(coins, gear))
        scene.depends_on(table_path("characters", pc.id, "retired"))
        scene.record(BelongingsStashed(named(pc), coins, gear))
        return scene.sheet(scene.table.characters[pc.id])


def _edited(sheet: Character, edits: Edits) -> Character:
    cleared = OVERRIDES if edits.clear == EVERY_OVERRIDE else (edits.clear,)
    overrides = {name: None if name in cleared else value for name, value in asdict(sheet.overrides).items()}
    overrides |= {name: value for name, value in asdict(edits.overrides).items() if value is not None}
    sheet = replace(sheet, overrides=Overrides(**overrides))
    if edits.name is not None:
        sheet = replace(sheet, name=tidy_name(edits.name))
    if edits.notes is not None or edits.clear == "notes":
        sheet = replace(sheet, notes=tidy(edits.notes, "Notes", NOTES_LENGTH))
    if edits.languages is not None or edits.clear == "languages":
        sheet = replace(sheet, languages=tidy(edits.languages, "Languages", WORDS_LENGTH))
    if edits.max_hp is not None:
        unhurt = sheet.hp == sheet.max_hp
        sheet = replace(sheet, max_hp=edits.max_hp, hp=edits.max_hp if unhurt else min(sheet.hp, edits.max_hp))
    for attribute, score in edits.scores.items():
        sheet = replace(sheet, scores=sheet.scores.with_score(attribute, score))
    xp = sheet.career.xp if edits.xp is None else edits.xp
    return sheet.with_career(replace(sheet.career, level=edits.level or sheet.career.level, xp=xp))


def _amendments(old: Character, new: Character) -> tuple[Amendment, ...]:
    def figures(sheet: Character) -> dict[str, str]:
        values = {"name": sheet.name, "max_hp": sheet.max_hp, "level": sheet.career.level, "xp": sheet.career.xp}
        values |= asdict(sheet.scores) | asdict(sheet.overrides)
        return {
            _LABELS.get(name, name): "by the rules" if value is None else str(value) for name, value in values.items()
        }

    before = figures(old)
    after = figures(new)
    changed = [Amendment(name, before[name], after[name]) for name in before if before[name] != after[name]]
    unquoted = [Amendment(name) for name in ("notes", "languages") if getattr(old, name) != getattr(new, name)]
    return (*changed, *unquoted)
