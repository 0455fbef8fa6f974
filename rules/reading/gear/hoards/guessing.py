"""Proposing what text that is not plain may mean. Nothing here goes into play until the referee has seen it."""

import re
from dataclasses import dataclass, field, replace

from rules.gear.movement import COINS_PER_POUND
from rules.reading.gear.hoards.clauses import LONGEST_CLAUSE, SECRET_MARK, Page, clauses_of
from rules.reading.gear.hoards.finds import Find, Sum, Thing, in_words
from rules.reading.gear.hoards.phrases import Phrase, phrases_in
from rules.reading.gear.hoards.plain import joined, may_be_its_worth, read_clause, read_money, tidy_number
from rules.reading.gear.hoards.tidying import tidied
from rules.reading.gear.hoards.words import GRAMMAR
from rules.reading.gear.item_marks import EACH, IN_ALL, MONEY, NUMBER, VALUE, Covers, Weight, what_it_covers

_FLAGS = re.IGNORECASE | re.VERBOSE
_HEDGE = r"(?: about | around | roughly | approx(?:imately|\.)? | perhaps | maybe | some | up[ ]to | at[ ]least | ~ )"
# A sum of money, with the words about it that say what it is: "(3 worth about 40 gp each".
_MENTION = re.compile(
    rf"""
    (?P<bracket> \( )?
    (?: (?<![\w,.]) (?P<count> [0-9]{{1,4}} ) [ ] (?= (?:{EACH}[ ])? (?: {VALUE} | at[ ] ) ) )?
    (?P<before> (?: (?<!\w) (?: {EACH} | {IN_ALL} | {VALUE} | {_HEDGE} | for | at ) [ ]? ){{0,4}} )
    (?P<money> {MONEY} ) (?: (?<=p) | (?<=s) | (?<=piece) | (?<=coin) | (?! [ ] (?!{EACH}|and|in|on)[a-z] ) )
    (?P<after> (?: [ /] (?: {EACH} | {IN_ALL} | value\b | worth\b (?:[ ]of)? ) ){{0,2}} )
    (?(bracket) (?P<aside> [^()0-9]* \) )? )
    """,
    _FLAGS,
)
_SAYS_WORTH = re.compile(r"worth|value|@|\bfor\b|\bat\b(?! least)", re.IGNORECASE)
_EACH_OF_THEM = re.compile(r"\b(?:each|every|(?:sack|bag|pouche|purse|chest)s (?:of|with))\b", re.IGNORECASE)
_PURSES = ("bag", "sack", "pouch", "purse")


@dataclass(slots=True)
class Proposal:
    finds: list[Find] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)

    @property
    def find(self) -> Find:
        return joined(self.finds)


def propose(page: Page) -> Proposal:
    proposal = Proposal()
    sentence: list[str] = []
    for clause in clauses_of(tidied(page.lines)):
        sentence.append(clause.text)
        if clause.last:
            _Sentence(page, proposal).read(sentence)
            sentence = []
    if not proposal.guesses and not proposal.unused:
        proposal.guesses.append("how its coins are spelt, or where one part ends and the next begins")
    return proposal


@dataclass(slots=True)
class _Words:
    """A stretch of a clause in which no money is named, and what has been made of it."""

    text: str
    phrases: list[Phrase]
    used: list[Phrase] = field(default_factory=list)

    @property
    def leftovers(self) -> list[str]:
        pieces = []
        start = 0
        for phrase in sorted(self.used, key=lambda phrase: phrase.start):
            pieces.append(self.text[start : phrase.start])
            start = phrase.end
        pieces.append(self.text[start:])
        return [piece.strip(" ,;:") for piece in pieces if re.search(r"\w", piece)]


