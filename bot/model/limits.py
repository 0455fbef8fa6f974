"""How much a table holds, and how long its texts may be."""

from typing import Annotated

from rules.characters import character
from rules.counts import Within

MOST_IN_PLAY = 50
MOST_CHARACTERS = 250
MOST_CHARTS = 25
MOST_TIMERS = 20
MOST_CHANNELS = 25
MOST_FOES = 20
MOST_TURNS = 1_000

NAME_LENGTH = character.NAME_LENGTH
TITLE_LENGTH = 60
REASON_LENGTH = 200
WORDS_LENGTH = 300
NOTES_LENGTH = character.NOTES_LENGTH

LARGEST_USER_ID = 2**63 - 1
Holdover = Annotated[int, Within(-1, 1)]
