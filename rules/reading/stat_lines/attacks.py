"""Reading attacks and damage: `2 claws (1d3), bite (1d6)`, or `#AT 3` with `D 1-3/1-3/1-6`."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from rules.characters.classes import Hazard
from rules.errors import require_within
from rules.fights.monsters import D6, LONGEST_NAME, MOST_ATTACKS, MOST_ROUTINES, MonsterAttack, Routine
from rules.names import name_key, plain
from rules.reading.amounts import read_amount
from rules.reading.stat_lines.labels import balanced, depths
from rules.rolls.amounts import Amount

LONGEST_ATTACKS = 600
_UNIT = r" ?(?:turn|round|rd|level|hour|day|minute|feet|foot|ft|str|con\b|dex|time|in \d|/ ?day|['\"%])"
_PLUS = rf"(?: ?[-+] ?\d{{1,3}}(?!\d|d\d| ?- ?\d|{_UNIT}))?"
_DICE = re.compile(rf"(?<![\w+-])(\d{{0,3}} ?d\d{{1,3}}|\d{{1,3}} ?- ?\d{{1,3}})(?!\d|{_UNIT})({_PLUS})", re.IGNORECASE)
_FLAT = re.compile(rf"(\d{{1,3}})(?![\dd]| ?[-x] ?\d|{_UNIT})()", re.IGNORECASE)
_POINTS = re.compile(r"^ ?(?:hp|hit points?|points?|pts?)?(?: of)? ?(?:damage|dmg)?(?: ?each)?\b", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"(\d{1,3})(?: ?- ?(\d{1,2})(?= [a-z]))?(?: ?x(?![a-z]) ?| (?!d\d)|$|(?=\())", re.IGNORECASE)
_TIMES_AFTER = re.compile(r"\( ?x ?(\d{1,2}) ?\)|(?<!\w)x ?(\d{1,2})\b(?![-d]|[^(]{0,200}\))", re.IGNORECASE)
_NUMBER_WORDS = re.compile(r"\b(?:(one)|(two)|(three)|(four)|(five)|(six))\b(?= )", re.IGNORECASE)
_OR = re.compile(r",? or ", re.IGNORECASE)
_NEXT_ATTACK = r"(?<=\)) (?=[a-z ]{2,30}\(\d{0,2}[d-]\d)"
_AND = re.compile(
    rf"[,;&]| and |/(?! ?(?:day|round|rd|turn))|(?<=\)) ?\+? ?(?=\d)|(?<=\)) ?\+|{_NEXT_ATTACK}", re.IGNORECASE
)
_AND_OR_PLUS = re.compile(rf"{_AND.pattern}|\+(?= ?\d{{1,2}} [a-z])", re.IGNORECASE)
_NOTHING = re.compile(r"none|nil|n/a|0|-+", re.IGNORECASE)
_USUAL_DAMAGE = re.compile(r"weapon|see (?:below|text|above)|^$", re.IGNORECASE)
_HARMLESS = re.compile(r"special|breath|gaze|spell|charm|shriek|song|wail|web", re.IGNORECASE)
_NO_DAMAGE = re.compile(r"^no damage,? ?", re.IGNORECASE)
_HAZARDS = (
    ("no sav", None),
    ("poison|venom", Hazard.POISON),
    ("paraly", Hazard.PARALYSIS),
    ("or die", Hazard.DEATH),
    (r"petrif|to stone|\bsave\b", Hazard.OTHER),
)
_EFFECT = re.compile(
    r"poison|venom|paraly|petrif|drain|disease|special|sav|stone|charm|rot\b|^0$|nil|none", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class _Part:
    """One attack as far as it is written. `stated` is whether anything was said of its damage."""

    name: str = ""
    times: int = 1
    damage: Amount | None = None
    stated: bool = False
    note: str = ""


def hazard_in(text: str) -> Hazard | None:
    return next((hazard for words, hazard in _HAZARDS if re.search(words, text, re.IGNORECASE)), None)


def read_attacks(attacks: str, damage: str, assumed: list[str]) -> tuple[Routine, ...]:
    """Either text may be empty. What had to be guessed is added to `assumed`."""
    require_within("The length of a monster's attacks", len(attacks) + len(damage), 0, LONGEST_ATTACKS)
    if _NOTHING.fullmatch(attacks) and (not damage or _NOTHING.fullmatch(damage)):
        return ()
    if rate := re.fullmatch(r"([1357]) ?/ ?([12])", attacks):
        attacks = str(max(1, int(rate[1]) // int(rate[2])))
        assumed.append(f"{rate[0]} attacks are taken as {attacks} a round")
    listed = re.fullmatch(r"([^(]{1,200}?) \(?((?:\d{0,2}[d-][\d+-]{1,6}/){1,9}\d{0,2}[d-][\d+-]{1,6})\)?", attacks)
    if listed and not damage and not _DICE.search(listed[1]):  # As in "claw/claw/bite (1d3/1d3/1d6)".
        attacks, damage = listed.groups()
    named = [[part for text in _parts(choice) for part in _attack(text, assumed)] for choice in _choices(attacks)]
    named = [parts for parts in named if parts]
    dealt = [[_damage(text) for text in _split(choice, _AND)] for choice in _choices(damage)]
    choices = _paired(named or [[]], [parts for parts in dealt if parts], assumed) or [[_Part()]]
    require_within("The number of choices of attack", len(choices), 1, MOST_ROUTINES)
    return tuple(dict.fromkeys(_finished(parts, assumed) for parts in _sharing_damage(choices)))


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    depth, pieces, start = depths(text), [], 0
    for found in separator.finditer(text):
        if not depth[found.start()]:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def _choices(text: str) -> list[str]:
    """ "1d6 or by weapon" is one choice, and so is "bite, save or die"."""
    choices: list[str] = []
    for piece in _split(text, _OR):
        if (
            choices
            and re.match(r"(?:by|as|per) weapon|weapon(?: ?\+ ?\d)?$|die\b|be ", piece, re.IGNORECASE)
            and (not piece.lower().startswith("weapon") or _DICE.match(choices[-1]))
        ):
            choices[-1] += f" or {piece}"
        else:
            choices.append(piece[1:-1] if piece[0] + piece[-1] == "[]" else piece)
    return choices


def _parts(choice: str) -> list[str]:
    """In "bite, 1d6" and "bite (1d6), poison" the second piece is no attack of its own."""
    parts: list[str] = []
    for piece in _split(choice, _AND if _DICE.search(choice) else _AND_OR_PLUS):
        dice_alone = _DICE.fullmatch(piece) and parts and not _DICE.search(parts[-1])
        if parts and (
            dice_alone or re.fullmatch(r"poison|paralysis|disease|(?:save|range) .*|[^(]*\d'", piece, re.IGNORECASE)
        ):
            parts[-1] += f" {piece}"
        else:
            parts.append(piece)
    return parts


def _times(text: str, assumed: list[str]) -> tuple[str, int, bool]:
    """The text without its number of attacks, that number, and whether it stood first."""
    text, times = _NUMBER_WORDS.sub(lambda word: str(word.lastindex), text), 1
    before = _TIMES_BEFORE.match(text)
    if before:
        text, times = text[before.end() :], int(before[1])
        if before[2]:
            assumed.append(f"{before[0].strip()} attacks are taken as {times}")
    elif after := _TIMES_AFTER.search(text):
        text, times = text[: after.start()] + text[after.end() :], int(after[1] or after[2])
    require_within("The number of attacks", times, 1, MOST_ATTACKS)
    return text, times, before is not None


def _attack(text: str, assumed: list[str]) -> list[_Part]:
    text, times, counted_first = _times(text, assumed)
    name, bracket, inside = text.replace("[", "(").replace("]", ")").partition("(")
    if dice := _DICE.search(name):
        name, inside = name[: dice.start()], f"{name[dice.start() :]}{bracket}{inside}"
        if not name.strip() and not _EFFECT.search(rest := _damage(inside).note) and rest.isalpha():
            name, inside = rest, dice[0]
    elif not bracket and "+" in name and _EFFECT.search(name):
        name, _, note = name.partition("+")
        return [_Part(name.strip(), times, note=note.strip())]
    name, inside = re.sub(r" (?:for|at|doing)$", "", name.strip(" :@-")), balanced(inside)
    if bonus := re.match(r"([-+]\d{1,2})(?: to hit)?[,;] ?(.+)", inside):
        inside = f"{bonus[2]}, to hit {bonus[1]}"
        assumed.append(f"{bonus[1]} to hit with {name or 'one attack'} is only a note")
    listed = _split(inside, _AND)
    if len(listed) == times > 1 and all(_DICE.match(piece) or _FLAT.fullmatch(piece) for piece in listed):
        return [replace(_damage(piece), name=name) for piece in listed]
    if counted_first and not name and listed and not _DICE.search(inside) and not _EFFECT.search(inside):
        # Labyrinth Lord's "3 (2 claws, bite)" and "1 (bite)".
        within = [part for piece in listed if not _FLAT.fullmatch(piece) for part in _attack(piece, assumed)]
        if len(within) == 1 or sum(part.times for part in within) == times:
            return within if len(within) > 1 else [replace(within[0], times=times)]
    dealt = _damage(inside) if inside else _Part()
    return [replace(dealt, name=name, times=times * dealt.times)]


def _damage(text: str) -> _Part:
    times = 1
    if repeat := re.match(r"(\d{1,2}) ?x ?(?=\d{0,2}d\d|\d{1,2}-\d)", text) or re.search(r"\(? ?x ?([2-9])\)?$", text):
        text, times = (text[: repeat.start()] + text[repeat.end() :]).strip(), int(repeat[1])
    require_within("The number of attacks", times, 1, MOST_ATTACKS)
    if _NO_DAMAGE.match(text):
        return _Part("", times, None, True, _NO_DAMAGE.sub("", text))
    flat, dice = _FLAT.match(text), _DICE.search(text)
    found = dice if dice and (not flat or dice.start() == 0 or text[flat.end() :].startswith("+,")) else flat
    if found is None:
        stated = bool(_EFFECT.search(text) or _HARMLESS.search(text)) and not _USUAL_DAMAGE.search(text)
        return _Part("", times, None, stated, text)
    amount = read_amount(found[1])
    amount = replace(amount, plus=amount.plus + int(found[2].replace(" ", "") or 0))
    rest = f"{text[: found.start()]} {_POINTS.sub('', text[found.end() :])}"
    return _Part("", times, amount if amount.most > 0 else None, True, rest)


def _paired(named: list[list[_Part]], dealt: list[list[_Part]], assumed: list[str]) -> list[list[_Part]]:
    """The attacks of one label with the damage of another."""
    if not dealt:
        return [parts for parts in named if parts]
    if len(named) == len(dealt) == 1 and len(_each(named[0])) == 1 < len(dealt[0]):
        assumed.append("one attack with several kinds of damage is taken as a choice")
        dealt = [[part] for part in dealt[0]]
    choices = []
    for position in range(max(len(named), len(dealt))):
        attacks, damages = named[min(position, len(named) - 1)], dealt[min(position, len(dealt) - 1)]
        if position >= len(named) and len(damages) != len(dealt[0]):
            attacks = []
        if position >= len(dealt) and len(damages) > 1:
            choices.append(attacks)
        else:
            choices.append(_one_routine(attacks, damages, assumed))
    return choices


def _one_routine(attacks: list[_Part], damages: list[_Part], assumed: list[str]) -> list[_Part]:
    if len(_each(attacks)) == len(_each(damages)):
        attacks, damages = _each(attacks), _each(damages)
    elif len(_each(damages)) == 1 and attacks:
        damages = damages * len(attacks)
    elif len(attacks) != len(damages) or len(_each(damages)) > len(damages):
        if attacks:
            assumed.append("the attacks and the damage differ in number, so there is an attack for each damage")
        return damages
    return [
        replace(dealt, name=attack.name, times=attack.times, note=f"{attack.note} {dealt.note}")
        if dealt.stated or not attack.stated
        else attack
        for attack, dealt in zip(attacks, damages, strict=True)
    ]


def _each(parts: list[_Part]) -> list[_Part]:
    return [replace(part, times=1) for part in parts for _ in range(part.times)]


def _sharing_damage(choices: list[list[_Part]]) -> list[list[_Part]]:
    """In "sword or whip (2d6)" both do 2d6."""
    last = choices[-1][0]
    if all(len(parts) == 1 for parts in choices) and last.damage and not any(p[0].stated for p in choices[:-1]):
        return [[replace(part, damage=last.damage, stated=True)] for [part] in choices]
    return choices


def _finished(parts: list[_Part], assumed: list[str]) -> Routine:
    attacks = []
    for part in parts:
        name, note = plain(part.name), _bare(part.note)
        if len(name) > LONGEST_NAME or not name_key(name):
            name, note = "blow", _bare(f"{name} {note}")
        damage = part.damage if part.stated or _HARMLESS.match(name) else D6
        if not part.stated and damage:
            assumed.append(f"{name} does 1d6")
        if part.damage and note == str(damage):  # As in "4-10 (2d4+2)".
            note = ""
        if part.damage and _DICE.search(note) and not re.search(r"\bor\b", note):
            assumed.append(f"{name} does {damage}, and “{note}” is yours to roll")
        attacks.append(MonsterAttack(name, damage, part.times, hazard_in(f"{name} {note}"), note))
    alike = groupby(attacks, key=lambda attack: replace(attack, times=1))
    return tuple(replace(attack, times=sum(one.times for one in same)) for attack, same in alike)


def _bare(note: str) -> str:
    return re.sub(r"^(?:plus|and) ", "", plain(re.sub(r"[()\[\]]", " ", note)).strip(" ,;+&"))
