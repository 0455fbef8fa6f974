import random
from itertools import count

import msgspec
import pytest

from rules.errors import RuleError
from rules.gear.coins import Coins
from rules.gear.gear import make_item
from rules.gear.hoards import Nature, Treasure
from rules.reading.gear.hoards import read_hoard
from rules.reading.gear.picking import pick_item, read_item

EXAMPLE = "1,200 gp, 3000sp, 2d6x100 cp, 3 gems (50 gp each), silver ring worth 75 gp, murky potion [Potion of healing]"


def read(text):
    """Every die shows 2."""
    lots = count()
    return read_hoard(text, lambda sides: min(2, sides), lambda: f"lot{next(lots)}")


def shown(hoard):
    return "; ".join(map(str, filter(None, (hoard.coins, *hoard.items))))


def test_a_hoard_has_coins_things_secrets_and_xp():
    reading = read(EXAMPLE)
    assert shown(reading.hoard) == "1,200 gp 3,000 sp 400 cp; Gems ×3 (50 gp each); Silver ring (75 gp); Murky potion"
    assert reading.natures == {"lot2": Nature("Murky potion", "Potion of healing")}
    assert [roll.total for roll in reading.rolls] == [400]
    assert reading.hoard.xp == 1_200 + 300 + 4 + 150 + 75
    assert msgspec.json.decode(msgspec.json.encode(reading.hoard), type=Treasure) == reading.hoard


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d4 × 1,000 sp; 50 g.p. and 20 s.p.", "50 gp 2,020 sp"),
        ("1d6+1 x 100 gp, SP: 30, cp 1,200", "300 gp 30 sp 1,200 cp"),
        ("arrows +1 (10), gem (50 gp) x3", "Arrows +1 ×10; Gem ×3 (50 gp each)"),
        ("Gems ×3 (magic, 50 gp each), rug worth 9 gp (weighs 50 lb)", "Gems ×3 (magic, 50 gp each); Rug (9 gp)"),
        ("100gp,200sp,300cp", "100 gp 200 sp 300 cp"),
        ("1\u202f200 GP + 5 silver & 3 copper coins", "1,200 gp 5 sp 3 cp"),
        ("100 ep, 1d4x10 platinum pieces", "100 gp 500 sp"),
        ("100–600 gp, 1-6 × 100 sp, 200-700 cp", "200 gp 200 sp 300 cp"),
        ("two hundred and fifty gold pieces, a thousand sp", "250 gp 1,000 sp"),
        ("200 gp in a sack, 340 gp in coins, a pouch with 10 e.p.", "540 gp 50 sp"),
        ("Treasure: 300 gold and a silver dagger.", "300 gp; Silver dagger"),
        ("A chest contains 20 cp and a gold and silver cup worth 1,500 gp.", "20 cp; Gold and silver cup (1,500 gp)"),
        ("silver box (50 gp) containing 20 gp and a key", "20 gp; Silver box (50 gp); Key"),
        ("8 chairs, worth 50 gp each. A jug, value 5 sp", "Chairs ×8 (50 gp each); Jug (5 sp)"),
        ("two armbands (50gp ea.), 4 gems @ 25 gp", "Armbands ×2 (50 gp each); Gems ×4 (25 gp each)"),
        ("Gems: 2 × ruby (5,000 gp each), onyx - 50 gp", "Ruby ×2 (5,000 gp each); Onyx (50 gp)"),
        ("Treasure — 5 gp. The ogre carries 2 sp. He wears a ring.", "5 gp 2 sp; Ring"),
        ("potion of healing and scroll of light", "Potion of healing; Scroll of light"),
        ("a set of 6 spoons (5 gp. each), 3 gems of 9 gp each", "Spoons ×6 (5 gp each); Gems ×3 (9 gp each)"),
        ("20 days' iron rations", "Iron rations ×20"),
        ("3 gems, 50 gp each", "Gems ×3 (50 gp each)"),
        ("2-8 gems (10-60 gp each)", "Gems ×4 (20 gp each)"),
        ("3 gems (150 gp total), 3 pearls worth 100 gp in all", "Gems ×3 (50 gp each); Set of 3 pearls (100 gp)"),
        ("3 gems (10, 10 and 1,000 gp)", "Gems ×2 (10 gp each); Gems (1,000 gp)"),
        (
            "gems (3 x 10 gp, 2 x 50 gp), opals (2 × 5 gp)",
            "Gems ×3 (10 gp each); Gems ×2 (50 gp each); Opals ×2 (5 gp each)",
        ),
        ("three 50 gp gems, 500 gp ruby, 200 gp worth of silk", "Gems ×3 (50 gp each); Ruby (500 gp); Silk (200 gp)"),
        ("a pair of earrings (50 gp each), a pair of boots", "Earrings ×2 (50 gp each); Pair of boots"),
        ("3 gold rings, twenty-five spikes, half a dozen torches", "Gold rings ×3; Iron spikes ×25; Torches ×6"),
        ("+1 longsword, sword +1, +3 vs dragons", "Long sword +1; Sword +1, +3 vs dragons"),
        ("sword and shield, flint and steel", "Sword; Shield; Flint and steel"),
        ("two-handed sword, one-eyed idol, 10' pole", "Two-handed sword; One-eyed idol; 10-ft pole"),
        ("scroll (sleep, light), bag of holding, potions (2)", "Scroll (sleep, light); Bag of holding; Potions ×2"),
        (
            "3 gems (50 gp\neach), silver\nring worth 75\ngp, neck-\nlace",
            "Gems ×3 (50 gp each); Silver ring (75 gp); Necklace",
        ),
        ("100 gp, 50 sp\nsilver ring\nbronze key", "100 gp 50 sp; Silver ring; Bronze key"),
        ("Treasure:\n• 100 gp\n- torches x6\n3. key", "100 gp; Torches ×6; Key"),
    ],
)
def test_treasure_as_adventures_print_it(text, expected):
    hoard = read(text).hoard
    assert shown(hoard) == expected
    assert read(expected).hoard.xp == hoard.xp


