"""Finding the names of things in the middle of a sentence. All of it is guesswork."""

import re
from dataclasses import dataclass

from rules.gear.equipment import spelling
from rules.gear.gear import LONGEST_ITEM_NAME
from rules.reading.gear.hoards import words
from rules.reading.gear.hoards.names import MOST_WORDS, Name, are_materials, short_name
from rules.reading.gear.hoards.plain import tidy_number
from rules.reading.gear.item_marks import NUMBER

_TOKEN = re.compile(
    rf"""
    (?P<aside> \( [^()]* \) )
    | (?P<number> (?<![\w+\#-]) {NUMBER} (?![\w'"%-]) )
    | (?P<word> [-+][0-9]\b | [^\W\d_] [\w'-]* )
    | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ARTICLES = ("a", "an", "the", "some", "several", "his", "her", "its", "their")
_BEFORE_A_VERB = ("it", "he", "she", "they", "you", "if", "will", "would", "might", "can", "that", "which", "be")
_LONGEST_PHRASE = 12


@dataclass(frozen=True, slots=True)
class Phrase:
    """A name with its count, and where they stand in the text. One that is `placed` follows a word such as "in"."""

    name: Name
    count: str | None
    start: int
    end: int
    placed: bool
    definite: bool

    @property
    def is_treasure(self) -> bool:
        return self.name.is_known and not self.placed

    @property
    def rank(self) -> tuple[bool, ...]:
        """The higher, the likelier that a worth nearby is its own."""
        is_introduced = not self.placed and not self.definite
        return self.is_treasure and self.name.is_valuable, self.is_treasure, is_introduced, self.name.is_known


def phrases_in(text: str) -> list[Phrase]:
    tokens = list(_TOKEN.finditer(text))
    phrases = []
    place = 0
    while place < len(tokens):
        end = _end_of_phrase(tokens, place)
        is_a_verb = place > 0 and tokens[place - 1][0].lower() in _BEFORE_A_VERB
        if end > place and not is_a_verb and (phrase := _phrase(tokens, place, end)):
            phrases.append(phrase)
        place = max(end, place + 1)
    return phrases


def _end_of_phrase(tokens: list[re.Match[str]], start: int) -> int:
    end = start
    has_of = False
    while end < len(tokens) and tokens[end]["word"]:
        word = tokens[end][0].lower()
        following = tokens[end + 1][0] if end + 1 < len(tokens) else ""
        if word == "of":
            if end == start or not following[:1].isalpha():
                break
            has_of = True
        elif word == "and":
            if end == start or not are_materials(tokens[end - 1][0], following):
                break
        elif word in words.GRAMMAR and not (has_of and _links_a_power(tokens[end - 1][0], word, following)):
            break
        end += 1
    return end


def _links_a_power(before: str, word: str, following: str) -> bool:
    """As in "of the sewers", "of holding" and "of Stone to Flesh"."""
    return word in words.IN_A_POWER and (before.lower() == "of" or following[:1].isupper())


def _phrase(tokens: list[re.Match[str]], start: int, end: int) -> Phrase | None:
    name, first, last = _longest_name(tokens[start : min(end, start + _LONGEST_PHRASE)])
    if name is None:
        return None
    count = None
    begins = first.start()
    lead = start - 1
    if lead >= 0 and tokens[lead]["number"]:
        count = tidy_number(tokens[lead][0])
        begins = tokens[lead].start() if first is tokens[start] else begins
        lead -= 1
    article = tokens[lead][0].lower() if lead >= 0 else ""
    if article in _ARTICLES:
        begins = tokens[lead].start() if first is tokens[start] else begins
        lead -= 1
    placed = lead >= 0 and tokens[lead][0].lower() in words.PLACES
    if placed and article in ("a", "an") and tokens[lead][0].lower() in ("to", "behind"):
        placed = False  # "tied to a necklace", "leaves behind a ring"
    # A chest "with a ring" holds it, where a crown "with gems" is set with them.
    if placed and tokens[lead][0].lower() == "with" and lead > 0:
        placed = spelling(tokens[lead - 1][0]) not in words.HOLDERS
    definite = article in ("the", "his", "her", "its", "their")
    return Phrase(name, count, start=begins, end=last.end(), placed=placed, definite=definite)


def _longest_name(run: list[re.Match[str]]) -> tuple[Name | None, re.Match[str], re.Match[str]]:
    """The name in a run of words, with its first and last. Words such as "tied" or "hangs" may follow its noun."""
    spelt = [token[0].lower() for token in run]
    if "of" not in spelt:
        run = run[: _after_the_noun(spelt)]
    for last in range(len(run), max(len(run) - MOST_WORDS, 0), -1):
        for first in range(min(last, MOST_WORDS + 1)):
            if "of" in spelt[: first + 1]:
                break
            text = " ".join(token[0] for token in run[first:last])
            name = None if len(text) > LONGEST_ITEM_NAME else short_name(text) or short_name(text.lower())
            if name:
                return name, run[first], run[last - 1]
    return None, run[0], run[-1]


def _after_the_noun(spelt: list[str]) -> int:
    """How many of the words to keep: all but those after a known noun that look like a verb."""
    for place, word in enumerate(spelt[:-1]):
        following = spelt[place + 1]
        is_verb = following.endswith(("ed", "ing", "orn", "set")) and not _is_a_noun(following)
        if _is_a_noun(word) and is_verb:
            return place + 1
    return len(spelt)


def _is_a_noun(word: str) -> bool:
    name = short_name(word)
    return name is not None and (name.is_known or name.is_holder)
