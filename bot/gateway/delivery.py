"""When what is owed goes out: at least once, in order for each recipient, and with no one waiting on another."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile
from typing import Any, TypeVar

import discord
from discord.ext import tasks

from bot.cards.card import Card
from bot.cards.rolls import secrets
from bot.gateway.sending import Sender
from bot.gateway.trouble import CLOSED_DMS, DISCORD_TROUBLE, code_of, may_pass
from bot.journal.game import Game
from bot.journal.outbox import Pending

log = logging.getLogger(__name__)

T = TypeVar("T")
LONGEST_WAIT_SECONDS, LONGEST_WAIT_IN_AN_OUTAGE = 900, 60
STUCK_SECONDS, STUCK_FAILURES = 10, 3
"""A message that has been held or on its way this long, or has failed this often, lets those behind it pass."""
CLOCK_JUMP = timedelta(seconds=5)


@dataclass
class _Trouble:
    failures: int = 0
    seconds_left: int = 0
    dms_closed: bool = False
    untold: bool = True


class Courier:
    """One task for each referee or channel that is owed something."""

    def __init__(self, client: discord.Client, game: Game) -> None:
        self.sender, self._outbox = Sender(client, game), game.outbox
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._troubles: dict[int, _Trouble] = {}

    def start(self) -> None:
        self._sweep.start()

    async def stop(self, patience: float) -> None:
        """Only for a client that is about to be closed, since this does cancel what is left."""
        self._sweep.cancel()
        deadline = asyncio.get_running_loop().time() + patience
        while self._tasks and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()

    def release(self, owed: list[Pending]) -> None:
        """The command that made these has ended."""
        for pending in owed:
            if pending.held and pending.follows is None:
                self._let_go(pending)

    def delivered(self, pending: Pending, message: int | None) -> None:
        pending.held = False
        self._outbox.delivered(pending, message)
        self._let_followers_go(pending)

    def deliver_to(self, recipient: int) -> None:
        if recipient not in self._rounds and self._next_for(recipient):
            self._rounds[recipient] = self._start(self._deliver(recipient))

    async def try_dm(self, user: int, card: Card) -> bool:
        """For what is not owed. Returns whether it arrived soon enough to say so."""

        async def arrives() -> bool:
            try:
                await self.sender.dm(user, card)
            except DISCORD_TROUBLE:
                return False
            return True

        done, _ = await asyncio.wait([self._start(arrives())], timeout=STUCK_SECONDS)
        return any(task.result() for task in done)

    def notice_for(self, referee: int) -> str | None:
        """Said once for each run of failures, and again whenever another secret joins it."""
        trouble = self._troubles.get(referee)
        if trouble is None or not trouble.untold or not self._outbox.owed_to(referee):
            return None
        trouble.untold = False
        return secrets.undelivered(dms_closed=trouble.dms_closed)

    def remind(self, referee: int) -> None:
        """If their DMs are failing, say so at their next command."""
        if trouble := self._troubles.get(referee):
            trouble.untold = True

    def _start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def _let_go(self, pending: Pending) -> None:
        pending.held, pending.seconds = False, 0
        self.remind(pending.owed.to)
        self.deliver_to(pending.owed.to)

    def _let_followers_go(self, pending: Pending) -> None:
        for dm in pending.followers:
            dm.follows = None
            if dm.held:
                self._let_go(dm)

    def _next_for(self, recipient: int, passed: Pending | None = None) -> Pending | None:
        """Past one that is stuck, the least tried goes next, so that no number of them can hold up the rest."""
        in_turn = takewhile(lambda one: not (one.held and one.is_dm), self._outbox.owed_to(recipient))
        ready = (one for one in in_turn if not (one.held or one.sending or one is passed))
        return min(ready, key=lambda one: one.failures, default=None) if passed else next(ready, None)

    @tasks.loop(seconds=1)
    async def _sweep(self) -> None:
        for pending in [one for one in self._outbox.everything() if one.held or one.sending]:
            pending.seconds += 1
            if pending.seconds == STUCK_SECONDS and pending.sending:
                self._rounds.pop(pending.owed.to, None)
            elif pending.seconds == STUCK_SECONDS:
                pending.may_be_answered = True
                self._let_go(pending)
        for recipient in self._outbox.recipients:
            trouble = self._troubles.get(recipient, _Trouble())
            trouble.seconds_left -= 1
            if trouble.seconds_left <= 0:
                self.deliver_to(recipient)
        await self._outbox.save_marks()
        # The loop goes by the time of day. When that jumps, it would run every missed tick at once, or wait it out.
        if (due := self._sweep.next_iteration) and abs(due - discord.utils.utcnow()) > CLOCK_JUMP:
            self._sweep.restart()

    async def _deliver(self, recipient: int) -> None:
        this_round, failed = asyncio.current_task(), None
        try:
            while self._rounds.get(recipient) is this_round and (pending := self._next_for(recipient, failed)):
                if await self._attempt(pending):
                    continue
                may_be_passed = pending.failures >= STUCK_FAILURES and not self._troubles[recipient].dms_closed
                earlier, failed = failed, pending
                if earlier or not may_be_passed:
                    break
        finally:
            if self._rounds.get(recipient) is this_round:
                del self._rounds[recipient]
        if failed:  # It may wait a long time, so its link to the roll is saved now.
            await self._outbox.save_marks()
        else:
            self._troubles.pop(recipient, None)

    async def _attempt(self, pending: Pending) -> bool:
        # A card is drawn as things stand, so one drawing serves every change that is waiting for it.
        same_card = (one for one in self._outbox.owed_to(pending.owed.to) if one.card == pending.card and not one.held)
        served = [one for one in same_card if one.owed.delivery is pending.owed.delivery] if pending.card else [pending]
        pending.sending, pending.seconds = True, 0
        try:
            message = await self.sender.send(pending)
        except Exception as error:  # noqa: BLE001 (it is logged, and tried again)
            self._note_failure(pending, error)
            self._let_followers_go(pending)
            return False
        finally:
            pending.sending = False
        for one in served:
            self.delivered(one, message)
        return True

    def _note_failure(self, pending: Pending, error: Exception) -> None:
        trouble = self._troubles.setdefault(pending.owed.to, _Trouble())
        if not trouble.failures:
            surprise = None if isinstance(error, DISCORD_TROUBLE) else error
            log.warning(
                "A message will be retried (%s, code %s)", type(error).__name__, code_of(error), exc_info=surprise
            )
        pending.failures += 1
        trouble.failures += 1
        longest = LONGEST_WAIT_IN_AN_OUTAGE if may_pass(error) else LONGEST_WAIT_SECONDS
        trouble.seconds_left = min(2 ** min(trouble.failures, 10), longest)
        trouble.dms_closed = code_of(error) in CLOSED_DMS
