"""What the table says, from each reader's side."""

import pytest
from django.urls import reverse

from matches.wording.draws import describe_reason
from matches.wording.games import describe_ending
from matches.wording.outcomes import (
    deal_headline,
    describe_lead,
    describe_own_place,
    match_headline,
)
from matches.wording.table import goal_text
from tests.core.helpers import let_workers_finish
from tests.games import NAMES, dealt_with, standings_after
from tests.marks import slow

from .party import CERTAIN, LIVE, MIXED, rig
from .positions import PLAYING, party_at


@pytest.mark.parametrize(
    ("suit", "told"),
    [
        (
            "clubs",
            [
                "Your jack of clubs came back: Mehmet had nothing higher.",
                "Ayşe offered the jack of clubs. You had nothing higher, so you lost nothing.",
                "Ayşe drew 1 card from Mehmet.",
            ],
        ),
        (
            "hearts",
            [
                "You gave the 2 of hearts and got the ace of hearts.",
                "Ayşe took your ace of hearts and gave you the 2 of hearts.",
                "Ayşe drew 1 card from Mehmet.",
            ],
        ),
    ],
)
def test_a_draw_is_told_from_each_side(friends, suit, told):
    dealt = dealt_with(
        "CJ CQ CK CA H2 S2 S3 S4 S5 S6 S7 S8 S9 S10 SJ SQ", "HA C2 C3 C4 C5 C6 C7 C8 C9 C10"
    )
    rig(friends.match, dealt, *PLAYING, f"draw 1 {suit}", after=["clubs 6 2 8"], first=2)
    assert [friends.screen(seat, cursor="1.2").cues[0].text for seat in range(3)] == told


def test_the_others_are_told_of_a_claim_before_their_cards_go(friends):
    moves = (*PLAYING, "play SA", "play C2", f"play {CERTAIN.hands[2][0]}")
    rig(friends.match, CERTAIN, *moves)
    friends.post(0, "claim")
    cues = friends.screen(1, cursor="0.4").cues
    assert [cue.kind for cue in cues[:4]] == ["card", "trick", "claim", "card"]
    assert cues[2].text == "Ayşe claims the last 15 tricks: nobody can beat these cards."
    assert len(cues[2].cards) == 15
    for seat, cursor in ((0, "0.6"), (1, "0.7")):
        assert "claim" not in [cue.kind for cue in friends.screen(seat, cursor=cursor).cues]


@pytest.mark.parametrize("moves", [(), ("start",)])
def test_a_deal_without_trumps_is_guided_without_them(solo, moves):
    rig(solo.match, MIXED, "announce spades", *moves)
    with_trumps = solo.screen(0)
    rig(solo.match, MIXED, "announce no-trump", *moves)
    without = solo.screen(0)
    assert "trump" in with_trumps.tip.text.lower()
    assert "trump" not in without.tip.text.lower().replace("no trumps", "")
    assert without.tip.key != with_trumps.tip.key


@pytest.mark.parametrize(
    ("line", "you", "headline"),
    [
        ("spades 10 5 1", 0, "You took 10 tricks, 2 over your target!"),
        ("spades 10 5 1", 1, "You took 5 tricks, right on target."),
        ("spades 9 5 2", 2, "You took 2 tricks, 1 short of your target."),
        ("spades 10 5 1", None, "Ayşe did best."),
        ("spades 9 6 1", None, "Ayşe and Mehmet did best."),
        ("spades 8 5 3", None, "All three came out even."),
        ("misere 0 5 11", 0, "You took 0 tricks, 3 under your limit!"),
        ("misere 0 5 11", 1, "You took 5 tricks, right on your limit."),
        ("misere 0 5 11", 2, "You took 11 tricks, 3 too many."),
    ],
)
def test_a_deal_in_one_line(line, you, headline):
    row = standings_after(line, contracts="six").rows[-1]
    assert deal_headline(row, NAMES, you) == headline


@pytest.mark.parametrize(
    ("tricks", "you", "headline", "lead"),
    [
        (
            ["9 4 3", "3 8 5", "5 3 8"],
            0,
            "You won!",
            "In the lead from the first deal to the last.",
        ),
        (["7 6 3", "6 6 4", "5 3 8"], 1, "Ayşe won!", "In the lead from deal 2 on."),
        (["9 6 1", "3 8 5", "5 4 7"], None, "Mehmet won!", "The last deal decided it."),
        (["9 6 1", "3 8 5", "5 3 8"], 1, "You and Ayşe won!", ""),
        (["9 6 1", "3 8 5", "5 3 8"], 2, "Ayşe and Mehmet won!", ""),
        (["8 5 3", "3 8 5", "5 3 8"], 2, "A three-way tie!", ""),
    ],
)
def test_a_match_in_two_lines(tricks, you, headline, lead):
    standings = standings_after(*(f"spades {each}" for each in tricks), deals=3)
    assert (match_headline(standings, NAMES, you), describe_lead(standings)) == (headline, lead)


