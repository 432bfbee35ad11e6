from dataclasses import replace

import pytest
from django.db.models import F
from django.test import Client

from matches.bots.reasons import UNEXPLAINED
from matches.models import PuzzleAnswer
from matches.practice.puzzles import COMES_BACK_AFTER
from matches.rules import Deal, Game, Phase, Standings
from matches.rules.cards import format_cards
from tests.hidden_cards import known_to
from tests.marks import slow
from tests.review.helpers import words
from tests.table.party import MIXED, cards_in

from .helpers import CARD, CONTRACT, KUPON, MOVES, party_after_a_deal, party_with_puzzle

pytestmark = pytest.mark.django_db

NEXT = "/practice/puzzle/"


def answer(client, move):
    key = client.get(NEXT, follow=True).context["puzzle"].key
    return client.post(f"{NEXT}?puzzle={key}", {"move": move}, follow=True)


def asked(client):
    reply = client.get(NEXT, follow=True)
    return reply.context["puzzle"].mistake if "puzzle" in reply.context else None


@pytest.mark.parametrize("mistake", [CARD, KUPON, CONTRACT], ids=lambda each: each.phase)
def test_a_puzzle_shows_only_what_the_seat_saw_and_no_answer(mistake):
    page = party_after_a_deal(mistake).clients[0].get(NEXT, follow=True)
    deal = Deal.begin(Standings(), MIXED).apply_all(MOVES[: mistake.index])
    assert set(map(str, deal.hands[0])) <= cards_in(page.text) <= set(map(str, known_to(deal, 0)))
    assert "The expert" not in page.text


@pytest.mark.parametrize(
    ("mistake", "move", "verdict", "reason"),
    [
        (CARD, "play C2", "That’s it!", "Neither card wins this trick, so the 2 of clubs will do"),
        (CARD, "play C6", "About as good!", "the 10 of clubs can stay"),
        (CARD, "play C10", "Not that one", "This puzzle will come back."),
        (KUPON, "C2 C6 C10 D3", "About as good!", "Keep the trumps: 5 instead of 4"),
        (KUPON, "H3 H4 H5 H8", "Not that one", "The expert discards"),
        (CONTRACT, "announce hearts", "That’s it!", "6 in hearts against 4 in spades"),
        (CONTRACT, "announce clubs", "Not that one", "Length makes good trumps"),
    ],
)
def test_any_move_about_as_good_solves_it_and_the_reason_follows(mistake, move, verdict, reason):
    client = party_after_a_deal(mistake).clients[0]
    text = words(answer(client, move))
    assert verdict in text
    assert reason in text
    PuzzleAnswer.objects.update(given_at=F("given_at") - COMES_BACK_AFTER)
    assert asked(client) == (mistake if verdict == "Not that one" else None)


def test_a_mistake_that_nothing_explains_is_no_puzzle():
    client = party_after_a_deal(replace(KUPON, explanation=UNEXPLAINED), CARD).clients[0]
    assert asked(client) == CARD
    answer(client, "play C2")
    assert asked(client) is None


def test_a_missed_puzzle_comes_back_after_a_while_even_if_the_solution_is_copied_at_once():
    client = party_after_a_deal(CARD, CONTRACT).clients[0]
    key = answer(client, "play C10").context["puzzle"].key
    client.post(f"{NEXT}?puzzle={key}", {"move": "play C2"})
    assert asked(client) == CONTRACT
    PuzzleAnswer.objects.update(given_at=F("given_at") - COMES_BACK_AFTER)
    assert asked(client) == CARD


@pytest.mark.parametrize(
    ("mistake", "move", "cause"),
    [(CARD, "play SA", "clubs"), (CARD, "\x00", "move"), (KUPON, "SA SK", "that are shown")],
)
def test_a_move_that_cannot_be_made_is_refused_and_is_no_miss(mistake, move, cause):
    reply = answer(party_after_a_deal(mistake).clients[0], move)
    assert cause in str(next(iter(reply.context["messages"])))
    assert not PuzzleAnswer.objects.exists()


