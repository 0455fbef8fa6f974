"""The monsters that need no numbers: the built-in ones, and those that a referee has entered."""

from collections.abc import Iterable
from dataclasses import replace

from rules.fights import bestiary
from rules.fights.monsters import Monster
from rules.names import name_key
from rules.plurals import plural, singular
from rules.reading.stat_lines.attacks import read_attacks
from rules.reading.stat_lines.labels import Label
from rules.reading.stat_lines.numbers import READERS


def _monster(row: str) -> Monster:
    name, ac, hit_dice, attacks, move, xp, kinds, notes = map(str.strip, row.split("|"))
    return Monster(
        name,
        int(ac),
        routines=read_attacks(attacks, "", []),
        kinds=tuple(bestiary.KINDS[letter] for letter in kinds),
        printed_xp=int(xp),
        move=move,
        notes=notes,
        **READERS[Label.HD](hit_dice, [])[0],
    )


BESTIARY = tuple(sorted(map(_monster, bestiary.TABLE.strip().splitlines()), key=lambda monster: monster.name))
_BUILT_IN = {
    name_key(spelling): replace(monster, name=name)
    for monster in BESTIARY
    for name in (monster.name, *bestiary.OTHER_NAMES.get(monster.name, ()))
    for spelling in (name, plural(name))
}


class Monsters:
    """The monsters known by name. A referee's own come before the built-in ones."""

    def __init__(self, remembered: Iterable[Monster] = ()) -> None:
        self._own = {name_key(monster.name): monster for monster in remembered}

    def find(self, name: str) -> Monster | None:
        """By its name, its plural or the index's "Rat, Giant". Never by a name that is only alike."""
        noun, _, adjective = name.partition(", ")
        names = (name, f"{adjective} {noun}") if adjective else (name,)
        keys = [name_key(spelling) for one in names for spelling in (one, singular(one), one.removesuffix("s"))]
        return next((known[key] for known in (self._own, _BUILT_IN) for key in keys if key in known), None)

    @property
    def names(self) -> list[str]:
        built_in = (monster.name for monster in BESTIARY if name_key(monster.name) not in self._own)
        return [*(monster.name for monster in self._own.values()), *built_in]
