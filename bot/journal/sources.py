"""Where dice and keys come from."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from rules import Dice


def _system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def _random_key() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Sources:
    """Nothing secret ever draws on a public source, so a secret cannot shift what the players get next."""

    public_dice: Dice = _system_die
    secret_dice: Dice = _system_die
    public_keys: Callable[[], str] = _random_key
    secret_keys: Callable[[], str] = _random_key
