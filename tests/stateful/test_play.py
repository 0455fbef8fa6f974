import os

import pytest

from tests.stateful.moves import THEMES
from tests.stateful.playing import play

GAMES = int(os.environ.get("GAMES", len(THEMES)))
STEPS = int(os.environ.get("STEPS", "40"))
FIRST_SEED = int(os.environ.get("FIRST_SEED", "0"))


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + GAMES))
async def test_the_invariants_hold_after_every_step(empty_database, seed):
    game = await play(empty_database, seed, STEPS)
    assert game.server.outcomes.succeeded - {"/table start", "/table settings", "/char enter", "/table link"}
