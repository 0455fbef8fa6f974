"""One channel with one card, in any order of presses, changes, arrivals and failures."""

from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from bot.journal.queues import STUCK_SECONDS, Lane, MessageState, Pending, Queues
from bot.model.outbox import Delivery, Owed

CHANNEL = 1
POSTS, EDITS = Lane(CHANNEL), Lane(CHANNEL, edits=True)


class Channel:
    """It plays the courier and Discord. A drawing shows the card's version as it was when the drawing set out."""

    def __init__(self):
        self.queues = Queues()
        self.ids = count(1)
        self.version = 0
        self.shown = 0
        self.on_their_way = {}
        self.posts_owed = []
        self.posts_shown = []

    def owe(self, delivery):
        pending = Pending(Owed(next(self.ids), delivery, CHANNEL, ("card",), at=0), entries=[])
        self.queues.add(pending, is_posted=True)
        return pending

    def post(self, _):
        self.posts_owed.append(self.owe(Delivery.POST))
        self.queues.release(self.posts_owed[-1])

    def change(self, _):
        self.version += 1
        self.queues.release(self.owe(Delivery.CARD))

    def press(self, _):
        self.version += 1
        pending = self.owe(Delivery.CARD)
        self.queues.start_answering(pending)
        self.on_their_way[pending] = self.version

    def arrive(self, which):
        if pending := self._chosen(which):
            version = self.on_their_way.pop(pending)
            if pending.card:
                self.shown = version
            else:
                self.posts_shown.append(pending)
            self.queues.arrived(pending)

    def fail(self, which):
        if pending := self._chosen(which):
            del self.on_their_way[pending]
            self.queues.failed(pending)

    def send_what_may_go(self):
        for lane in (POSTS, EDITS):
            while pending := self.queues.next_in(lane):
                self.queues.start_sending(pending)
                self.on_their_way[pending] = self.version

    def _chosen(self, which):
        return list(self.on_their_way)[which % len(self.on_their_way)] if self.on_their_way else None


@given(st.lists(st.tuples(st.sampled_from(["post", "change", "press", "arrive", "fail"]), st.integers(0, 5))))
def test_a_card_ends_on_its_newest_state_and_messages_keep_their_order(steps):
    channel = Channel()
    for step, which in steps:
        getattr(channel, step)(which)
        channel.send_what_may_go()
        assert sum(edit.state is MessageState.READY for edit in channel.queues.in_lane(EDITS)) <= 1
        assert all(post.state is MessageState.SENDING for post in channel.queues.in_lane(POSTS)[:1])
    while channel.on_their_way:
        channel.arrive(-1)
        channel.send_what_may_go()
    assert channel.shown == channel.version
    assert channel.posts_shown == channel.posts_owed
    assert channel.queues.everything() == []


def test_an_edit_that_hangs_is_passed_and_is_followed_by_another_if_it_ever_lands():
    channel = Channel()
    channel.change(0)
    channel.send_what_may_go()
    channel.change(0)
    for _ in range(STUCK_SECONDS):
        channel.send_what_may_go()
        assert len(channel.on_their_way) == 1
        channel.queues.pass_a_second()
    channel.send_what_may_go()
    channel.arrive(1)
    assert channel.shown == 2
    channel.arrive(0)
    assert channel.shown == 1
    channel.send_what_may_go()
    channel.arrive(0)
    assert channel.shown == 2
