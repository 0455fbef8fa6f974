"""What a new character of each class should buy with the gold that they have."""

from functools import lru_cache

from rules.characters.character import Character
from rules.characters.classes import CharacterClass
from rules.gear.shopping import Purchase, cost_of, read_shopping_list

LEAST_GOLD = 10

# In order of need. Each step is taken if the gold reaches; "a > b" buys b in place of a.
_LIGHT_AND_FOOD = "torches; 2 rations; waterskin; small sack"
_PACK = "backpack; flint and steel; rope; 5 rations"
_TOOLS = "torches; iron spikes, hammer; large sack; bedroll"
_STEPS = {
    CharacterClass.FIGHTER: f"""
        spear; leather; {_LIGHT_AND_FOOD}; shield; leather > chain mail; {_PACK}; spear > long sword;
        chain mail > plate mail; dagger; short bow, arrows; {_TOOLS}; short bow > long bow; crowbar""",
    CharacterClass.CLERIC: f"""
        mace; wooden holy symbol; leather; {_LIGHT_AND_FOOD}; shield; leather > chain mail; {_PACK};
        chain mail > plate mail; {_TOOLS}; 2 oil; holy water; wooden holy symbol > silver holy symbol""",
    CharacterClass.WIZARD: f"""
        staff; dagger; {_LIGHT_AND_FOOD}; {_PACK}; lantern, 2 oil; 2 daggers; 10-ft pole; {_TOOLS}; steel mirror;
        2 oil; grappling hook""",
}


def needs_a_kit(character: Character) -> bool:
    """Whether they have gold and have yet to set out."""
    beginner = all(career.level == 1 and not career.xp for career in character.careers)
    return beginner and not character.gear and character.coins.gp >= LEAST_GOLD


@lru_cache(maxsize=256)
def kit_for(character_class: CharacterClass, gp: int) -> tuple[Purchase, ...]:
    kit: list[str] = []
    for step in _STEPS[character_class].split(";"):
        old, _, new = (part.strip() for part in step.rpartition(">"))
        better = [new if thing == old else thing for thing in kit] if old else [*kit, *new.split(", ")]
        if better and cost_of(read_shopping_list(";".join(better))).gp <= gp:
            kit = better
    return read_shopping_list(";".join(kit)) if kit else ()