def test_puzzles_are_only_of_ones_own_seat_and_need_the_other_moves_judged():
    party = party_after_a_deal(CARD, replace(CONTRACT, others=None), others=("friend", "club"))
    key = party.clients[0].get(NEXT, follow=True).context["puzzle"].key
    assert party.clients[0].get("/learn/").context["queue"].waiting[1:] == []
    for client in (party.clients[1], Client()):
        assert asked(client) is None
        assert "not in your results" in client.get(NEXT, {"puzzle": key}, follow=True).text


@pytest.mark.parametrize(
    ("first", "second", "verdict", "comes_back"),
    [("play C10", "play C2", "That’s it!", True), ("play C2", "play C10", "Not that one", False)],
)
def test_a_second_answer_gets_its_own_verdict_and_the_first_counts(
    first, second, verdict, comes_back
):
    client = party_after_a_deal(CARD).clients[0]
    address = client.get(NEXT).url
    earlier, later = (client.post(address, {"move": move}).url for move in (first, second))
    text = words(client.get(later))
    assert verdict in text
    assert ("This puzzle will come back." in text) is comes_back
    assert verdict not in words(client.get(earlier))
    assert PuzzleAnswer.objects.get().choice == first
    assert "clubs" in words(client.post(address, {"move": "play SA"}, follow=True))


def test_an_address_keeps_its_puzzle_and_gives_no_solution_away():
    client = party_after_a_deal(KUPON, CARD).clients[0]
    address = client.get(NEXT).url
    assert "finding" not in client.get(f"{address}&answered=C2+C6+D3+D7").context
    client.post(address, {"move": "C2 C6 D3 D7"})
    assert client.get(address).context["puzzle"].mistake == KUPON
    assert client.get(NEXT).url != address
    assert "finding" not in client.get(f"{address}&answered=%00").context


TO_COME = ["You draw 1 card from Bot Efe.", "Bot Ada draws 1 card from Bot Efe."]
MADE = ["You drew 1 card from Bot Efe.", "Bot Ada drew 1 card from Bot Efe."]


@pytest.mark.parametrize(
    ("game", "phase", "facts"),
    [
        (Game.BATAK, Phase.ANNOUNCE, [*TO_COME, "Deal 2 of 15"]),
        slow(Game.SERGEANT_MAJOR, Phase.DRAW, [*TO_COME, "Who has called what"]),
        (Game.BATAK, Phase.KUPON, TO_COME),
        slow(Game.BATAK, Phase.DRAW, [*TO_COME, "What you left in the kitty"]),
        slow(Game.BLATO, Phase.KUPON, [*MADE, "Must trump when void"]),
        slow(Game.UCBESSEKIZ, Phase.KUPON, [*TO_COME, "before you see the kitty"]),
        slow(Game.SERGEANT_MAJOR, Phase.ANNOUNCE, [*MADE, "First lead: The next player"]),
        slow(
            Game.UCBESSEKIZ, Phase.PLAY, [*MADE, "What you buried", "Must beat the trick: Always"]
        ),
    ],
)
def test_a_puzzle_shows_all_that_its_answer_depends_on(game, phase, facts):
    party = party_with_puzzle(phase, game, names=("Player", "", ""))
    party.match.seats.filter(index=0).update(bot_level="club", away=True)
    client = party.clients[0]
    page = client.get(NEXT, follow=True)
    puzzle = page.context["puzzle"]
    assert cards_in(page.text) <= set(map(str, known_to(puzzle.deal, 0)))
    choice = puzzle.mistake.chosen
    solution = answer(client, format_cards(choice) if phase is Phase.KUPON else str(choice))
    assert [fact for fact in facts if fact not in words(page)] == []
    for text in map(words, (page, solution)):
        assert not any(wrong in text for wrong in ("Player", "Bot playing", "The cost includes"))
