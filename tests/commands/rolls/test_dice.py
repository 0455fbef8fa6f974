import pytest


@pytest.mark.parametrize(
    ("dice", "faces", "working"),
    [
        ("d66", (3, 5), "d66 tens [3] units [5] = 35"),
        ("D666", (1, 2, 6), "d666 hundreds [1] tens [2] units [6] = 126"),
        ("d66+1", (6, 6), "d66 tens [6] units [6] + 1 = 67"),
        ("1d66", (9,), "1d66 [9] = 9"),
        ("d660", (9,), "1d660 [9] = 9"),
    ],
)
async def test_a_d66_is_a_d6_for_each_digit(table, dice, faces, working):
    table.dice.load(*faces)
    assert (await table.ana.do("roll dice", dice=dice)).text.splitlines()[1] == working
