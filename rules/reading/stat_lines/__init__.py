"""Stat lines as the old-school books print them. What cannot be placed is kept as a note or refused, never dropped.

Every pattern here takes time in proportion to the text: spacing is made single first, and repeats are bounded.
"""
