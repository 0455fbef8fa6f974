"""Cutting a hoard's text into its parts, each a sum of coins or a kind of thing, with any secret set aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.errors import RuleError
from rules.gear.equipment import find_ware
from rules.gear.item_names import ware_for
from rules.names import keyboard_marks, plain
from rules.reading.amounts import SPELT, read_spelt
from rules.reading.coins import COIN
from rules.reading.gear.items import read_count, split_list


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SPELT_COINS = _pattern(rf"\b{SPELT}(?= {COIN}\b)")
_SPELT_COUNT = _pattern(rf"^{SPELT}(?= (?!handed|headed|sided|foot|feet))")
_DOTTED_COIN = re.compile(r"(?<![A-Za-z])([GSCEPgscep])\. ?[Pp]\b(?:\.(?! [A-Z]))?")
_SPACED_THOUSANDS = re.compile("(?<=[0-9])[\xa0\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_BULLET = re.compile(r"^(?:[•·▪◦‣] ?|[-*] |[0-9]{1,2}[.)] )")
_STOP = re.compile(r"(?<!\b[fSM]t)(?<!\b(?:lb|vs|ea|oz|no|Mr|Dr|Lv))(?<!\b(?:lbs|lvl|Lvl))(?<!\b[A-Z])\. | [•·|] ")
_UNFINISHED = _pattern(
    r"(?:(?<![-+(0-9])[0-9][0-9,]{0,12}|[-×*@(]|\b(?:and|of|with|an?|the|worth|value|valued|at|in|containing))$"
)
_FINISHED = _pattern(rf"(?:[0-9] ?{COIN}|[)\]]|\beach|\bapiece|\btotal|\bin all| [-+][0-9])$")
_WORTH_GOES_ON = r"(?:worth|valued?|each|apiece|weigh(?:ing|s)|total(?:l?ing)?|together|in all)\b"
_GOES_ON = _pattern(rf"[(\[]|(?:{_WORTH_GOES_ON}|(?:[gscep]p|pieces|coins|of|with)\b)")
_ASIDE = _pattern(
    rf"{_WORTH_GOES_ON}|(?:set|inlaid|studded|engraved|carved|decorated) with\b"
    rf"|[0-9][-+0-9,dx×* ]{{0,20}}{COIN} (?:each|ea|apiece)$"
)
_COUNTED = _pattern(rf"[0-9]|d[0-9]|\+[0-9]|(?:an?|{SPELT}) ")
_AND = _pattern(r" (?:and|&|plus|as well as|along with) |(?<=[a-z)\]]) \+ (?=[0-9]+[^0-9]|[a-z])")
_LABEL = _pattern(
    r"^(?:(?:treasure|loot|hoard|coins?|gems|jewel(?:le)?ry|(?:magic )?items|contents|inside)(?:: ?| - )|treasure$"
    r"|(?:and|plus|also|inside (?:is|are)|there (?:is|are)|(?:you|they) find) )+"
)
_HOLDER = _pattern(
    r"\b(?:chest|coffer|sack|bag|pouch|purse|box|strongbox|casket|urn|pot|jar|crate|pile|heap|quiver|hoard|treasure)"
    r"(?:e?s)?(?: \([^()]*\))?(?: ?\[[0-9]+\])?"
    rf"(?P<word>:|,? (?:each )?(?:containing|contains?|holding|holds?|(?:of|with|has|is)(?= [0-9]| {SPELT} ))) "
)
_RUNS_ON = _pattern(
    rf"(?:. ?\[[0-9]+\]|[gsc]p(?: each)?\)) (?!{_GOES_ON.pattern}|(?:set|in|on|containing)\b|[x×][0-9])\w"
)
_OWNER = _pattern(r"(the [\w' -]{1,40}?|s?he|they|it) (?:carry|carries|wears?|has|have|owns?|keeps?|contains?|holds?) ")
_A_THING = _pattern(r"(?:potion|scroll|wand|ring|rod|staff|amulet|cloak|key|map)s?\b")
_ABBREVIATED = _pattern(r"(?<=[gscep]p)\.(?=[),;]| (?:each|ea|apiece|value|total)\b)")
_FULL_LINE = 40
_SECRET = re.compile(r" ?\[([0-9]+)\]")


@dataclass(frozen=True, slots=True)
class Part:
    """`secret` is what stood in square brackets. A `holder` is the chest or sack that the next parts are in."""

    text: str
    secret: str = ""
    holder: bool = False


def cut_into_parts(text: str) -> Iterator[Part]:
    """One at a time, so that a hoard with too many is refused before the rest is read."""
    text, secrets = _set_secrets_aside(keyboard_marks(_SPACED_THOUSANDS.sub(",", text)))
    text = _ABBREVIATED.sub("", _DOTTED_COIN.sub(r"\1p", text))
    lines = [_BULLET.sub("", plain(line.replace("**", ""))) for line in text.splitlines()]
    for line in _unwrapped(lines):
        for listed in _listed(_SPELT_COINS.sub(_in_figures, line)):
            for words, holder in _unpacked(listed):
                secret = "; ".join(secrets[int(number)] for number in _SECRET.findall(words))
                bare = _SPELT_COUNT.sub(_in_figures, _SECRET.sub("", words).strip(" ,:"))
                if _RUNS_ON.search(words):
                    raise RuleError(f"“{bare[:100]}”: put a comma between one thing and the next.")
                if bare or secret:
                    yield Part(bare, secret, holder)


def _set_secrets_aside(text: str) -> tuple[str, list[str]]:
    """Each is replaced by its number, so that nothing inside one can change how the rest is read."""
    text = text.translate(str.maketrans("\uff3b\uff3d\u3010\u3011", "[][]"))
    shown, secrets, depth, start = "", list[str](), 0, 0
    for bracket in re.finditer(r"[\[\]]", text):
        depth += 1 if bracket[0] == "[" else -1
        if depth < 0:
            raise RuleError(f"“{plain(text[start : bracket.end()])[-60:]}” closes a square bracket that never opens.")
        if bracket[0] == "[" and depth == 1:
            shown, start = shown + text[start : bracket.start()], bracket.start()
        elif depth == 0:
            secrets.append(plain(text[start + 1 : bracket.start()]))
            shown, start = f"{shown}[{len(secrets) - 1}]", bracket.end()
    if depth:
        raise RuleError(f"“{plain(text[start:])[:60]}” opens a square bracket that never closes.")
    return shown + text[start:], secrets


def _unwrapped(lines: list[str]) -> list[str]:
    """A line break parts two things, unless it is where a PDF broke one."""
    whole: list[str] = []
    for above, line in zip(["", *lines], lines, strict=False):
        if not (above and line and (whole[-1].count("(") > whole[-1].count(")") or _is_broken(above, line))):
            whole.append(line)
        elif re.search("[a-z]-$", above) and line[0].islower():
            joined = re.search(r"\b(?:two|one|half|gem|jewel)-$", above)
            whole[-1] = (whole[-1] if joined else whole[-1][:-1]) + line
        else:
            whole[-1] += f" {line}"
    return whole


def _is_broken(above: str, line: str) -> bool:
    if _GOES_ON.match(line) or (_UNFINISHED.search(above) and not re.search(r"(?:[a-z] ?[x×] ?[0-9]{1,4}|,)$", above)):
        return True
    prose = ", " in above or (", " in line and len(above) >= _FULL_LINE)
    return prose and above[-1].isalpha() and line[0].islower() and not (_FINISHED.search(above) or _COUNTED.match(line))


def _in_figures(spelt: re.Match[str]) -> str:
    return str(read_spelt(spelt[0]))


def _outside_brackets(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return pattern.finditer(re.sub(r"\([^()]*\)", lambda inside: f"({'_' * (len(inside[0]) - 2)})", text))


def _listed(line: str) -> Iterator[str]:
    for stop in _outside_brackets(_STOP, line):
        line = f"{line[: stop.start()]}{';'.ljust(len(stop[0]))}{line[stop.end() :]}"
    things: list[str] = []
    for thing in split_list(line.rstrip(".!")):
        if things and _ASIDE.match(thing):
            things[-1] += f" {thing}"
        elif things and things[-1].isdecimal() and f"{things[-1]},{thing}" in line:
            things[-1] += f",{thing}"
        else:
            things.append(thing)
    return (one for thing in things for one in _parted_at_and(thing))


def _parted_at_and(text: str) -> Iterator[str]:
    """Such as "200 gp and a ring". A "gold and silver ring" is one thing."""
    start = 0
    for found in _outside_brackets(_AND, text):
        before, after = text[start : found.start()], text[found.end() :]
        ends = _FINISHED.search(before) and not re.fullmatch("[0-9]+ (?:gold|silver|copper)", before)
        ware = _is_ware(before) and not find_ware(f"{before.split()[-1]} and {after}")
        if (
            ends or ware or _A_THING.match(after) or (_COUNTED.match(after) and "+" not in found[0])
        ) and not _ASIDE.match(after):
            yield before
            start = found.end()
    yield text[start:]


def _is_ware(text: str) -> bool:
    return len(text) <= _FULL_LINE and ware_for(read_count(text).name) is not None


def _unpacked(text: str) -> Iterator[tuple[str, bool]]:
    text = _LABEL.sub("", text)
    if owner := _OWNER.match(text):
        yield owner[1], True
        text = text[owner.end() :]
    while (found := _HOLDER.search(text)) and not _ASIDE.match(text, found.end()):
        holder = text[: found.start("word")]
        if holder.endswith("s") and re.search("each|of|with", found["word"]) and _COUNTED.match(holder):
            raise RuleError(f"“{_SECRET.sub('', text)[:100]}”: write what they hold in all.")
        yield holder, True
        text = text[found.end() :]
    yield text, False
