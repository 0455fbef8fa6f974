"""What the stand-in keeps of each message and each interaction."""

import asyncio
import re
import time
from dataclasses import dataclass, field

EPHEMERAL = 64
DM_OFFSET = 2**60
"""A user's DM channel has their id plus this."""


def readable(body):
    """A message's words without bold marks, and with a command's mention as its name."""
    return re.sub(r"<(/[a-z ]+):\d+>", r"\1", body.get("content") or "").replace("*", "")


def controls_in(body):
    """The buttons and menus of a message, or the fields of a form."""
    rows = body.get("components") or []
    return [control for row in rows for control in row.get("components") or [row["component"]]]


@dataclass
class Message:
    """`choices` are what each user's menus still show. `versions` are its texts, each with the time that it came."""

    id: int
    channel: int
    body: dict
    loading: bool = False
    choices: dict = field(default_factory=dict)
    versions: list = field(default_factory=list)

    def __post_init__(self):
        self.versions.append((time.perf_counter(), self.text))

    @property
    def text(self):
        return readable(self.body)

    @property
    def private(self):
        return self.channel > DM_OFFSET or bool((self.body.get("flags") or 0) & EPHEMERAL)

    @property
    def buttons(self):
        """Each one's id, by its label."""
        return {control.get("label"): control.get("custom_id") for control in controls_in(self.body)}

    def menu(self, placeholder):
        return next(control for control in controls_in(self.body) if control.get("placeholder") == placeholder)

    def edit(self, body):
        """Its audience never changes. Any edit clears its menus."""
        self.body = self.body | body | {"flags": self.body.get("flags")}
        self.loading = False
        self.choices.clear()
        self.versions.append((time.perf_counter(), self.text))


@dataclass
class Call:
    """One interaction, and what came back. Its token can edit only its `original` and its `followups`."""

    id: int
    channel: int = 0
    began: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    answered_after: float | None = None
    original: Message | None = None
    followups: dict = field(default_factory=dict)
    body: dict = field(default_factory=dict)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self):
        return readable(self.body)

    @property
    def private(self):
        return bool((self.body.get("flags") or 0) & EPHEMERAL)

    def answer(self, body):
        if not self.answered.is_set():
            self.body, self.answered_after = body, time.perf_counter() - self.began
            self.answered.set()
