"""The order in which owed messages may go, in the races that a whole bot cannot be made to run into at will."""

from itertools import count

import pytest

from bot.journal.queues import STUCK_SECONDS, Lane, MessageState, Pending, Queues
from bot.model.outbox import Delivery, Owed

CHANNEL = 1
REFEREE = 2
POSTS = Lane(CHANNEL)
EDITS = Lane(CHANNEL, edits=True)
DMS = Lane(REFEREE)


class Desk(Queues):
    """Queues, with short ways to owe things."""

    def __init__(self):
        super().__init__()
        self._ids = count(1)

    def held(self, delivery=Delivery.POST, key="news", **options):
        to = REFEREE if delivery is Delivery.DM else CHANNEL
        pending = Pending(Owed(id=next(self._ids), delivery=delivery, to=to, entries=(key,), at=0), [])
        self.add(pending, **options)
        return pending

    def ready(self, *arguments, **options):
        pending = self.held(*arguments, **options)
        self.release(pending)
        return pending

    def edit(self, card="fight"):
        return self.ready(Delivery.CARD, card, is_posted=True)

    def send(self, lane):
        """Start all that may go now, as the courier does."""
        started = []
        while pending := self.next_in(lane):
            self.start_sending(pending)
            started.append(pending)
        return started

    def wait(self, seconds):
        return [stuck for _ in range(seconds) for stuck in self.pass_a_second()]


@pytest.fixture
def desk():
    return Desk()


def test_posts_go_one_at_a_time_and_are_reported_done_once(desk):
    first, second = desk.ready(), desk.ready()
    assert desk.send(POSTS) == [first]
    desk.arrived(first)
    desk.remove(first)
    assert desk.send(POSTS) == [second]
    desk.arrived(second)
    assert desk.take_done() == [first.owed.id, second.owed.id]
    assert desk.take_done() == []
    assert desk.lanes == []


def test_a_post_does_not_wait_for_another_commands_answer(desk):
    desk.held()
    desk.start_answering(desk.held())
    post = desk.ready()
    assert desk.send(POSTS) == [post]


@pytest.mark.parametrize("follows_a_post", [False, True])
def test_a_dm_waits_for_every_earlier_one(desk, follows_a_post):
    desk.held(Delivery.DM, after=desk.held() if follows_a_post else None)
    desk.ready(Delivery.DM)
    assert desk.send(DMS) == []


def test_a_dm_waits_for_its_post_even_after_its_command_has_ended(desk):
    post = desk.ready()
    dm = desk.ready(Delivery.DM, after=post)
    assert desk.send(DMS) == []
    assert desk.release_followers(post) == [dm]
    assert desk.send(DMS) == [dm]


def test_a_dm_that_gave_up_waiting_for_its_post_is_not_sent_twice(desk):
    post = desk.ready()
    dm = desk.held(Delivery.DM, after=post)
    desk.wait(STUCK_SECONDS)
    assert desk.send(DMS) == [dm]
    desk.release_followers(post)
    assert desk.send(DMS) == []


def test_only_the_dms_of_one_card_go_together_and_only_until_one_fails(desk):
    dms = []
    for key in ("call", "call", "another call"):
        card = desk.held(Delivery.CARD, key, is_posted=True)
        dms.append(desk.held(Delivery.DM, after=card))
        desk.release_followers(card)
    assert desk.send(DMS) == dms[:2]
    desk.failed(dms[0])
    assert desk.send(DMS) == []
    desk.failed(dms[1])
    assert desk.send(DMS) == [dms[0]]


def test_a_message_that_hangs_is_passed_after_its_own_ten_seconds_and_not_sent_again(desk):
    hanging, behind = desk.ready(), desk.ready()
    assert desk.wait(STUCK_SECONDS) == []
    desk.send(POSTS)
    assert desk.wait(STUCK_SECONDS - 1) == []
    assert desk.wait(1) == [hanging]
    assert desk.send(POSTS) == [behind]
    desk.arrived(behind)
    assert desk.wait(2 * STUCK_SECONDS) == []
    assert desk.send(POSTS) == []


