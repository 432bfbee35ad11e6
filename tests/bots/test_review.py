import json
from random import Random

import pytest

from matches.bots import Level, choose_move
from matches.bots.reasons import Explanation, Reason
from matches.bots.review import DealReview, Mistake, SeatReview, run_slice, slice_count, summarise
from matches.bots.review.decisions import decisions
from matches.bots.review.evaluation import judge_cards, judge_opening
from matches.bots.review.luck import pars
from matches.bots.review.slices import slices_for, summarise_seat
from matches.rules import Announcement, Deal, Game, Line, Phase, Standings, parse_move
from matches.rules.cards import parse_cards
from tests.bots.deals import FEEBLE, three_deals
from tests.games import after, dealt_with, standings_after
from tests.hidden_cards import look_alike
from tests.review.helpers import club_move, play_out

HANDS = (
    "SA SK SQ S9 S7 S5 H9 H8 H7 H6 DA D6 D5 C9 C8 C7",
    "SJ S10 S4 S3 DK DQ D10 D9 D4 D3 CA CQ C10 C6 C5 C4",
    "S8 S6 S2 HA H5 H4 H3 H2 DJ D8 D7 D2 CK CJ C3 C2",
)


def played(*moves, dealt=None, **rules):
    deal = after(Deal.begin(standings_after(**rules), dealt or dealt_with(*HANDS)), *moves)
    while deal.turn is not None:
        deal = deal.apply(choose_move(deal.view(deal.turn), Level.CLUB, 0))
    return deal


def mistake_in(decision, seed):
    return judge_opening(decision, seed).mistake


def par(deal, seed):
    return pars(deal, seed).with_draws


def before_the_play(deal, seat):
    """The seat's review without its cards, which take most of the time."""
    [own] = slices_for(deal, seat)
    openings = [d for d in decisions(deal) if d.seat == seat and d.view.phase is not Phase.PLAY]
    verdicts = [judge_opening(each, seed=0).as_json() for each in openings]
    return summarise_seat(deal, {0: run_slice(deal, 0), own: {"verdicts": verdicts}}, seat)


def review(deal):
    slices = [run_slice(deal, index) for index in range(slice_count(deal))]
    return summarise(deal, json.loads(json.dumps(slices))[::-1]), slices


@pytest.fixture(scope="module")
def blunder():
    """Seat 2 throws its only high heart, the ace, under a trump."""
    opening = "announce spades", "start", "play H6", "play S3", "play HA"
    deal = played(*opening)
    return deal, *review(deal)


def test_it_reports_an_ace_thrown_under_a_trump(blunder):
    _, summary, _ = blunder
    worst = summary.seats[2].mistakes[0]
    assert (worst.index, str(worst.chosen), str(worst.preferred)) == (4, "play HA", "play H2")
    assert 0.15 <= worst.cost <= 1.5
    # Both are true: this trick is lost, and the ace is likely to take a later one.
    assert worst.explanation in (
        Explanation(Reason.CANNOT_WIN, worst.preferred.card, worst.chosen.card),
        Explanation(Reason.TAKES_HIGHER, worst.chosen.card),
    )
    assert dict(summary.seats[2].given_away)[Phase.PLAY] >= worst.cost
    assert DealReview.from_json(json.loads(json.dumps(summary.as_json()))) == summary


def test_each_seat_has_at_most_three_mistakes_of_its_own_the_costliest_first(blunder):
    deal, summary, _ = blunder
    made_by = {decision.move_index: decision.seat for decision in decisions(deal)}
    for seat, own in enumerate(summary.seats):
        costs = [mistake.cost for mistake in own.mistakes]
        assert costs == sorted(costs, reverse=True)[:3]
        assert all(made_by[mistake.index] == seat for mistake in own.mistakes)
        assert all(mistake.others is not None for mistake in own.mistakes)
        assert own.decisions == list(made_by.values()).count(seat)


def test_the_same_deal_gets_the_same_slices(blunder):
    deal, _, slices = blunder
    assert [run_slice(deal, index) for index in range(3)] == slices[:3]


@pytest.mark.slow
def test_a_stand_ins_blunder_is_not_judged_and_crowds_out_no_explanation(blunder):
    deal, _, slices = blunder
    last = run_slice(deal, len(slices) - 1, stand_in=[4])
    own = summarise(deal, [*slices[:-1], last], [4]).seats[2]
    assert 4 not in [each["move_index"] for each in last["verdicts"]]
    assert len(last["verdicts"]) == own.decisions > 0
    assert all(mistake.others is not None for mistake in own.mistakes)


def test_a_review_needs_every_slice(blunder):
    deal, _, slices = blunder
    with pytest.raises(ValueError, match="each of its slices"):
        summarise(deal, slices[:-1])
    with pytest.raises(IndexError):
        run_slice(deal, len(slices))


