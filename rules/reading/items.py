"""Reading an item as people type it: its count, its bonus, and the catalogue's entry whose rules it follows."""

import re
from dataclasses import dataclass

from rules.errors import RuleError
from rules.gear.equipment import MISSILES, Armor, Ware, Weapon, endings, find_ware, spelling
from rules.names import keyboard_marks, plain
from rules.reading.amounts import DICE, SPELT, read_number
from rules.reading.notation import WHOLE_NUMBER
from rules.rolls.expressions import Expression

MOST_QUANTITY, MOST_BONUS = 9_999, 9


def _words(text: str) -> frozenset[str]:
    return frozenset(map(spelling, text.split()))


_MEASURE = r"(?:ft|foot|feet|inch|inches|lbs?|pounds?|handed|hander|headed|sided|league|year|[gsc]p)\b|'"
_COUNT_FIRST = re.compile(
    rf"({DICE}|{WHOLE_NUMBER}|{SPELT}|an?)(?: ?× ?| ?[x*] | )(?!{_MEASURE})(?=.)", re.IGNORECASE | re.ASCII
)
_COUNT_LAST = re.compile(
    rf"(?: \(?[x*]|(?<![0-9]) ?\(?×| ×) ?({WHOLE_NUMBER})\)?(?= \(|$)| ?\(({WHOLE_NUMBER})\)$", re.IGNORECASE
)
_IN_A_QUIVER = re.compile(r"^(?:an? )?(?:quiver|case) (?:of|with) (?=[0-9]+ (?:arrow|bolt|quarrel))", re.IGNORECASE)
_BONUS = re.compile(r"(?:(?<![0-9])\+ ?|\bplus |(?<![^\s(\[,])-)([0-9]+)(?![0-9%']|[d.,][0-9]| ?(?:[gsc]p|ft|lb)\b)")
_LOOSE_MINUS = re.compile(r" ?- ?([1-9])$")
_BESIDE_A_NAME = re.compile(r"^[0-9][0-9,]* (?!f)|[-+][0-9]| [x×][0-9,]+(?= \(|$)|\[.*| \(.*\)$")
_SEPARATOR = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<![0-9d,])" + WHOLE_NUMBER + r"|([,;\n])")

# A last word that names a kind of weapon: what it is by default, and what other words make of it.
_FAMILIES = {
    "sword": {"": "Long sword", "short": "Short sword", "twohanded": "Two-handed sword", "great": "Two-handed sword"},
    "bow": {"": "Long bow", "short": "Short bow"},
    "axe": {"": "Hand axe", "battle": "Battle axe", "great": "Battle axe", "twohanded": "Battle axe"},
    "crossbow": {"": "Light crossbow", "heavy": "Heavy crossbow"},
}
_MUCH_LIKE = {
    word: name
    for name, words in {
        "Long sword": "broadsword scimitar sabre saber",
        "Polearm": "halberd glaive",
        "Dagger": "knife dirk",
        "Spear": "javelin",
        "Hand axe": "hatchet",
        "Club": "cudgel",
        "Shield": "buckler",
    }.items()
    for word in _words(words)
}
_IF_SPECIAL = {"hammer": "Warhammer", "bullet": "Sling stones"}
_ARMOR_OR_NOT = _words("leather chain plate")
_OF_ARMOR = _words("elven elfin elvish dwarven dwarvish studded boiled field mithril mithral magic cursed suit")
_UNKNOWN_ARMOR = _words(
    "armor mail ringmail scalemail splint splintmail banded brigandine breastplate cuirass hauberk gambeson lamellar"
)
_STUFF_OF_ARMOR = _words("scale padded quilted studded splinted half")
_GARMENTS = _words("shirt coat jerkin jack jacket vest corselet byrnie")
_NOT_ARMS = _words("scroll spell potion wand book map toy statue statuette figurine painting tapestry")
_CHARMS = _words(
    "ring cloak cape robe amulet talisman medallion necklace pendant brooch charm bracers bracelet belt girdle "
    "boots gloves gauntlets helm helmet circlet scarab protection defense defence"
)
_USED_UP = ("Torches", "Lantern", "Trail rations", *MISSILES.values())


@dataclass(frozen=True, slots=True)
class Counted:
    """`count` is None where none was written."""

    name: str
    count: Expression | None = None

    @property
    def fixed(self) -> int | None:
        """The count, where it may not be dice."""
        if self.count and self.count.least != self.count.most:
            raise RuleError(f"Say how many {self.name} with a number, not with dice.")
        return self.count.most if self.count else None


def read_count(text: str) -> Counted:
    """Such as "3 gems", "two daggers", "2d6 arrows" or "Torches ×6". A "10 ft pole" is one thing."""
    text = plain(text)
    if find_ware(text):
        return Counted(text)
    text = _IN_A_QUIVER.sub("", text)
    marked = keyboard_marks(text)
    found = _COUNT_LAST.search(marked) or _COUNT_FIRST.match(marked)
    name = found and plain(f"{text[: found.start()]} {text[found.end() :]}")
    if not found or not name or name.lower().startswith("of "):
        return Counted(text)
    # The 12 of "Wand of fire (12)" is its charges.
    if found.lastindex == 2 and not (find_ware(bare := read_bonus(name)[0]) or bare.split(" of ")[0].endswith("s")):
        return Counted(text)
    written = found[found.lastindex or 1].lower()
    count = read_number("1" if written in ("a", "an") else written)
    if not 1 <= count.most <= MOST_QUANTITY:
        raise RuleError(f"“{text}”: a count is from 1 to {MOST_QUANTITY:,}.")
    return Counted(name, count)