class _Sentence:
    """Each sum of money is coins, or the worth of the likeliest thing that was named before it."""

    def __init__(self, page: Page, proposal: Proposal) -> None:
        self.page = page
        self.proposal = proposal
        self.finds: list[Find] = []
        self.waiting: list[_Words] = []
        self.secret = ""

    def read(self, clauses: list[str]) -> None:
        for place, clause in enumerate(clauses, start=1):
            plain = read_clause(clause, self.page)
            is_a_price = plain and place == len(clauses) and len(plain.coins) == 1 and clause[0].isdigit()
            if plain and is_a_price and self._price_what_is_before(plain):
                continue
            if plain:
                self._close()
                self.finds.append(plain)
            elif len(clause) > LONGEST_CLAUSE:
                self.proposal.unused.append(self.page.as_typed(clause))
            else:
                self._guess(clause)
        self._close()
        self.proposal.finds += self.finds

    def _price_what_is_before(self, coins: Find) -> bool:
        """The "300 gp" that ends "Oak chair, gnomish work, 300 gp"."""
        if self.finds and not self.waiting and may_be_its_worth(self.finds[-1], coins):
            return self._price_the_last_thing(coins.coins, Covers.UNSAID)
        is_a_description = self.waiting and not self.finds and _is_one_phrase(self.waiting[0])
        if is_a_description and not self.waiting[0].phrases[0].name.is_holder:
            self._add(self.waiting[0], self.waiting[0].phrases[0], worth=coins.coins)
            return True
        return False

    def _guess(self, clause: str) -> None:
        self.secret = self.page.secret_of(clause)
        text = SECRET_MARK.sub("", clause)
        start = 0
        for mention in _MENTION.finditer(text):
            self._wait(text[start : mention.start()])
            start = self._take(mention)
        self._wait(text[start:])
        if self.secret:
            self._place_the_secret()

    def _wait(self, text: str) -> None:
        if text.strip():
            self.waiting.append(_Words(text, phrases_in(text)))

    def _take(self, mention: re.Match[str]) -> int:
        """Returns where the rest of the clause begins."""
        money = read_money(mention["money"])
        said = mention["before"] + mention["after"]
        covers = what_it_covers(said)
        if mention["aside"] and re.search(r"\w", mention["aside"]):
            self.proposal.unused.append(mention["aside"].strip(" ,;)"))
        if end := self._take_as_an_adjective(mention, money):
            return end
        is_a_worth = mention["bracket"] or _SAYS_WORTH.search(said) or covers is Covers.EACH
        if is_a_worth and self._take_as_a_worth(money, covers, count=mention["count"]):
            return mention.end()
        for_each = covers is Covers.EACH or any(_EACH_OF_THEM.search(words.text) for words in self.waiting)
        self._close()
        self._add_coins(money)
        if for_each:
            self.proposal.guesses.append(f"{in_words(money)} counts once. If several have that each, edit in the sum")
        return mention.end()

    def _take_as_an_adjective(self, mention: re.Match[str], money: Sum) -> int | None:
        """As in "three 100 gp gems" and "200 gp worth of silk"."""
        rest = mention.string[mention.end() :]
        in_bulk = mention["after"].lower().endswith("of")
        following = phrases_in(rest[:80])[:1]
        if not following or following[0].start > 1 or following[0].count or mention["bracket"]:
            return None
        phrase = following[0]
        counted = re.search(rf"(?:\ban?|(?P<count>{NUMBER})) $", mention.string[: mention.start()][-30:], re.IGNORECASE)
        if phrase.name.is_coins or not (in_bulk or counted or phrase.name.is_valuable):
            return None
        count = None
        if counted and self.waiting:
            before = self.waiting.pop().text
            self._wait(before[: -len(counted[0])])
            count = tidy_number(counted["count"] or "1")
        self._close()
        self._add(_Words("", []), replace(phrase, count=count), worth=money, covers=Covers.EACH)
        return mention.end() + phrase.end

    def _take_as_a_worth(self, money: Sum, covers: Covers, *, count: str | None) -> bool:
        candidates = []
        for words in self.waiting:
            candidates += [(words, phrase) for phrase in words.phrases if phrase not in words.used]
        last = self.finds[-1].things[-1] if self.finds and self.finds[-1].things else None
        is_named = any(phrase.is_treasure for _, phrase in candidates)
        if last and not last.worth and not is_named and not any(phrase.count for _, phrase in candidates):
            return self._price_the_last_thing(money, covers)
        if not candidates:
            if self.finds and (covers is Covers.ALL or last):
                self.proposal.unused.append(f"{in_words(money)} in all" if covers is Covers.ALL else in_words(money))
                return True
            return False
        best = max(phrase.rank for _, phrase in candidates)
        likeliest = [pair for pair in candidates if pair[1].rank == best]
        words, phrase = likeliest[-1] if likeliest[0][1].is_treasure else likeliest[0]
        if covers is not Covers.EACH and (phrase.name.is_coins or phrase.name.noun in _PURSES):
            return False
        self._add(words, replace(phrase, count=count or phrase.count), worth=money, covers=covers)
        return True

    def _price_the_last_thing(self, money: Sum, covers: Covers) -> bool:
        *others, thing = self.finds[-1].things
        thing = replace(thing, worth=money, in_all=covers is Covers.ALL and thing.count != "1")
        self.finds[-1] = replace(self.finds[-1], things=(*others, thing))
        self.proposal.guesses.append(f"{in_words(money)} is the worth of {thing.name}, and is not coins")
        return True

    def _add(self, words: _Words, phrase: Phrase, *, worth: Sum = (), covers: Covers = Covers.UNSAID) -> None:
        words.used.append(next((one for one in words.phrases if one.start == phrase.start), phrase))
        name = phrase.name.text
        count = phrase.count if phrase.count and re.fullmatch("[^.]+", phrase.count) and phrase.count != "0" else "1"
        if covers is Covers.EACH and name.lower().startswith("pair of "):
            name = name[len("pair of ") :]
            count = "2"
        in_all = covers is Covers.ALL and count != "1"
        thing = Thing(name[0].upper() + name[1:], count, worth=worth, in_all=in_all, secret=self.secret)
        self.secret = ""
        self.finds.append(Find(things=(thing,)))
        if worth and count != "1" and covers is Covers.UNSAID:
            self.proposal.guesses.append(f"{in_words(worth)} is for each of {thing.name}, and not “in all”")
        elif worth and covers is Covers.EACH and count == "1" and phrase.name.is_plural:
            self.proposal.guesses.append(f"there is only one of {thing.name}, since no number is given")
        else:
            self.proposal.guesses.append(f"{thing.as_seen()} is one of the things")

    def _add_coins(self, money: Sum) -> None:
        if not self.secret:
            self.finds.append(Find(coins=money))
            self.proposal.guesses.append(f"{in_words(money)} is loose coins")
            return
        figures = [one.number.replace(",", "") for one in money]
        weight = Weight(sum(map(int, figures)) / COINS_PER_POUND) if all(map(str.isdecimal, figures)) else None
        self.finds.append(Find(things=(Thing("Coins", worth=money, weight=weight, secret=self.secret),)))
        self.proposal.guesses.append(
            f"{in_words(money)} is kept apart as a thing, since loose coins can have no secret"
        )
        self.secret = ""

    def _place_the_secret(self) -> None:
        """On the last thing that its clause names."""
        words = self.waiting[-1] if self.waiting else _Words("", [])
        unclaimed = [phrase for phrase in words.phrases if phrase not in words.used]
        if unclaimed:
            self._add(words, max(unclaimed, key=lambda phrase: phrase.rank))
        else:
            self.proposal.unused.append(f"[{self.secret}]")
            self.secret = ""

    def _close(self) -> None:
        """What was named with no worth is a thing if it is of a known kind, or if it is all that its clause says."""
        secret = self.secret
        self.secret = ""
        # Once a thing has its worth, the clauses beside it only describe it: "Oak chair, gnomish work".
        is_a_list = not any(words.used for words in self.waiting)
        for words in self.waiting:
            for phrase in words.phrases:
                is_listed = _is_one_phrase(words) and not phrase.name.is_holder and not phrase.name.is_coins
                is_treasure = phrase.is_treasure and not phrase.definite
                if phrase not in words.used and (is_treasure or (is_listed and is_a_list)):
                    self._add(words, phrase)
            self.proposal.unused += [piece for piece in words.leftovers if not _is_only_grammar(piece)]
        self.waiting = []
        self.secret = secret


def _is_one_phrase(words: _Words) -> bool:
    return len(words.phrases) == 1 and words.phrases[0].end - words.phrases[0].start == len(words.text.strip())


def _is_only_grammar(piece: str) -> bool:
    """Such as "and there is". "Each has" matters, since it may multiply the coins."""
    return all(word in GRAMMAR and word not in ("each", "every", "not", "no", "if") for word in piece.lower().split())
