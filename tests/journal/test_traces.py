"""Erasure goes by types, so it holds for values whose fields have names that it has never seen."""

from dataclasses import dataclass

import pytest
from msgspec import Struct

from bot.journal.traces import Traces, names_anyone
from bot.model.events import Who
from bot.model.table import NOBODY

ANA = Who("Ana", 700_001)
MIRA = Who("Mira", 700_001, "mira0123")
PIP = Who("Pip", 700_002, "pip45678")
SOMEONE = Who("", NOBODY)
TRACES = Traces(ANA.owner, frozenset({MIRA.id}))


@dataclass(frozen=True)
class Share:
    heir: Who
    gold: int = 1


@dataclass(frozen=True)
class Mark:
    id: str


class Will(Struct, frozen=True):
    """Not an Event, since every subclass of that joins the stored format."""

    witness: Who | None = None
    shares: tuple[Share, ...] = ()
    marks: tuple[Mark, ...] = ()
    ids: tuple[str, ...] = ()
    by_id: dict[str, int] = {}
    by_user: dict[int, Who] = {}
    target: str = "nobody"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (Will(witness=MIRA), Will(witness=SOMEONE)),
        (Will(shares=(Share(MIRA), Share(PIP))), Will(shares=(Share(PIP),))),
        (Will(marks=(Mark(f"{MIRA.id}/hob"), Mark(PIP.id))), Will(marks=(Mark(PIP.id),))),
        (Will(ids=(MIRA.id, PIP.id)), Will(ids=(PIP.id,))),
        (Will(by_id={MIRA.id: 1, PIP.id: 2}), Will(by_id={PIP.id: 2})),
        (Will(by_user={ANA.owner: PIP, PIP.owner: ANA}), Will(by_user={PIP.owner: SOMEONE})),
        (Will(witness=PIP, target=MIRA.id), Will(witness=PIP, target="")),
        (Will(witness=Who("700001 rats", PIP.owner)), Will(witness=Who("700001 rats", PIP.owner))),
    ],
)
def test_state_loses_what_is_theirs_and_keeps_the_rest(before, after):
    assert TRACES.state_without(before) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (Will(witness=ANA), None),
        (Will(witness=PIP, target=MIRA.id), None),
        (Will(witness=PIP, shares=(Share(MIRA),)), None),
        (Will(shares=(Share(MIRA), Share(PIP))), Will(shares=(Share(PIP),))),
        (Will(by_id={MIRA.id: 1, PIP.id: 2}), Will(by_id={PIP.id: 2})),
        (Will(witness=Who("700001 rats", PIP.owner)), Will(witness=Who("700001 rats", PIP.owner))),
    ],
)
def test_an_event_goes_whole_unless_they_are_one_of_a_list(before, after):
    assert TRACES.event_without(before, characters_only=False) == after


def test_a_sitting_referee_loses_their_characters_and_not_themselves():
    assert TRACES.event_without(Will(witness=ANA), characters_only=True) == Will(witness=ANA)
    assert TRACES.event_without(Will(witness=MIRA), characters_only=True) is None


def test_someone_erased_counts_as_nobody():
    assert names_anyone(Will(shares=(Share(SOMEONE), Share(PIP))))
    assert not names_anyone(Will(shares=(Share(SOMEONE),)))
