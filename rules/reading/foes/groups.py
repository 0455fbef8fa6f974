"""Reading the foes that a referee types or pastes: names with counts, and stat lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import capwords

from rules.errors import RuleError
from rules.fights.groups import TOO_MANY, FoeGroup
from rules.fights.monsters import LONGEST_NAME, MOST_FOES, Monster
from rules.names import nearest_names
from rules.plurals import is_plural, singular
from rules.reading.foes.known import Monsters
from rules.reading.stat_lines.entries import FoeText, find_entries
from rules.reading.stat_lines.headings import Heading, read_heading, split_list
from rules.reading.stat_lines.labels import CORE, PUNCTUATION, find_fields, tidy_lines
from rules.reading.stat_lines.numbers import CLASS_LEVEL
from rules.reading.stat_lines.reading import make_monster, read_stats
from rules.rolls.amounts import ONE, Amount

LONGEST_TEXT = 4_000
_UNNAMED = "Unnamed"


class UnknownMonster(RuleError):
    """A name with no numbers, built in or remembered."""

    def __init__(self, name: str, nearest: list[str]) -> None:
        hint = f" Did you mean {' or '.join(nearest)}?" if nearest else ""
        super().__init__(f"I have no numbers for “{name}”.{hint} Or give them, as in {name}: AC 7, HD 2.")
        self.name, self.nearest = name, nearest


def read_foes(text: str, remembered: Iterable[Monster] = (), *, any_name: bool = False) -> tuple[FoeGroup, ...]:
    """Nothing is rolled. With `any_name`, a name needs no numbers, and `ogre: 8` gives its Dexterity."""
    if len(text) > LONGEST_TEXT:
        raise RuleError(f"Foes can be at most {LONGEST_TEXT:,} characters long. Add the rest afterwards.")
    reader = _Reader(Monsters(remembered), any_name)
    groups: list[FoeGroup] = []
    for entry in find_entries(text, reader.is_known):
        for group in reader.with_stats(entry) if entry.stats else reader.names(entry):
            groups.append(group)
            # Judged by the most that the dice could give, so that a refusal never depends on them.
            if (most := sum(one.count.most for one in groups)) > MOST_FOES:
                raise RuleError(f"{TOO_MANY} That could make {most:,}.")
    if not groups:
        raise RuleError("Name some foes, such as: 8 goblins, ogre.")
    return tuple(groups)


def read_one(text: str, name: str, remembered: Iterable[Monster] = ()) -> FoeGroup:
    """One creature's numbers. Where they have no name in front, they get this one."""
    first = next(find_fields(" ".join(tidy_lines(text[:200]))), None)
    [group, *more] = read_foes(f"{_UNNAMED}: {text}" if first and not first.start else text, remembered)
    if more or group.count != ONE:
        raise RuleError("Give the numbers of just one, such as: AC 7, HD 1, Atk spear (1d6).")
    return replace(group, monster=replace(group.monster, name=name)) if group.monster.name == _UNNAMED else group