def split_list(text: str) -> list[str]:
    """The things in a list. The commas of "1,200 gp" and "Sword, two-handed" part nothing."""
    cuts = [found.start() for found in _SEPARATOR.finditer(text) if found[1]]
    things: list[str] = []
    for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True):
        part = re.sub("^(?:and|&) ", "", plain(text[start + 1 : end]), flags=re.IGNORECASE)
        if things and part and text[start] == "," and _carries_on(things[-1], part):
            things[-1] += f", {part}"
        elif part:
            things.append(part)
    return things


def _carries_on(before: str, part: str) -> bool:
    if re.match(r"[-+][0-9](?:$| (?:vs|versus|against)\b)", keyboard_marks(part), re.IGNORECASE):
        return True
    first, second = (_BESIDE_A_NAME.sub("", one).strip() for one in (before, part))
    whole = find_ware(f"{first}, {second}")
    # "Sling, stones" are two things.
    return whole is not None and find_ware(first) in (None, whole)


def read_bonus(name: str) -> tuple[str, int]:
    """The name without its bonus, and the bonus: "Sword (-1)", "+1 sword" and "Sword + 1" all have one."""
    marked = keyboard_marks(name)
    found = _BONUS.search(marked)
    if not found and (loose := _LOOSE_MINUS.search(marked)) and _may_have_a_bonus(name[: loose.start()]):
        found = loose
    if not found:
        return name, 0
    bare = (
        plain(re.sub(r"\( *\)|\[ *\]", "", f"{name[: found.start()]} {name[found.end() :]}"))
        .replace(" ,", ",")
        .strip(", ")
    )
    if len(found[1]) > 1 and not ware_for(bare, special=True):
        return name, 0
    if len(found[1]) > 1:
        raise RuleError(f"A bonus is from -{MOST_BONUS} to +{MOST_BONUS}.")
    return (bare, int(found[1]) * (-1 if "-" in found[0] else 1)) if bare else (name, 0)


def _may_have_a_bonus(name: str) -> bool:
    return bool(ware_for(name, special=True) or _words(name) & (_CHARMS | _UNKNOWN_ARMOR))


def ware_of(name: str, *, special: bool = False) -> Ware | None:
    """Like `ware_for`, for a whole name. In "Sword +1 flame tongue" the bonus ends what it is."""
    bare, bonus = read_bonus(name)
    ware = ware_for(bare, special=special or bool(bonus))
    if ware or not bonus or _words(re.sub(r"\W", " ", bare)) & _NOT_ARMS:
        return ware
    return ware_for(_BONUS.split(keyboard_marks(name))[0].strip(" (,"), special=True)


def ware_for(name: str, *, special: bool = False) -> Ware | None:
    """The entry whose rules a name with no bonus in it follows. `special` is for what has a bonus or is magic."""
    if ware := find_ware(name):
        return find_ware("Warhammer") if special and ware.name == "Hammer" else ware
    head, aside, tail = _phrases(name)
    words = _words(f"{head} {aside}")
    if words & _NOT_ARMS or (":" in name and not special):
        return None
    words |= _words(re.sub(r"[,()]", " ", "".join(re.split("[,(]", tail, maxsplit=1)[1:])))
    if spelling(head) in ("suit", "quiver", "case") and tail:
        return ware_for(tail, special=special)
    ware = _named_last(head, words, special=special, of_something=bool(tail))
    if ware or not (special and aside) or words & _CHARMS:
        return ware
    return _named_last(aside, words, special=special, of_something=False)


def _named_last(phrase: str, words: frozenset[str], *, special: bool, of_something: bool) -> Ware | None:
    for ending in endings(phrase):
        key = spelling(ending)
        if family := _FAMILIES.get(key):
            words |= {"twohanded"} if words & {"2handed", "2h", "handed"} and "one" not in words else set()
            return find_ware(next((name for word, name in family.items() if word in words), family[""]))
        ware = find_ware((_MUCH_LIKE | _IF_SPECIAL if special else _MUCH_LIKE).get(key, ending))
        # "Boot leather" and "Gold chain" are no armor, but "Elven chain" and "Black leather +1" are.
        if key in _ARMOR_OR_NOT:
            return ware if words & _OF_ARMOR or (special and not words & {"gold", "silver"}) else None
        if isinstance(ware, Weapon | Armor):
            return ware
        # A "Bolt of silk" is no missile.
        if ware and ware.name in _USED_UP and (special or not of_something) and "lightning" not in words:
            return ware
    return None


def _phrases(name: str) -> tuple[str, str, str]:
    """What it is, what follows a comma or a bracket, and what it is of."""
    before, *of = re.split(r" (?:of|with|for|vs\.?) ", keyboard_marks(name).casefold(), maxsplit=1)
    head, *aside = re.split(r"[,(]", before.replace(":", " "), maxsplit=1)
    return head.strip(), re.sub(r"[,()]", " ", "".join(aside)).strip(), "".join(of)


def sounds_like_armor(name: str) -> bool:
    """As "Ring mail" does, which the catalogue lacks."""
    head, aside, tail = _phrases(read_bonus(name)[0])
    last = (tail if spelling(head) == "suit" else head).split()[-1:]
    noun, words = _words("".join(last)), _words(f"{head} {aside}")
    made_of = words & (_ARMOR_OR_NOT | _STUFF_OF_ARMOR | _UNKNOWN_ARMOR)
    alone = words <= _STUFF_OF_ARMOR | _ARMOR_OR_NOT
    return bool(noun & _UNKNOWN_ARMOR or (made_of and (alone or noun & _GARMENTS))) and not words & _NOT_ARMS


def sounds_like_no_weapon(name: str) -> bool:
    """As "Ring of protection" does."""
    return bool(_words(re.sub(r"\W", " ", name)) & (_CHARMS | _NOT_ARMS | _UNKNOWN_ARMOR))