def test_a_knockout_is_told_to_its_winner_as_their_own():
    standings = standings_after("spades 12 2 2", knockout=12)
    assert describe_ending(standings, NAMES, 0).startswith("Knockout! You took 12")
    assert describe_ending(standings, NAMES, 1).startswith("Knockout! Ayşe took 12")


@pytest.mark.parametrize("position", ["follow", slow("result"), slow("final")])
def test_the_reader_has_their_name_in_every_part(db, position):
    party = party_at(position)
    client, number = party.clients[0], party.match.deals_played
    pages = [party.url(route) for route in ("page", "sheet", "so-far")]
    if number:
        pages += [reverse(f"review:{part}", args=[party.id, number]) for part in ("par", "deal")]
        pages += [reverse("review:luck", args=[party.id])]
        client.post(reverse("review:work", args=[party.id]), {"part": "luck"})
        let_workers_finish()
    for page in pages:
        text = client.get(page, headers=LIVE).text
        assert NAMES[0] in text, page
        assert ">You<" not in text, page


@pytest.mark.parametrize(
    ("line", "rules", "seat", "goal"),
    [
        ("spades", {}, 0, "Your goal: take 8 of the 16 tricks."),
        ("spades", {"targets": "9-5-2"}, 2, "Your goal: take 2 of the 16 tricks."),
        ("misere", {}, 2, "Your goal: take at most 8 of the 16 tricks."),
        ("spades", {}, None, ""),
        ("spades", {"knockout": 13}, None, "13 tricks in one deal win the match."),
        ("misere", {"knockout": 12}, None, "Outside misère, 12 tricks in a deal win the match."),
        (
            "spades",
            {"race_to": 20},
            1,
            "Your goal: take 5 of the 16 tricks. The first to a total of 20 wins the match.",
        ),
    ],
)
def test_the_goal_of_a_seat(line, rules, seat, goal):
    assert goal_text(standings_after(line, contracts="six", **rules), seat) == goal


def test_every_seat_is_told_its_goal_until_it_has_played(friends):
    rig(friends.match, MIXED, *PLAYING, "play SA")
    assert "Your goal" not in friends.get(0).text
    assert "Your goal: take 5 of" in friends.get(1).text
    assert "Your goal: take 3 of" in friends.get(2).text


@pytest.mark.parametrize(
    ("line", "you", "reason"),
    [
        ("spades 9 5 2", 0, "You took 1 extra trick last deal, so you may draw."),
        ("spades 9 5 2", 1, "The last deal’s winners draw cards from its losers."),
        ("spades 9 5 2", None, "The last deal’s winners draw cards from its losers."),
        ("spades 9 5 2", 2, "You fell 1 trick short last deal, so you give high cards"),
        ("misere 1 5 10", 0, "You stayed 2 tricks under your limit last deal, so you may draw."),
        ("misere 1 5 10", 2, "You took 2 tricks too many last deal, so you give high cards"),
    ],
)
def test_the_reason_for_a_draw(line, you, reason):
    last_deal = standings_after(line, contracts="six").last_played
    assert describe_reason(last_deal, you).startswith(reason)


def test_whoever_is_drawn_from_is_told_why_with_the_draw_and_afterwards(friends):
    rig(friends.match, MIXED, *PLAYING, "draw 1 clubs", after=["clubs 6 2 8"], first=2)
    reason = "You fell 1 trick short last deal"
    assert friends.screen(1, cursor="1.2").cues[0].reason.startswith(reason)
    for route in ("page", "so-far"):
        assert reason in friends.get(1, route).text


@pytest.mark.parametrize(
    ("tricks", "you", "sentence"),
    [
        ("11 4 1", 0, ""),
        ("11 4 1", None, ""),
        ("11 4 1", 1, "You came second with −1."),
        ("11 4 1", 2, "You came third with −2."),
        ("10 4 2", 2, "You share second place with −1."),
    ],
)
def test_the_end_of_a_match_tells_a_loser_their_place(tricks, you, sentence):
    assert describe_own_place(standings_after(f"spades {tricks}"), you) == sentence
