"""However tests are undone and corrected, the holdover is whatever the last one still standing has earned."""

import json
import random
from dataclasses import dataclass

import pytest

from tests.support.server import RESULT

EARNED = {"Catastrophic Failure": -1, "Exceptional Success": 1}


@dataclass
class Played:
    key: str
    kind: str
    earned: int = 0


def expected(played, mode):
    seen, secret = 0, None
    for one in played:
        if one.kind == "secret":
            secret = one.earned
        else:
            seen, secret = one.earned, secret if (one.kind, mode) == ("open", "separate") else None
    return {"seen": seen, "secret": secret}


@pytest.mark.parametrize("mode", ["shared", "separate"])
@pytest.mark.parametrize("seed", range(4))
async def test_any_order_of_rolls_undos_and_corrections(party, mode, seed):
    referee, choose, played = party.referee, random.Random(seed), []
    await referee.do("table settings", secret_holdover=mode)

    def newest(kind, answer):
        [(key,)] = party.query(
            "SELECT key FROM journal WHERE kind IN ('Tested', 'SecretTest', 'DayBegan') ORDER BY id DESC LIMIT 1"
        )
        result = RESULT.search(answer.text)
        return Played(key, kind, EARNED.get(result[1], 0) if result else 0)

    for _ in range(40):
        tests, move = [one for one in played if one.kind != "day"], choose.random()
        if move < 0.45 or not tests:
            kind = choose.choice(["open", "open", "open", "secret", "secret", "day"])
            command = {"open": "roll test", "secret": "secret test", "day": "ref day"}[kind]
            options = (
                {}
                if kind == "day"
                else {"attribute": "wisdom", "character": "Pip", "modifier": choose.choice([-5, 0, 5])}
            )
            played.append(newest(kind, await referee.do(command, **options)))
        elif move < 0.6:
            played.remove(target := choose.choice(tests))
            await referee.forge(f"undo:{target.key}:only")
        else:
            target = choose.choice(tests)
            answer = await referee.forge(f"correct:{target.key}:wisdom:{choose.choice([-5, -4, 0, 4, 5])}:only")
            if "how it was rolled" not in answer.text:
                played[played.index(target)] = newest(target.kind, answer)
        [(key, seen)] = party.query("SELECT id, state ->> 'holdover' FROM characters WHERE state ->> 'position' = 2")
        secret = [json.loads(state)["holdovers"][key] for (state,) in party.query("SELECT state FROM secrets")]
        assert {"seen": seen, "secret": next(iter(secret), None)} == expected(played, mode)
