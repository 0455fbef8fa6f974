"""A whole stat line to a monster, and back."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from rules.characters.classes import Hazard
from rules.errors import RuleError
from rules.fights.monsters import LONGEST_NOTES, HitDice, Kind, Monster, Routine
from rules.plurals import singular
from rules.reading.stat_lines.attacks import hazard_in, read_attacks
from rules.reading.stat_lines.labels import BULLET, PUNCTUATION, Field, Label, cut, depths
from rules.reading.stat_lines.numbers import CLASS_LEVEL, READERS, hit_dice_for, read_hp

_SENTIENT_DEAD = "wight|wraith|spectre|specter|vampire|lich|mummy|ghost|banshee|revenant|death knight"
_KINDS_BY_NAME = (
    (r"skeleton|skeletal|zombie|undead", (Kind.UNDEAD,)),
    (r"ghoul", (Kind.UNDEAD, Kind.HEREDITARY, Kind.GHOUL)),
    (rf"ghast|{_SENTIENT_DEAD}", (Kind.UNDEAD, Kind.HEREDITARY)),
    (r"ogre|ogress|troll|ettin|cyclops|giantess|giant(?=$| (?:chief|king|queen|jarl|guard))", (Kind.GIANT,)),
    (r"goblin|orc", (Kind.HEREDITARY, Kind.PERSON)),
    (r"were-?(?:wolf|rat|bear|boar|tiger|bat|fox)|lycanthrope", (Kind.HEREDITARY,)),
    (
        r"hobgoblin|kobold|gnoll|bugbear|dwarf|elf|gnome|halfling|human|\w*man|bandit|brigand|berserker|guard|soldier"
        r"|acolyte|cultist|priest|priestess|cleric|fighter|wizard|magic-user|mage|thief|knight|pirate|captain|sergeant"
        r"|veteran|thug|mercenary|archer|noble|merchant|troglodyte|pixie|nixie|sprite|dryad|drow",
        (Kind.PERSON,),
    ),
)
_NOT_ITS_BITE = re.compile(
    r"immun|resist|unaffected|breath|gas|cloud|gaze|spit|spore|cast|spell|vs\.? |\bno\b", re.IGNORECASE
)
_LEVEL = re.compile(r"\blevel (\d{1,2})\b|\b(\d{1,2})(?:st|nd|rd|th)[- ]level\b", re.IGNORECASE)
_FROM_HIT_DICE: dict[str, Any] = {"hp": (), "printed_attack_bonus": None, "printed_save": None, "printed_xp": None}


@dataclass(slots=True)
class Stats:
    """What one stat line says. `strays` are the pieces of text that followed no label."""

    fields: dict[str, Any] = field(default_factory=dict)
    texts: dict[Label, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return "ac" in self.fields and "hit_dice" in self.fields


def read_stats(text: str, many: int | None = None) -> Stats:
    """The text starts with a label. `many` is the number of monsters, where it is known."""
    stats = Stats()
    for found, value in cut(text):
        if found.label in (Label.SPECIAL, Label.NOTES, Label.OTHER):
            _keep_note(stats, found, value)
        elif found.label in (Label.ATTACKS, Label.DAMAGE, Label.MOVE) and found.label not in stats.texts:
            stats.texts[found.label], rest = _first_clause(value, found.label)
            stats.strays += filter(None, [rest.strip(PUNCTUATION)])
        else:
            _read_number(stats, found, value, many)
    if any(re.search(r"\bAC ?-?\d", stray) and re.search(r"\bHD ?\d", stray) for stray in stats.strays):
        raise RuleError("AC is given twice. Start each monster on a new line, with its name.")
    return stats


def _keep_note(stats: Stats, found: Field, value: str) -> None:
    if found.label is Label.SPECIAL:
        stats.texts[Label.SPECIAL] = f"{stats.texts.get(Label.SPECIAL, '')}; {value}"
    if value.lower().strip("-") not in ("", "none", "nil"):
        unlabelled = found.label is Label.NOTES or found.written.lower() == "special"
        stats.notes.append(value if unlabelled else f"{found.written} {value}")


def _first_clause(value: str, label: Label) -> tuple[str, str]:
    """A value ends at a full stop, or at a semicolon unless another attack with its damage follows."""
    depth = depths(value)
    for stop in re.finditer(r"[;|]|(?<!\bft)(?<!\bvs)\. ", value):
        another = label is Label.ATTACKS and re.match(r"; [\w ]{1,30}\(\d{0,2}[d-]\d", value[stop.start() :])
        if not depth[stop.start()] and not another:
            return value[: stop.start()].strip(), value[stop.end() :]
    return value, ""


def _read_number(stats: Stats, found: Field, value: str, many: int | None) -> None:
    fields: dict[str, Any] = {}
    rest = value
    if found.label is Label.HP:
        hp, rest = read_hp(value, many)
        fields = {"hp": hp} if hp else {}
        stats.fields |= fields  # It wins over an average given with the Hit Dice.
    elif found.label in READERS:
        fields, rest = READERS[found.label](value, stats.assumed)
    if found.label is Label.HD:
        fields = {name: read for name, read in fields.items() if name not in stats.fields}
    if not fields or any(stats.fields.get(name, read) != read for name, read in fields.items()):
        stats.notes.append(f"{found.written} {value}".strip())
        stats.assumed.append(f"“{found.written} {value[:30]}” is only a note")
        return
    stats.fields |= fields
    if rest.strip(PUNCTUATION) and re.match(r"[ *]*[,;.|]| and ", rest):
        stats.strays.append(rest.strip(PUNCTUATION))
    elif rest.strip(PUNCTUATION):
        stats.notes.append(f"{found.written} {value}")


def make_monster(name: str, stats: Stats, known: Monster | None) -> Monster:
    """What the line leaves out comes from the `known` monster of that name, unless the line gives both AC and HD."""
    fields, assumed = dict(stats.fields), stats.assumed
    levels = [
        fields.pop("level", None),
        *(int(n[1]) for n in map(CLASS_LEVEL.fullmatch, stats.strays + stats.notes) if n),
    ]
    levels += [
        int(n[1] or n[2])
        for n in map(_LEVEL.search, (name, *stats.notes[:1]))
        if n and not stats.texts.get(Label.SPECIAL)
    ]
    base = known if known and not stats.complete else None
    if "hit_dice" not in fields and (level := next(filter(None, levels), None)):
        fields["hit_dice"] = HitDice(level)
        assumed.append(f"level {level} is {level} HD")
    attacks, damage = stats.texts.get(Label.ATTACKS, ""), stats.texts.get(Label.DAMAGE, "")
    if bonus := re.match(r"([-+]\d{1,2})(?: to hit)? ?(?:,|$|(?=\())", attacks):
        fields, attacks = {"printed_attack_bonus": int(bonus[1])} | fields, attacks[bonus.end() :].strip()
    if attacks or damage:
        fields["routines"] = read_attacks(attacks, damage, assumed)
    notes = [base.notes if base else "", *stats.notes, *stats.strays]
    if len(move := stats.texts.get(Label.MOVE, base.move if base else "")) > 60:
        move, notes = "", [*notes, f"Move {move}"]
    fields |= {"name": name, "move": move, "notes": _joined(notes, assumed)}
    if base:
        assumed.append(f"the rest is as for the usual {base.name}")
        changed = fields.get("hit_dice", base.hit_dice) != base.hit_dice
        monster = replace(base, **(_FROM_HIT_DICE if changed else {}) | fields)
    else:
        monster = Monster(**_defaults(name, fields, stats, known) | fields)
    special = stats.texts.get(Label.SPECIAL, "")
    ghoul = Kind.GHOUL in monster.kinds and "kinds" not in fields
    return replace(monster, routines=_with_hazard(monster.routines, "paralysis" if ghoul else special, assumed))


def _defaults(name: str, fields: dict[str, Any], stats: Stats, known: Monster | None) -> dict[str, Any]:
    defaults: dict[str, Any] = {}
    if "ac" not in fields:
        stats.assumed.append("AC 9 [10]")
    if "hit_dice" not in fields:
        defaults["hit_dice"] = hit_dice_for(fields["hp"][0]) if "hp" in fields else HitDice()
        stats.assumed.append(f"HD {defaults['hit_dice']}")
    if "routines" not in fields:
        stats.assumed.append("one attack for 1d6")
    if "kinds" not in fields:
        defaults["kinds"] = known.kinds if known else _kinds(name, fields["notes"])
        stats.assumed += [f"it counts as {', '.join(defaults['kinds'])}"] if defaults["kinds"] else []
    return defaults


def _kinds(name: str, notes: str) -> tuple[Kind, ...]:
    if re.search(r"(?:^|[;,:] |\b(?:is|are|as|an) )undead\b", notes, re.IGNORECASE):
        name = f"undead {name}"
    name = singular(name).lower()
    kinds = {kind for words, given in _KINDS_BY_NAME if re.search(rf"\b(?:{words})\b", name) for kind in given}
    if kinds & {Kind.UNDEAD, Kind.GIANT}:
        kinds.discard(Kind.PERSON)
    return tuple(kind for kind in Kind if kind in kinds)


def _with_hazard(routines: tuple[Routine, ...], special: str, assumed: list[str]) -> tuple[Routine, ...]:
    """Poison that is listed as special goes on the sting or the bite, and paralysis on every attack."""
    clauses = (re.sub(r"save vs\.? ", "", clause, flags=re.IGNORECASE) for clause in special.split(";"))
    own = (_NOT_ITS_BITE.split(clause)[0] if "immun" in clause.lower() else clause for clause in clauses)
    hazards = (hazard_in(piece) for clause in own for piece in clause.split(",") if not _NOT_ITS_BITE.search(piece))
    hazard = next((one for one in hazards if one in (Hazard.POISON, Hazard.PARALYSIS)), None)
    attacks = [attack for routine in routines for attack in routine]
    if hazard is None or not attacks or any(attack.hazard for attack in attacks):
        return routines
    by_name = ([one for one in attacks if word in one.name.lower()] for word in ("sting", "bite"))
    carriers = next(filter(None, by_name), attacks) if hazard is Hazard.POISON else attacks
    assumed.append(f"{'a hit' if carriers is attacks else carriers[0].name} calls for a save against {hazard}")
    marked = {one: replace(one, hazard=hazard, note=f"{hazard}, {one.note}".strip(", ")[:200]) for one in carriers}
    return tuple(tuple(marked.get(attack, attack) for attack in routine) for routine in routines)


def _joined(notes: list[str], assumed: list[str]) -> str:
    joined = "; ".join(filter(None, (note.replace(BULLET, "").strip() for note in notes)))
    if len(joined) > LONGEST_NOTES:
        assumed.append(f"the notes are cut at {LONGEST_NOTES:,} characters")
    return " ".join(joined[:LONGEST_NOTES].split()).strip(" ,;:.|([")