class _Reader:
    def __init__(self, monsters: Monsters, any_name: bool) -> None:
        self.monsters, self.any_name = monsters, any_name
        self.looks_left = 4 * MOST_FOES

    def is_known(self, text: str) -> bool:
        self.looks_left -= 1
        if self.looks_left < 0:
            raise RuleError(f"That is too many lines. {TOO_MANY}")
        try:
            pieces = split_list(text)[: MOST_FOES + 1]
            return bool(pieces) and all(self.monsters.find(read_heading(piece).name) for piece in pieces)
        except RuleError:
            return False

    def names(self, entry: FoeText) -> Iterator[FoeGroup]:
        pieces = [piece for line in (entry.heading, *entry.description) for piece in split_list(line)]
        while pieces:
            piece = pieces.pop(0)
            if pieces and not self.any_name and not self.is_known(piece):
                # An index's "Rat, Giant".
                inverted = read_heading(f"{piece}, {pieces[0]}") if not re.search(r"^\d|\d.?$", pieces[0]) else None
                if inverted and self.monsters.find(inverted.name):
                    piece = f"{piece}, {pieces.pop(0)}"
            yield self.named(read_heading(piece))

    def named(self, heading: Heading) -> FoeGroup:
        heading = self.settle_number(heading)
        name, assumed = heading.name or ("Foe" if self.any_name else ""), []
        if not name:
            raise RuleError("A number needs a name after it, such as: 8 goblins.")
        remark = " ".join(heading.remarks)
        sized = self.monsters.find(f"{remark} {name}") if remark else None
        known = sized or self.monsters.find(name) or self.monsters.find(re.sub("(?i)^the ", "", name))
        if known is None and not self.any_name:
            nearest = nearest_names(singular(name[:LONGEST_NAME]), self.monsters.names)
            raise UnknownMonster(name[:LONGEST_NAME].strip(), nearest)
        typed = name if heading.count in (None, ONE) else singular(name)
        monster = known or Monster(typed)
        if heading.count is None and is_plural(name) and known and not is_plural(known.name):
            assumed.append("there is one, since no number was given")
        if remark and not sized:
            monster = replace(monster, notes=f"{monster.notes}; {remark}".strip("; "))
            assumed.append(f"“{remark[:40]}” is only a note")
        if heading.dexterity is not None:
            monster = replace(monster, dexterity=heading.dexterity)
        return FoeGroup(
            monster, heading.count or ONE, tuple(assumed), False, known is not None, typed, _disguise(heading)
        )

    def settle_number(self, heading: Heading) -> Heading:
        name, number = heading.name, heading.number.lstrip(": ")
        if not number:
            return heading
        if self.any_name and heading.number[0] == ":" and number.isdigit() and heading.dexterity is None:
            return replace(heading, dexterity=int(number))
        if heading.number[0] != ":" and (
            self.monsters.find(f"{name} {number}") or (self.any_name and not heading.count)
        ):
            return replace(heading, name=f"{name} {number}")
        name = name[:LONGEST_NAME]
        raise RuleError(f"What is the {number} after “{name}”? Write {name} x{number}, or {name} dex {number}.")

    def with_stats(self, entry: FoeText) -> Iterator[FoeGroup]:
        *others, last = split_list(entry.heading) or [""]
        if others and self.is_known(", ".join(others)) and any(read_heading(one).count for one in (*others, last)):
            yield from (self.named(read_heading(piece)) for piece in others)
        else:
            last = entry.heading
        title, *prose = re.split(r"(?::|(?<=[\w)\]]{3})\.| -) (?![\dx(])", last.rstrip(PUNCTUATION + "(["), maxsplit=1)
        if (level := CLASS_LEVEL.fullmatch(title.rpartition(", ")[2])) and ", " in title:  # It is no part of the name.
            title, prose = title.rpartition(", ")[0], [level[0], *prose]
        heading = read_heading(title)
        sentence = re.fullmatch(r"(.{3,200}(?<!evel) )(\d{1,2} [^\d]{2,40})", last.rstrip(PUNCTUATION + "(["))
        if heading.count is None and sentence and is_plural(sentence[2]):  # As in "Here sleep 3 goblins (AC 6".
            heading, prose = read_heading(sentence[2]), [sentence[1]]
        if heading.number.startswith(":"):
            heading = self.settle_number(heading)
        if not heading.name:
            raise RuleError("A stat line starts with a name, such as: Cave Bear: AC 7, HD 4+1.")
        if len(heading.name) > LONGEST_NAME or any(
            found.label in CORE for found in find_fields(_without_commas(heading.name))
        ):
            raise RuleError(f"I cannot find a name in “{title[:60]}”. Start with a short one and a colon.")
        yield from self.pasted(heading, [*prose, " ".join(entry.description)], "\n".join(entry.stats))

    def pasted(self, heading: Heading, prose: list[str], text: str) -> Iterator[FoeGroup]:
        count, name = heading.count, _without_commas(heading.name) + heading.number
        stats = read_stats(text, count.plus if count and not count.count else None)
        more = [stray for stray in stats.strays if self.is_known(stray.removeprefix("and "))]
        stats.strays = [stray for stray in stats.strays if stray not in more]
        stats.notes = [*heading.remarks, *(line.strip(PUNCTUATION) for line in prose), *stats.notes]
        if heading.dexterity is not None:
            stats.fields["dexterity"] = heading.dexterity
        listed = len(stats.fields.get("hp", ()))
        if count is None and listed > 1 and is_plural(name):
            count = Amount(plus=listed)
        elif count is None and is_plural(name):
            stats.assumed.append("there is one, since no number was given")
        if listed > 1 and (count or ONE) != Amount(plus=listed):
            stats.assumed.append(f"the {listed} HP listed are dealt out in turn")
        known = self.monsters.find(name)
        typed = name if count in (None, ONE) else singular(name)
        monster = make_monster(known.name if known else _capitalized(typed), stats, known)
        worth_keeping = known is None or stats.complete
        yield FoeGroup(
            monster, count or ONE, tuple(dict.fromkeys(stats.assumed)), worth_keeping, True, typed, _disguise(heading)
        )
        for stray in more:
            yield from self.names(FoeText(stray.removeprefix("and ")))


def _capitalized(name: str) -> str:
    return capwords(name) if name.isupper() or name.islower() else name


def _disguise(heading: Heading) -> str:
    return _capitalized(heading.disguise if heading.count in (None, ONE) else singular(heading.disguise))


def _without_commas(name: str) -> str:
    """Commas part the names in a list of targets. "Bee, Giant" is a Giant Bee."""
    noun, _, adjective = name.partition(", ")
    return f"{adjective} {noun}" if adjective.isalpha() else " ".join(re.sub("[,;]", " ", name).split())