def test_what_a_hanging_command_holds_is_sent_in_doubt_and_only_once(desk):
    post = desk.held()
    desk.wait(STUCK_SECONDS)
    assert post.in_doubt
    assert desk.send(POSTS) == [post]
    desk.start_answering(post)
    desk.release(post)
    assert post.state is MessageState.SENDING


def test_only_what_may_have_been_an_answer_is_in_doubt(desk):
    plain, answer, from_before_a_restart = desk.ready(), desk.held(), desk.held()
    desk.start_answering(answer)
    desk.release(answer)
    desk.release(from_before_a_restart, in_doubt=True)
    assert not plain.in_doubt
    assert answer.in_doubt
    assert from_before_a_restart.in_doubt


def test_what_was_withdrawn_on_its_way_does_not_come_back_when_it_fails(desk):
    post = desk.ready()
    desk.send(POSTS)
    desk.remove(post)
    desk.failed(post)
    assert post.state is MessageState.DONE


def test_passing_a_failure_takes_the_least_tried_of_the_rest(desk):
    stuck, tried, fresh = desk.ready(), desk.ready(), desk.ready()
    desk.failed(tried)
    assert desk.next_in(POSTS, passing=stuck) is fresh


def test_of_each_cards_waiting_edits_only_the_newest_goes(desk):
    first = desk.edit()
    desk.send(EDITS)
    desk.edit()
    other_card = desk.edit("hoard")
    newest = desk.edit()
    assert desk.in_lane(EDITS) == [first, other_card, newest]
    desk.failed(first)
    assert desk.in_lane(EDITS) == [other_card, newest]


def test_an_edit_that_a_dm_waits_for_is_not_dropped(desk):
    first = desk.edit()
    desk.held(Delivery.DM, after=first)
    second = desk.edit()
    assert desk.in_lane(EDITS) == [first, second]


def test_an_edit_waits_for_its_own_card_to_be_posted_and_no_other_does(desk):
    post = desk.ready(Delivery.CARD, "fight")
    assert desk.send(POSTS) == [post]
    edit = desk.ready(Delivery.CARD, "fight")
    other_card = desk.edit("hoard")
    assert desk.send(EDITS) == [other_card]
    desk.arrived(other_card)
    desk.arrived(post)
    assert desk.send(EDITS) == [edit]


@pytest.mark.parametrize("trouble", [None, "in doubt", "failed"])
def test_a_card_posted_anew_makes_its_edits_needless_unless_it_may_have_arrived_before(desk, trouble):
    edit = desk.edit()
    other_card = desk.edit("hoard")
    anew = desk.held(Delivery.CARD_ANEW, "fight", is_posted=True)
    desk.release(anew, in_doubt=trouble == "in doubt")
    if trouble == "failed":
        desk.failed(anew)
    assert desk.send(POSTS) == [anew]
    assert desk.in_lane(EDITS) == ([edit, other_card] if trouble else [other_card])


def test_an_edit_waits_for_an_answer_that_is_redrawing_a_card(desk):
    answer = desk.held(Delivery.CARD, "fight", is_posted=True)
    desk.start_answering(answer)
    edit = desk.edit()
    assert desk.send(EDITS) == []
    desk.arrived(answer)
    assert desk.send(EDITS) == [edit]


@pytest.mark.parametrize("answer_lands_first", [False, True])
def test_a_card_is_drawn_once_more_after_two_drawings_crossed(desk, answer_lands_first):
    edit = desk.edit()
    desk.send(EDITS)
    answer = desk.held(Delivery.CARD, "fight", is_posted=True)
    desk.start_answering(answer)
    first, last = (answer, edit) if answer_lands_first else (edit, answer)
    desk.arrived(first)
    desk.arrived(last)
    assert desk.send(EDITS) == [last]
    desk.arrived(last)
    assert desk.everything() == []
