"""Seeded random play at one table, with five invariants checked after every step.

`moves.py` has what can be done, in themes. A game draws from one or two themes, so that it keeps coming back to the
same few things and meets their limits. `invariants.py` has what must hold, and `playing.py` joins the two.

    GAMES=200 STEPS=300 FIRST_SEED=1000 make test ARGS=tests/stateful/test_play.py

A failure names its seed and lists the steps. The same seed plays the same game.
"""