def test_a_decision_is_judged_without_the_hidden_cards(blunder):
    deal, _, _ = blunder
    known = next(each for each in decisions(deal) if each.move_index == 4)
    twin = look_alike(Deal.begin(Standings(), deal.dealt).apply_all(deal.moves[:4]), 2, Random(1))
    assert twin.dealt != deal.dealt
    other = played(*map(str, deal.moves[:5]), dealt=twin.dealt)
    decision = next(each for each in decisions(other) if each.move_index == 4)
    assert judge_cards([decision], seed=0)[0].mistake == judge_cards([known], seed=0)[0].mistake
    assert judge_cards([decision], seed=0)[0].mistake


def test_the_exchange_is_one_decision_about_four_discards():
    deal = played("announce spades", "swap HK SA", "swap HQ SK", "start")
    [exchange] = [each for each in decisions(deal) if each.view.phase is Phase.KUPON]
    mistake = mistake_in(exchange, seed=0)
    assert (mistake.index, mistake.chosen) == (1, parse_cards("H10 HJ SK SA"))
    assert mistake.cost > 1


def test_an_opening_is_explained_only_if_its_cost_can_be_listed():
    deal = played("announce spades", "swap HK SA", "swap HQ SK", "start")
    [exchange] = [each for each in decisions(deal) if each.view.phase is Phase.KUPON]
    listed, crowded_out = (judge_opening(exchange, 0, least).mistake for least in (1, 9))
    assert listed.others is not None
    assert crowded_out.others is None
    assert crowded_out.cost == pytest.approx(listed.cost, abs=0.5)


def test_a_sound_announcement_is_no_mistake_and_a_wasted_pas_is():
    assert mistake_in(decisions(played("announce spades"))[0], seed=0) is None
    hand = "SA SK SQ SJ S10 S9 S8 S7 S6 HA HK DA DK CA C3 C2"
    seats = review(played("announce pas", dealt=dealt_with(hand)))[0].seats
    assert [str(mistake.preferred) for mistake in seats[0].mistakes] == ["announce spades"]
    assert [seat.par for seat in seats] == [None] * 3


def test_par_follows_the_cards_and_not_the_play(blunder):
    deal, summary, _ = blunder
    pars = [seat.par for seat in summary.seats]
    assert pars == par(played("announce spades", dealt=deal.dealt), seed=0)
    assert sum(pars) == pytest.approx(16)
    unbeatable = dealt_with("S2 S3 S4 S5 S6 S7 S8 S9 S10 SJ SQ SK SA HA DA CA")
    assert par(played("announce spades", dealt=unbeatable), seed=0) == [16, 0, 0]


NINE_DIAMONDS = dealt_with("DA DK DQ DJ D10 D9 D8 D7 D6 C2 C3 H2 H3 H4 S2 S3")


def test_luck_is_the_cards_whatever_is_announced_and_a_bad_announcement_is_the_players():
    well, badly = (
        played(f"announce {suit}", dealt=NINE_DIAMONDS) for suit in ("diamonds", "clubs")
    )
    well, badly = before_the_play(well, 0), before_the_play(badly, 0)
    assert (well.call_cost, well.luck) == (0, pytest.approx(well.par - 8))
    assert badly.call_cost > 3
    assert badly.luck == pytest.approx(badly.par - 8 + badly.call_cost)
    assert badly.luck >= 1


def test_draws_are_no_part_of_the_cards():
    owed = standings_after("spades 16 0 0", first=2)
    drawing = play_out(Deal.begin(owed, dealt_with(*HANDS)), club_move)
    with_draws, cards = pars(drawing, 0)
    even = Deal.begin(standings_after("spades 5 3 8", first=2), drawing.dealt)
    even = play_out(even.apply(drawing.moves[0]), club_move)
    assert cards == pytest.approx(par(even, 0), abs=0.3)
    assert with_draws[0] > cards[0] + 0.5


FLAT = dealt_with("SA SK S4 S3 HA HK H4 H3 DA DK D4 D3 CA C5 C4 C3")


@pytest.mark.parametrize(
    ("last_deal", "call", "dealt"),
    [("spades 0 8 8", "hearts", FLAT), ("spades 10 3 3", "no-trump", dealt_with(*HANDS))],
    ids=["draws not avoided", "draws wasted"],
)
def test_a_call_that_misjudges_the_draws_does_not_flatter_the_cards(last_deal, call, dealt):
    begun = Deal.begin(standings_after(last_deal, first=2), dealt)
    deal = play_out(after(begun, f"announce {call}"), club_move)
    caller, (par, undrawn) = before_the_play(deal, 0), (each[0] for each in pars(deal, 0))
    assert 1 < caller.call_draws <= caller.call_cost
    assert caller.draws == pytest.approx(par - undrawn + caller.call_draws)
    assert caller.luck == pytest.approx(undrawn - 8 + caller.call_cost - caller.call_draws)
    assert SeatReview.from_json(caller.as_json()).call_draws == caller.call_draws


