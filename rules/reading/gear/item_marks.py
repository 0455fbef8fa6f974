"""Reading what is written beside an item's name: its worth, its weight, and that it is magic."""

import re

from rules.errors import RuleError
from rules.reading.amounts import DIE
from rules.reading.coins import COIN
from rules.reading.notation import WHOLE_NUMBER


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_NUMBER = rf"(?:{DIE}|{WHOLE_NUMBER}(?:\.[0-9]{{1,3}})?)"
_SUM = rf"{_NUMBER}(?: ?[-+x×*] ?{_NUMBER}){{0,3}} ?{COIN}\b"
_MONEY = rf"(?<![\w,.]){_SUM}(?: {_SUM}){{0,2}}"
_EACH = r"(?:each|ea\b\.?|apiece|a piece|per (?!level)[a-z]+)"
_IN_ALL = r"(?:(?:a |in )?total(?:l?ing)?(?: of)?|in all|(?:al)?together|combined|for (?:the (?:lot|set|pair)|all))"
_VALUE = r"(?:(?:is |are )?(?:worth|valued at|(?:with a )?value(?:d| of)?)(?: about)?:?|@)"
_WORTH = _pattern(
    rf"(?:^|(?<=[ (]))(?P<before>(?:(?:{_EACH}|{_IN_ALL}|{_VALUE}|at|[-=]) ?){{0,3}})(?P<money>{_MONEY})"
    rf"(?P<after>(?:[ /](?:{_EACH}|{_IN_ALL}|value\b)){{0,2}})(?= ?(?:$|[(),;]))"
)
_WORTH_FIRST = _pattern(rf"(?P<count>(?:an?|{_NUMBER})(?: ?[x×*])? )?(?P<money>{_MONEY}) (?P<name>.+)")
_WEIGHT = _pattern(
    rf"(?:(?<=\()|(?<=[,;] )|weigh(?:ing|s) )({WHOLE_NUMBER}(?:\.[0-9]+)?) ?(?:lbs?\.?|pounds?)( each)?"
    r"(?= ?(?:$|[),;]))"
)
_WORN, _MAGIC = (_pattern(rf"(?:(?<=.\()|(?<=, )){word}(?=(?:, [^()]*)?\)$)") for word in ("(?:one )?worn", "magic"))


class EachOrInAll(RuleError):
    def __init__(self, money: object) -> None:
        super().__init__(f"Say “{money} each” or “{money} in all”.")


def without_magic(text: str) -> tuple[str, bool]:
    """As a sheet prints it: "Shield (worn, magic)"."""
    rest, magic = without(_MAGIC, without(_WORN, text)[0])
    return rest, magic is not None


def without_weight(text: str) -> tuple[str, float | None, bool]:
    """The rest, the pounds, and whether that is said to be for each."""
    rest, found = without(_WEIGHT, text)
    return (rest, float(found[1].replace(",", "")), bool(found[2])) if found else (text, None, False)


def without(pattern: re.Pattern[str], text: str) -> tuple[str, re.Match[str] | None]:
    found = pattern.search(text)
    if not found:
        return text, None
    before, after = text[: found.start()].rstrip(" ,;:"), text[found.end() :]
    rest = before + after.lstrip(" ,;") if before.endswith("(") else before + after
    return re.sub(r" ?\(\)", "", rest).strip(" ,"), found


def without_worth(text: str) -> tuple[str, str, bool | None]:
    """The rest, the worth, and whether that is for all of them together. None where the text does not say."""
    rest, found = without(_WORTH, text)
    if found and rest:
        words = f"{found['before']} {found['after']}"
        each, in_all = (re.search(said, words, re.IGNORECASE) for said in (f"{_EACH}|@", _IN_ALL))
        each = each or re.match(r"\) ?[x×] ?[0-9]", text[found.end() :])
        return rest, found["money"], None if bool(each) == bool(in_all) else bool(in_all)
    if first := _WORTH_FIRST.fullmatch(text):
        bulk = re.fullmatch("(?:worth of|of|in) (.+)", first["name"], re.IGNORECASE)
        # "2 gold rings" names a metal and no worth.
        if bulk and not first["count"]:
            return bulk[1], first["money"], True
        lone = re.fullmatch(r"\w*[^\Ws]", first["name"])
        if first["money"].lower().endswith("p") and (first["count"] or lone):
            return f"{first['count'] or ''}{first['name']}", first["money"], False
    return text, "", None
