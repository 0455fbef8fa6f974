"""Reading what the referee wrote of a thing in square brackets, when it is identified."""

import re
from dataclasses import replace

from rules.errors import RuleError
from rules.gear.equipment import spelling
from rules.gear.gear import LONGEST_ITEM_NAME, Item, make_item
from rules.gear.hoards import Nature
from rules.gear.item_names import split_bonus
from rules.reading.coins import coins_in

_WORTH = re.compile(r"(?:^| ?\(|,? (?=worth))(?:(?:really )?worth )?([0-9][0-9,.]* ?[gsc]p|worthless)(?: each)?\)?$")


def identified(item: Item, nature: Nature) -> Item:
    """The same thing under its true name. The truth may be a name, a bonus, a worth or a remark such as "cursed"."""
    truth, worth = nature.truth.rstrip("."), item.worth
    try:
        if found := _WORTH.search(truth.lower()):
            price = coins_in(found[1])
            truth, worth = truth[: found.start()], price.fixed.copper if price and price.fixed else 0
        true = make_item(_true_name(item.name, truth), item.quantity, magic=item.magic, worth=worth, lot=item.lot)
    except RuleError:
        # Such as a name that is too long. The table still hears the whole truth.
        return item
    true = replace(true, id=item.id, kind=true.kind or item.kind, pounds=true.pounds or item.pounds)
    return replace(true, worn=item.worn and true.slot == item.slot)


def _true_name(seems: str, truth: str) -> str:
    first = re.split(r"[;:.] |, (?![-+][0-9])| \(| - ", truth, maxsplit=1)[0]
    name = truth if len(truth) <= LONGEST_ITEM_NAME else first
    if not name:
        return seems
    if re.match("[-+][0-9](?:$|[,;/]| vs)", name):
        return f"{split_bonus(seems)[0]} {name}"
    shares_a_word = set(map(spelling, seems.split())) & set(map(spelling, first.split()))
    if shares_a_word or name[0].isupper() or " of " in first or make_item(name).kind:
        return name[0].upper() + name[1:]
    return f"{seems} ({name})"
