"""The referee's card for town, and what the table is told of it."""

from collections.abc import Sequence

from bot.cards.card import MOST_OPTIONS, ActionId, Button, Card, Menu, Option
from bot.cards.characters.advancing import how_gained, level_rows
from bot.cards.describe import announcement, deed, describe
from bot.cards.text import bold, clip, counted, dotted, escape, in_rows, new_move, small
from bot.model.characters.advancing import Share
from bot.model.events import Who
from bot.model.gear.town import KeptBack, Payout, Town, TownSettled, Wage
from rules.gear.gear import Gear

MOST_LISTED = 12
MOST_COMPANIES = 4
LONGEST_NAMES = 200
LONGEST_TRUTH = 60


class TownAction(ActionId):
    SHOW = "town"
    KEEP = "townkeep"
    SETTLE = "townsettle"


TOWN = Button("Town", TownAction.SHOW.id())
SETTLED = Card(["Settled. The table is told, and `/undo` takes it all back."])


def kept_back(mark: str, bits: str) -> KeptBack:
    """From the arguments of a control, which has room for only one bit a thing."""
    number = int(bits, 16)
    return KeptBack(mark, frozenset(place for place in range(number.bit_length()) if number >> place & 1))


def _arguments(kept: KeptBack) -> tuple[str, str]:
    return kept.mark, f"{sum(1 << place for place in kept.places):x}"


def town(visit: Town, *, changed: bool = False) -> Card:
    lines = ["**Town**"]
    if changed:
        lines.append("Something has changed since that card, so nothing was done. Look it over again.")
    lines += _selling(visit)
    if visit.from_hoards:
        lines.append(f"**Hoards' coins** {visit.from_hoards}")
    if visit.wages:
        lines.append(f"**Wages** {_wages(visit.wages)}")
    if visit.still_owed:
        lines.append(f"**Still owed** {_wages(visit.still_owed)}: the takings do not cover it")
        lines.append(small("Pay, on a hireling's `/sheet`, takes it from their employer's purse."))
    cuts = [f"**Split** {cut.each}{_to_each(cut.among)}" for cut in visit.cuts]
    lines += _first_few(cuts, MOST_COMPANIES)
    if visit.left:
        lines.append(small(f"{visit.left} will not divide, and stays in the stash."))
    earnings = [f"**XP** {earning.xp:,} for {_names(earning.among)}" for earning in visit.earnings]
    lines += _first_few(earnings, MOST_COMPANIES)
    if not visit.has_business:
        lines.append("There is nothing to sell, split or award.")
        return Card(lines, _keeping(visit))
    settle = Button("Settle", TownAction.SETTLE.id(*_arguments(visit.kept)), "primary")
    return Card(lines, [*_keeping(visit), [settle]])


def _selling(visit: Town) -> list[str]:
    lines = []
    if visit.sold:
        lines.append(f"**Sell** for {visit.fetched}")
    wares = []
    # What has a secret comes first, so that a long list never hides it.
    for item in sorted(visit.sold, key=lambda item: item.lot not in visit.natures):
        nature = visit.natures.get(item.lot)
        really = f"really {bold(clip(nature.truth, LONGEST_TRUTH))}" if nature else None
        wares.append(f"- {dotted(escape(str(item)), really)}")
    lines += _first_few(wares, MOST_LISTED)
    if kept := tuple(item for item in visit.wares if item not in visit.sold):
        lines.append(f"**Keep** {_things(kept)}")
    if visit.unlisted:
        lines.append(small(f"The stash has {counted(visit.unlisted, 'more thing')} to sell. Settle, and come again."))
    return lines


def _keeping(visit: Town) -> list[Menu]:
    # A menu shows what is chosen in place of its name, so each option says what choosing it does.
    options = [
        Option(f"Keep: {item}", str(place), chosen=place in visit.kept.places) for place, item in enumerate(visit.wares)
    ]
    parts = in_rows(options, MOST_OPTIONS)
    menus = []
    for number, part in enumerate(parts, start=1):
        placeholder = f"Keep back… ({number} of {len(parts)})" if len(parts) > 1 else "Keep back…"
        menus.append(Menu(placeholder, TownAction.KEEP.id(*_arguments(visit.kept), number), part, any_number=True))
    return menus


def _first_few(lines: list[str], most: int) -> list[str]:
    if len(lines) <= most:
        return lines
    return [*lines[:most], f"and {len(lines) - most} more"]


def _things(gear: Gear) -> str:
    return dotted(*_first_few([escape(str(item)) for item in gear], MOST_LISTED))


def _names(among: Sequence[Who]) -> str:
    return escape(clip(", ".join(who.name for who in among), LONGEST_NAMES))


def _to_each(among: Sequence[Who]) -> str:
    return f" each to {_names(among)}" if len(among) > 1 else f" to {_names(among)}"


def _wages(wages: Sequence[Wage | Payout]) -> str:
    return dotted(*_first_few([f"{escape(wage.who.name)} {wage.coins}" for wage in wages], MOST_LISTED))


@describe.register
def _settled(settled: TownSettled) -> list[str]:
    lines = ["**Town**"]
    if settled.sold:
        lines.append(f"Sold for {settled.fetched}: {_things(settled.sold)}")
    if settled.from_hoards:
        lines.append(f"Hoards' coins: {settled.from_hoards}")
    if wages := [payout for payout in settled.payouts if payout.is_wage]:
        lines.append(f"Wages: {_wages(wages)}")
    lines += [_payout(payout) for payout in settled.payouts if not payout.is_wage]
    if settled.left:
        lines.append(small(f"{settled.left} stays in the stash."))
    if settled.still_owed:
        lines.append(small(f"{settled.still_owed} of wages is still owed."))
    return lines


def _payout(payout: Payout) -> str:
    gains = dotted(f"+{payout.coins}" if payout.coins else None, *map(_xp, payout.xp), new_move(payout.new_move))
    return f"{bold(payout.who.name)} {gains}"


def _xp(share: Share) -> str:
    return dotted(f"+{share.gained:,} XP{how_gained(share)}", "**can level**" if share.can_level else None)


@announcement.register
def _settled_card(settled: TownSettled, _key: str) -> Card:
    shares: list[Share] = []
    for payout in settled.payouts:
        shares += payout.xp
    return Card(describe(settled), level_rows(shares), public=True)


def takings(settled: TownSettled) -> str:
    """Such as "500 gp and 500 XP"."""
    coins = settled.fetched + settled.from_hoards
    sums = [str(coins)] if coins else []
    if settled.xp:
        sums.append(f"{settled.xp:,} XP")
    return " and ".join(sums)


@deed.register
def _settled_deed(settled: TownSettled) -> str:
    return f"**Town**: {takings(settled)} shared out"
