"""A table that is played over days."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from matches.home.views import MOST_RUNNING
from matches.models import Access, Match, Role
from matches.rules import Phase
from matches.rules.claim import claim_moves
from tests.core.helpers import Listening, make_sheet, notebook_of, visitor_by, write_conditions

from .party import ALL_BUT_THE_LAST, CERTAIN, MIXED, Party, let_time_pass, rig

pytestmark = pytest.mark.django_db

PLAYING = ("announce spades", "start")
DAY = timedelta(days=1).total_seconds()


@pytest.fixture
def days():
    """Three people; seat 0 is about to lead."""
    party = Party(pace="correspondence")
    rig(party.match, MIXED, *PLAYING)
    return party


def stand_ins(party):
    return [seat.index for seat in party.match.seats.all() if seat.away]


def play(party, *cards):
    for card in cards:
        assert party.move(party.deal.turn, f"play {card}").status_code == 200


def before_the_last_cards(party, count, **position):
    rig(party.match, CERTAIN, *PLAYING, **position)
    moves = [str(move) for move in claim_moves(party.deal, 0)]
    rig(party.match, CERTAIN, *PLAYING, *moves[:-count], **position)
    return moves[-count:]


def test_there_is_no_countdown_and_nobody_is_away(days):
    heard = days.ears(1)
    days.open_page(0)()
    let_time_pass(days.match, 2.9 * DAY)
    assert 'id="minute"' not in days.get(0).text
    assert 'id="hand-to-bot"' not in days.get(1).text
    assert "Ayşe has three days for each move." in days.post(1, "hand-to-bot").text
    assert Listening(days.clients[1], days.url()).messages("presence") == ["0 1 2"]
    assert (heard(), stand_ins(days)) == ([], [])


def test_after_three_days_the_others_may_let_a_bot_play(days):
    page = Listening(days.clients[1], days.url())
    page.updates()
    let_time_pass(days.match, 3 * DAY)
    assert "Ayşe has not moved for three days." in page.updates()[0]
    days.post(1, "hand-to-bot")
    assert (stand_ins(days), days.deal.turn) == ([0], 1)
    # The next player's three days have only begun.
    assert days.post(2, "hand-to-bot").status_code == 422


def test_a_player_asks_for_a_bot_without_outdating_a_friends_card(days):
    seen = days.match.version
    days.post(1, "ask-for-bot")
    assert days.move(0, "play SA", version=seen).status_code == 200
    assert (stand_ins(days), days.deal.turn) == ([1], 2)
    days.post(2, "ask-for-bot")
    assert "they would finish the match alone" in days.post(0, "ask-for-bot").text
    days.post(1, "come-back")
    assert stand_ins(days) == [2]


@pytest.mark.parametrize(("pace", "phase"), [("correspondence", Phase.OVER), ("live", Phase.PLAY)])
def test_the_last_trick_plays_itself_only_over_days(pace, phase):
    party = Party(pace=pace)
    party.move(2, before_the_last_cards(party, 4)[0])
    assert party.screen(1).view.phase is phase


def test_an_earlier_forced_card_waits_for_its_player(days):
    rig(days.match, MIXED, *PLAYING, "play SA", "play S3", "play S5", "play SK", "play S8")
    play(days, "S6", "S9", "SJ", "S7", "SQ")
    assert (len(days.deal.legal_moves), days.moves[-1]) == (1, "play SQ")


def test_a_player_who_comes_back_is_shown_the_trick_and_told_what_was_said(days):
    play(days, "S4")
    days.open_page(0)()
    days.post(1, "react", reaction="oops")
    play(days, "SQ", "S5", "H2", "H6")
    let_time_pass(days.match, DAY)
    assert "Mehmet took the last trick." in days.get(0).text
    assert days.ears(0)() == ["Oops!"]
    # Whoever has played since has missed nothing.
    assert 'id="recap"' not in days.get(2).text
    days.open_page(0)()
    assert days.ears(0)() == []


def test_all_that_a_stand_in_played_is_shown_until_the_next_move(days):
    days.post(0, "ask-for-bot")
    while len(days.deal.tricks) < 3:
        days.move(days.deal.turn, days.deal.legal_moves[0])
    assert 'id="open-recap"' in days.post(0, "come-back").text
    assert days.get(0, "so-far").text.count('class="last-trick"') == 3
    while not days.screen(0).view.on_turn:
        days.move(days.deal.turn, days.deal.legal_moves[0])
    assert 'id="recap"' not in days.move(0, days.deal.legal_moves[0]).text


def test_a_page_that_opens_before_its_first_card_replays_the_call(days):
    rig(days.match, MIXED, *PLAYING, after=["clubs 3 5 8"], first=2)
    assert [cue.text for cue in days.screen(2).cues] == [
        "",
        "Ayşe calls spades.",
        "Ayşe is done with the kitty.",
    ]
    assert days.screen(0).cues == []


def test_after_a_move_the_table_offers_the_one_that_has_waited_longest(days):
    others = [Party(pace="correspondence") for _each in range(2)]
    for waited, other in enumerate(others):
        other.match.accesses.filter(seat=other.deal.turn).update(
            notebook=notebook_of(days.clients[0])
        )
        let_time_pass(other.match, waited * DAY)
    assert 'id="next-table"' not in days.get(0).text
    reply = days.move(0, "play SA").text
    assert f'id="next-table" href="{others[1].url()}"' in reply
    assert "It is your turn at 2 other tables." in reply


def test_a_card_over_days_costs_one_query_more_than_a_live_one(days, friends):
    rig(friends.match, MIXED, *PLAYING)
    counts = []
    for party in (friends, days):
        with CaptureQueriesContext(connection) as queries:
            party.move(0, "play SA")
        counts.append(len(queries))
    assert counts[1] == counts[0] + 1


def test_a_closed_page_is_not_enough_to_let_another_browser_into_its_seat(days):
    days.open_page(0)()
    asked = days.ask(seat=0)
    let_time_pass(days.match, 2 * DAY)
    assert 'id="allow"' not in days.get(1).text
    assert "three days for each move" in days.post(1, "answer", allow=asked).text
    # Nor does ending the match for a moment help.
    days.post(1, "end")
    assert days.post(1, "answer", allow=asked).status_code == 422
    days.post(1, "reopen")
    assert 'id="allow"' in days.get(0).text
    let_time_pass(days.match, 3 * DAY)
    days.post(1, "answer", allow=asked)
    assert days.seat_of("new") == 0


def test_home_leads_to_the_end_until_it_is_seen_and_a_rematch_keeps_the_pace(days):
    def home(seat):
        return " ".join(strip_tags(days.clients[seat].get("/").text).split())

    days.move(2, before_the_last_cards(days, 4, after=ALL_BUT_THE_LAST, first=1)[0])
    days.get(1)
    assert "Match over" in home(1)
    days.post(1, "tap-on", number=15)
    assert ["Match over" in home(seat) for seat in range(3)] == [True, False, True]
    days.post(1, "rematch")
    again = days.match.rematch
    assert again.is_correspondence
    assert [(each.match, each.seat) for each in Access.objects.awaited()] == [(again, again.turn)]


def test_the_host_chooses_the_pace_which_the_invitation_states_and_the_next_lobby_keeps():
    party, guest = Party(seated=False), Client()
    invitation = party.link(Role.PLAY).get_absolute_url()
    before = guest.get(invitation)
    assert "Together, now" in before.text
    assert party.post(0, "lobby-pace", pace="weekly").status_code == 422
    party.post(0, "lobby-pace", pace="correspondence")
    reply = guest.post(invitation, {"name": "Can", "rules": before.context["rules_key"]})
    assert "has just changed the game" in reply.text
    assert "Over days: everyone moves when they have time." in reply.text

    party.clients[1] = visitor_by(party.link(Role.PLAY), name="Can")
    assert party.post(1, "lobby-pace", pace="live").status_code == 422
    party.clients[0].post("/table/new/", write_conditions())
    assert list(Match.objects.values_list("pace", flat=True)) == ["correspondence"] * 2


def test_two_invitations_can_wait_for_an_answer_but_a_repeated_tap_makes_one():
    party, tap = Party(seated=False, pace="correspondence"), write_conditions()
    first, second = (party.clients[0].post("/table/new/", tap).url for _each in range(2))
    assert first == second != party.url()
    assert Match.objects.count() == 2
    assert "tile--resume" not in party.clients[0].get("/").text


def test_the_host_can_free_a_seat_only_once_a_bot_may_play_for_it(days):
    host = days.clients[0]
    share, free = (reverse(f"links:{route}", args=[days.id]) for route in ("share", "free"))
    holder = {"holder": days.match.accesses.get(seat=1).pk}
    days.move(0, "play SA")
    assert host.get(share).context["guests"] == []
    assert "Mehmet has three days for each move." in host.post(free, holder, follow=True).text
    assert days.seat_of(1) == 1

    let_time_pass(days.match, 3 * DAY)
    assert host.get(share).context["guests"] == [(holder["holder"], "Mehmet")]
    host.post(free, holder)
    assert days.seat_of(1) is None


def test_home_says_that_a_bot_is_playing_for_you(days):
    days.post(2, "ask-for-bot")
    told = ["A bot is playing for you." in days.clients[seat].get("/").text for seat in (1, 2)]
    assert told == [False, True]


def test_an_unseen_end_keeps_its_place_on_a_full_home_page(days):
    days.post(1, "end")
    for _each in range(MOST_RUNNING):
        make_sheet(days.clients[0])
    assert "See how it ended" in days.clients[0].get("/").text


def test_the_host_cannot_hurry_a_friend_who_sat_down_for_days_and_left():
    party = Party(seated=False, pace="correspondence")
    party.clients[1] = visitor_by(party.link(Role.PLAY), name="Can")
    assert "Can took a seat to play over days" in party.post(0, "lobby-pace", pace="live").text
    party.open_page(1)
    party.post(0, "lobby-pace", pace="live")
    assert party.match.pace == "live"


def test_playing_together_needs_everyones_word_within_ten_minutes(days):
    days.post(0, "pace", pace="live")
    assert "Ayşe proposes to play on together, now." in days.get(1).text
    let_time_pass(days.match, 601)
    assert 'id="proposal"' not in days.get(1).text
    days.post(1, "pace", pace="live")
    assert "answer from: Ayşe" in days.post(2, "pace", pace="live").text
    assert days.match.is_correspondence
    heard = days.ears(1)
    days.post(0, "pace", pace="live")
    assert heard() == ["From here on you play together, now."]
    # The minute starts with the change.
    assert "Ayşe is still here." in days.post(1, "hand-to-bot").text


def test_one_no_ends_a_proposal_and_outdates_nobodys_card(friends):
    seen, heard = friends.match.version, friends.ears(1)
    for seat in range(3):
        friends.open_page(seat)
    friends.post(1, "pace", pace="correspondence")
    friends.post(0, "pace", pace="correspondence")
    friends.post(2, "pace", decline="correspondence")
    assert (friends.match.pace, friends.match.version) == ("live", seen)
    assert heard() == ["Işıl would rather go on as before."]
    assert 'id="proposal"' not in friends.get(0).text


def test_playing_over_days_needs_no_word_from_those_who_have_left(friends):
    friends.open_page(0)()
    friends.post(1, "hand-to-bot")
    leave = friends.open_page(2)
    assert "answer from: Işıl" in friends.post(1, "pace", pace="correspondence").text
    leave()
    assert 'id="agree-pace"' in friends.get(1).text
    friends.post(1, "pace", pace="correspondence")
    assert (friends.match.pace, stand_ins(friends)) == ("correspondence", [])


def test_a_vote_that_is_sent_again_does_not_revive_its_proposal(days):
    vote = {**write_conditions(days.match), "pace": "live"}
    days.post(0, "pace", **vote)
    days.post(1, "pace", decline="live")
    assert 'id="proposal"' not in days.post(0, "pace", **vote).text


def test_alone_with_bots_there_is_no_pace_to_change(solo):
    assert "The bots wait for you" in solo.post(0, "pace", pace="correspondence").text