def test_a_poor_hand_is_charged_once_whether_or_not_it_is_thrown_in():
    dealt = dealt_with(FEEBLE, kupon="C6 D6 H5 S5")
    passed = review(played("announce pas", dealt=dealt))[0].seats
    assert [(seat.luck, seat.given_away) for seat in passed] == [(0, ())] * 3
    kept = before_the_play(played("announce spades", dealt=dealt), 0)
    assert str(kept.mistakes[0].preferred) == "announce pas"
    assert kept.call_cost > 3
    assert kept.luck - kept.call_cost == pytest.approx(kept.par - 8)


@pytest.mark.slow
def test_four_aces_are_not_valued_as_a_misere_that_nobody_called():
    """In the Polish game the announcer sees six low cards, which look like a misère."""
    dealt = dealt_with(
        "C2 C3 D2 D3 H2 H3 SA HA DA CA SK SQ SJ S9 S7 DK",
        "S10 S8 S4 S2 HK HJ H8 H6 H5 DQ D9 D7 CQ CJ C8 C5",
        "S6 S5 S3 HQ H10 H9 H7 DJ D10 D8 D6 CK C10 C9 C7 C6",
    )
    standings = Standings(Game.POLISH.rules, 2).add(Line(Announcement.CLUBS, (11, 1, 4)))
    deal = play_out(after(Deal.begin(standings, dealt), "announce spades"), club_move)
    caller = before_the_play(deal, 0)
    assert caller.luck > 3
    assert caller.draws > 1
    assert caller.luck + caller.draws - caller.call_cost == pytest.approx(caller.par - 8)


def test_a_blind_burial_is_one_decision_about_the_four_cards():
    deal = played("announce spades", "bury SA", "bury SK", "bury SQ", "bury DA", kupon="blind")
    [burial] = [each for each in decisions(deal) if each.view.phase is Phase.KUPON]
    mistake = mistake_in(burial, seed=0)
    assert (mistake.index, mistake.chosen) == (1, parse_cards("DA SQ SK SA"))
    assert len(set(mistake.preferred) & set(deal.dealt.hands[0]) - set(mistake.chosen)) == 4
    assert mistake.cost > 1


def test_in_misere_a_mistake_costs_the_tricks_that_it_adds():
    dealt = dealt_with(FEEBLE, kupon="CA DA HA SA")
    swaps = "swap CA C2", "swap DA D2", "swap HA H2", "swap SA S2"
    deal = played("announce misere", *swaps, "start", dealt=dealt, contracts="six")
    mistake = mistake_in(decisions(deal)[1], seed=0)
    assert mistake.preferred == parse_cards("CA DA HA SA")
    assert mistake.cost > 0.5
    assert par(deal, seed=0)[0] < 1
    assert before_the_play(deal, 0).luck > 2


@pytest.mark.slow
def test_an_announcement_on_six_cards_is_judged_on_the_six():
    dealt = dealt_with("HA HK HQ H9 H5 C2 SA SK SQ SJ S10 S9 S8 S7 S6 S5")
    on_six, on_all = (
        mistake_in(decisions(played("announce hearts", dealt=dealt, announce_on=seen))[0], seed=0)
        for seen in (6, 16)
    )
    assert on_six is None
    assert str(on_all.preferred) == "announce spades"


@pytest.mark.slow
def test_a_deal_with_early_draws_and_a_blind_kupon_is_reviewed():
    deal = three_deals(Game.SERGEANT_MAJOR)[1][-1]
    seats = review(deal)[0].seats
    assert sum(seat.par for seat in seats) == pytest.approx(16)
    assert {each.view.phase for each in decisions(deal)} == set(Phase) - {Phase.OVER}


def test_a_running_deal_cannot_be_reviewed():
    with pytest.raises(ValueError, match="finished"):
        slice_count(after(Deal.begin(Standings(), dealt_with()), "announce spades"))


def test_the_stored_form_stays_as_it_is():
    kupon = {"chosen": ["C2", "C3", "D4", "SA"], "preferred": ["C2", "C3", "C5", "D4"]}
    card = {"chosen": "play HA", "preferred": "play H2"}
    mistakes = [
        {"index": 1, "phase": "kupon", **kupon, "cost": 1.25},
        {"index": 9, "phase": "play", **card, "cost": 0.5},
    ]
    stored = {
        "format": "batak-review/1",
        "seats": [
            {"par": 7.5, "decisions": 14, "mistakes": mistakes},
            {"par": 5.0, "decisions": 12, "mistakes": []},
            {"par": 3.5, "decisions": 11, "mistakes": []},
        ],
    }
    summary = DealReview.from_json(stored)
    assert summary.seats[0].mistakes[0].chosen == parse_cards("C2 C3 D4 SA")
    assert summary.seats[0].mistakes[1] == Mistake(
        9, Phase.PLAY, parse_move("play HA"), parse_move("play H2"), 0.5
    )
    assert summary.as_json() == stored