def test_weights_are_kept_for_one_of_each():
    items = read("statue (200 gp, 30 lb), 2 bars (10 lb each; 50 gp each), 4 rugs weighing 20 lbs").hoard.items
    assert [(item.pounds, item.worth) for item in items] == [(30, 20_000), (10, 5_000), (5, 0)]


def test_the_referee_is_told_what_was_assumed():
    assert read("a sack of 10 pp").remarks == [
        "“a sack” is left out, and what it holds is kept.",
        "“10 pp” is taken as 50 gp, at 5 gp a coin.",
    ]


@pytest.mark.parametrize(
    "part",
    [
        *("3 gems worth 150 gp", "3 gems (50 gp)", "gems (50 gp each)", "a string of 12 pearls worth 50 gp each"),
        *("3 gems (10 and 50 gp)", "3 sacks of 100 gp", "25% chance of 1d4 gems", "ring worth 75", "ring (75)"),
        *("ruby and opal (9 gp each)", "100 gp (DC 15)", "barrel of 100 gp", "2 scrolls: sleep"),
        *("300 coins", "some gold", "1,20 gp", "1.200 gp", "1 200 gp", "2d gp", "2d0 gp", "500", "500 zp", "10k gp"),
        *("-50 gp", "100 cp per level", "100 gp 3 gems", "100 gp silver ring", "50 gpp", "1000 silver peices"),
        *("ring (75 gp) potion", "gem (50 gp", "[healing]", "10000 gems", "anvil (2,000 lb)", "x" * 61, "6-1 gems"),
    ],
)
def test_a_part_that_cannot_be_read_is_named(part):
    with pytest.raises(RuleError) as refusal:
        read(f"5 sp; {part}; a key")
    assert f"“{part}”" in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    ["", "0 gp", "potion [a", "potion a]", "9 gp [fake]", "vial [a] ring [b]", "key, " * 51, f"key [{'x' * 301}]"],
)
def test_other_refusals(text):
    with pytest.raises(RuleError):
        read(text)


def test_what_stands_in_brackets_changes_nothing_that_the_players_get():
    source = random.Random(3)
    parts = ["2d6 gems (5 gp each)", "murky potion", "sword +1", "ring worth 1d6 gp", "3 gems (1, 2 and 3 gp)"]
    secrets = ["a, b; c", "1d6 gp", "AC 2 [17]", "and 5 gp)", "x\ny. Z", "0", "(", ""]
    for _ in range(200):
        chosen = source.choices(parts, k=3)
        with_secrets = [part + source.choice(["", f" [{source.choice(secrets)}]"]) for part in chosen]
        assert read(", ".join(with_secrets)).hoard == read(", ".join(chosen)).hoard


def test_any_text_is_read_or_refused():
    source = random.Random(4)
    pieces = [
        *"12,.;:()[]-+x \n",
        " gp",
        " pp",
        "d6",
        "gems",
        " each",
        " and ",
        " worth ",
        "sack of ",
        "ten ",
        " lb",
        "²",
    ]
    read_some = 0
    for _ in range(3_000):
        try:
            hoard = read("".join(source.choices(pieces, k=source.randint(1, 8)))).hoard
        except RuleError:
            continue
        read_some += 1
        assert hoard.coins.holds(Coins())
        assert all(item.quantity > 0 and "[" not in item.name for item in hoard.items)
    assert read_some > 50


def test_whatever_is_printed_for_a_hoards_thing_reads_back_in_a_hoard_and_on_a_sheet():
    source = random.Random(5)
    names = ["gems", "rubies", "torches", "arrows +1", "sword -1", "oil", "rope", "poles", "Zoë’s rings", "maps (old)"]
    marks = ["", " (5 gp each)", " (1,200 gp 5 sp each)", " (magic)", " (magic, 3 cp each)", " worth 2.5 gp apiece"]
    for _ in range(300):
        gear = read(
            ", ".join(f"{source.choice([1, 2, 1_000])} {source.choice(names)}{source.choice(marks)}" for _ in range(3))
        ).hoard.items
        for item in gear:
            [again] = read(str(item)).hoard.items
            added = read_item(str(item))
            assert (
                str(again)
                == str(make_item(added.name, added.count or 1, magic=added.magic, worth=added.worth))
                == str(item)
            )
            assert pick_item(gear, str(item)).looks_like(item)
            assert pick_item(gear, item.label).looks_like(item)
