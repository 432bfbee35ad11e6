import re
from random import Random

import pytest

from matches.rules import Dealt
from matches.rules.cards import format_cards, parse_cards
from matches.table.screens.hand import ROW_LIMIT, in_order, upper_row

from .party import CERTAIN, MIXED, Party, rig
from .positions import party_at

PLAYING = ("announce spades", "start")


def kinds(screen):
    return [step.kind for step in screen.cues]


def test_the_next_player_sits_on_your_right(friends):
    chairs = {chair.place: chair.seat for chair in friends.screen(2).chairs}
    assert chairs == {"near": 2, "right": 0, "left": 1}


@pytest.mark.parametrize(
    ("hand", "upper"),
    [
        ("S2 S3 S4 H2 H3 H4 H5 C2 C3 C4 C5 C6 C7 D2 D3 D4", "S4 S3 S2 H5 H4 H3 H2"),
        ("S2 S3 S4 S5 S6 H2 H3 H4 H5 H6 C2 C3 C4 D2 D3 D4", "S6 S5 S4 S3 S2 H6 H5 H4"),
    ],
)
def test_the_upper_row_ends_with_a_suit_where_that_fits(hand, upper):
    assert format_cards(upper_row(parse_cards(hand))) == upper


def test_every_hand_has_the_same_order_and_no_row_too_long_for_a_small_phone():
    rng = Random(1)
    for hand in (*CERTAIN.hands, *(Dealt.shuffled(rng).hands[0] for _ in range(300))):
        assert re.fullmatch("S*H*C*D*", "".join(str(card)[0] for card in in_order(hand)))
        assert len(hand) - ROW_LIMIT <= len(upper_row(hand)) <= ROW_LIMIT


def test_a_hole_closes_and_no_card_changes_its_row(friends):
    rig(friends.match, MIXED, *PLAYING)
    before = friends.screen(0).hand
    after = friends.move(0, "play SK").context["screen"].hand
    assert [slot.card for slot in after.slots] == [
        slot.card for slot in before.slots if str(slot.card) != "SK"
    ]
    assert after.cut == before.cut - 1
    assert format_cards(slot.card for slot in after.slots if slot.is_trump) == "SA S9 S4"


def test_a_chair_shows_the_level_the_cards_held_and_the_tricks_against_the_target(db):
    party = Party("expert", "friend")
    rig(party.match, MIXED, *PLAYING, "play SA", "play S3", "play S5", "play SK")
    you, bot, friend = party.screen(0).chairs
    assert [chair.cards_held for chair in (you, bot, friend)] == [14, 15, 15]
    assert [chair.nameplate.level for chair in (bot, friend)] == ["Expert", ""]
    assert [chair.avatar[1:] for chair in (bot, friend)] == [("expert", "B"), ("", "I")]
    assert you.tally.marks == ["won"] + ["due"] * 7
    assert you.tally._replace(won=10).marks == ["won"] * 8 + ["over"] * 2


def test_a_card_that_may_not_be_played_says_why(friends):
    rig(friends.match, MIXED, *PLAYING, "play HA")
    slots = {str(slot.card): slot for slot in friends.screen(1).hand.slots}
    assert {card for card, slot in slots.items() if slot.state == "playable"} == {
        "HK",
        "H10",
        "H7",
        "H2",
    }
    assert slots["SQ"].why == "You hold hearts, so you must follow suit."


def test_a_new_table_opens_with_the_lot(friends):
    assert friends.screen(1).cues[1].text == "Ayşe calls trumps first."


def test_a_reply_holds_the_events_since_the_cursor_and_no_others(friends):
    rig(friends.match, MIXED, *PLAYING, "play SA", "play S3", "play S5")
    assert [step.text for step in friends.screen(1, cursor="0.4").cues] == [
        "Işıl plays the 5 of spades.",
        "Ayşe takes the trick.",
    ]
    assert kinds(friends.screen(1, cursor="0.6")) == []


@pytest.mark.parametrize("cursor", ["", "x", "9.0", "0.99", "-1.0", "٣.٣"])
def test_a_cursor_that_means_nothing_shows_the_present(friends, cursor):
    rig(friends.match, MIXED, *PLAYING, "play SA", "play S3", "play S5")
    assert kinds(friends.screen(1, cursor=cursor)) == []


def test_the_others_are_told_of_a_pas_before_their_new_cards(friends):
    friends.move(0, "announce pas")
    screen = friends.screen(2, cursor="0.0")
    assert kinds(screen) == ["notice", "dealt"]
    assert screen.cues[0].text == "Ayşe passes. New cards."


def test_a_result_waits_for_each_reader_whatever_the_others_do(friends):
    rig(friends.match, CERTAIN, *PLAYING)
    friends.post(0, "claim")
    friends.post(1, "tap-on", number=1)
    friends.move(1, "announce hearts")

    screen = friends.screen(2, cursor="0.2")
    assert screen.stage == "result"
    assert kinds(screen).count("trick") == 16
    assert [score for _chair, score in screen.result.scores] == [-3, 8, -5]
    assert len(screen.last_trick) == 3

    screen = friends.post(2, "tap-on", number=1, cursor=str(screen.cursor)).context["screen"]
    assert [step.text for step in screen.cues] == ["", "Mehmet calls hearts."]


def test_a_result_that_has_not_happened_cannot_be_skipped(friends):
    friends.post(2, "tap-on", number=1)
    assert friends.match.accesses.get(seat=2).results_seen == 0


def test_a_draw_shows_its_cards_to_the_two_concerned_until_they_have_played(friends):
    moves = (*PLAYING, "draw 1 clubs", "play SA")
    rig(friends.match, MIXED, *moves, after=["clubs 6 2 8"], first=2)
    assert [str(trade.lost) for trade in friends.screen(1).trades] == ["CA"]
    assert "You gave" in friends.get(1).text
    third = friends.get(2).text
    assert "Ayşe drew 1 card from Mehmet." in third
    assert "You gave" not in third
    friends.move(1, "play S3")
    assert "You gave" not in friends.get(1).text
    assert "Ayşe took your ace of clubs" in friends.get(1, "so-far").text


def test_the_draws_to_come_are_shown_before_the_announcement_and_at_the_kupon(friends):
    rig(friends.match, MIXED, after=["clubs 3 5 8"], first=2)
    assert "Mehmet draws 2 cards from you." in friends.get(0).text
    assert "Mehmet draws 2 cards from you." in friends.move(0, "announce spades").text
    rig(friends.match, MIXED, after=["clubs 3 5 8"], first=2)
    assert "No trump has cancelled the draws." in friends.move(0, "announce no-trump").text


def test_a_new_deal_opens_with_the_hand_as_dealt_and_one_step_for_a_run_of_draws(friends):
    draws = ("draw 1 clubs", "draw 1 hearts")
    rig(friends.match, MIXED, *PLAYING, *draws, after=["clubs 7 1 8"], first=2)
    fan = friends.screen(1, cursor="0.66").hand_as_dealt
    assert {slot.card for slot in fan.slots} == set(MIXED.hands[1])
    assert friends.screen(2, cursor="0.66").cues[-1].text == "Ayşe drew 2 cards from Mehmet."


def test_only_a_finished_table_has_the_bar_of_places(solo):
    assert 'class="places"' not in solo.clients[0].get(solo.url()).text
    assert 'class="places"' in party_at("final").get(0).text
