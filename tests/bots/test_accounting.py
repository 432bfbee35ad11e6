"""A review's figures fit a deal of 16 tricks, whatever the rollouts say."""

import json
from itertools import islice
from random import Random

import pytest

from matches.bots.review import DealReview, Mistake, run_slice, slice_count, summarise
from matches.bots.review.accounting import Verdict, charge_cards, fit_to_deal
from matches.bots.review.decisions import Decision
from matches.bots.review.evaluation import judge_cards
from matches.bots.review.slices import tasks
from matches.bots.review.summary import SeatReview, parts_of
from matches.rules import Announcement, Deal, Dealt, Phase
from tests.games import after, dealt_with, random_move, random_rules, standings_after
from tests.marks import exhaustive
from tests.review.helpers import club_move, play_out

NOTHING = (0, 0)


def random_deals(rng):
    """Each is a list of any passes and the deal, under any rules, with draws to make."""
    while True:
        standings = standings_after("clubs 6 4 6", **random_rules(rng).as_dict())
        entries = []
        while not standings.finished and not (entries and entries[-1].tricks):
            deal = Deal.begin(standings, Dealt.shuffled(rng, standings.rules))
            entries.append(play_out(deal, lambda each: random_move(each, rng)))
            standings = entries[-1].outcome
        if entries:
            yield entries


def made_up_review(deal, rng):
    """From slices that charge far more than a deal holds."""

    def verdict(decision):
        index, phase = decision.move_index, decision.view.phase
        cost = rng.choice([0, rng.uniform(-0.3, 0.3), rng.uniform(0.15, 1), rng.uniform(1, 9)])
        is_clear = cost >= 0.15 and rng.random() < 0.7
        mistake = Mistake(index, phase, decision.chosen, decision.chosen, cost)
        by_suit = tuple((rng.uniform(0, 4), rng.uniform(0, 4)) for _ in range(4))
        draws = rng.uniform(-2, 4) if phase is Phase.ANNOUNCE else 0
        return Verdict(index, phase, cost, mistake if is_clear else None, by_suit, draws).as_json()

    def par():
        low, high = sorted(rng.choices(range(161), k=2))
        return [low / 10, (high - low) / 10, (160 - high) / 10] if deal.tricks else None

    slices = [{"slice": 0, "par": par(), "without_draws": par()}]
    for index, task in list(enumerate(tasks(deal)))[1:]:
        slices.append({"slice": index, "verdicts": [*map(verdict, task.decisions)]})
    return summarise(deal, json.loads(json.dumps(slices)))


def assert_fits(entries, reviews):
    """`reviews` are by entry."""
    row = entries[-1].outcome.rows[-1]
    sign = row.announcement.sign
    for seat, (taken, target) in enumerate(zip(row.tricks, row.targets, strict=True)):
        own = [review.seats[seat] for review in reviews]
        assert fit_to_deal(own[-1:], row.announcement, taken) == own[-1:]
        own = fit_to_deal(own, row.announcement, taken)
        parts, par = parts_of(row.scores[seat], own), own[-1].par
        worst, best = sorted(sign * (tricks - target) for tricks in (0, 16))
        assert row.scores[seat] - best <= parts.own_play <= 0
        assert worst <= parts.cards <= best
        assert worst <= round(parts.cards + parts.draws, 1) <= best
        assert abs(parts.others_play) <= 16
        drawing = sum(dict(each.given_away).get(Phase.DRAW, 0) for each in own)
        assert round(drawing, 1) <= abs(parts.draws)
        call_cost = sum(each.call_cost for each in own)
        assert parts.cards + parts.draws - call_cost == pytest.approx(sign * (par - target))
        for review in own:
            for phase in Phase:
                listed = sum(each.cost for each in review.mistakes if each.phase is phase)
                assert round(listed, 1) <= dict(review.given_away).get(phase, 0)
        for mistake in own[-1].mistakes:
            before = Deal.begin(standings_before(entries[-1]), entries[-1].dealt)
            before = before.apply_all(entries[-1].moves[: mistake.index])
            later = taken - before.won[seat]
            assert 0.15 <= mistake.cost <= (16 - len(before.tricks) - later if sign > 0 else later)


def standings_before(deal):
    return deal.standings.with_lines(deal.standings.lines[:-1])


@pytest.mark.parametrize("deals", [20, exhaustive(200)])
def test_no_verdicts_give_figures_that_the_deal_cannot_hold(deals):
    rng, seen = Random(3), set()
    for entries in islice(random_deals(rng), deals):
        seen |= {each.standings.lines[-1].announcement for each in entries}
        for _ in range(3):
            assert_fits(entries, [made_up_review(each, rng) for each in entries])
    assert seen >= {Announcement.PAS, Announcement.MISERE, Announcement.NO_TRUMP}


def real_review(deal):
    review = summarise(deal, [run_slice(deal, index) for index in range(slice_count(deal))])
    return DealReview.from_json(review.as_json())


@pytest.mark.slow
@pytest.mark.parametrize("contract", ["no-trump", "misere"])
def test_the_review_of_a_deal_played_at_random_fits_it(contract):
    rng = Random(contract)
    deal = Deal.begin(standings_after(contracts="six"), Dealt.shuffled(rng))
    deal = play_out(after(deal, f"announce {contract}"), lambda each: random_move(each, rng))
    review = real_review(deal)
    assert all(seat.mistakes for seat in review.seats)
    assert_fits([deal], [review])


def charges(*verdicts, missed=(16, 16, 16)):
    """Of a seat's mistakes in a row, each given as its cost and its `by_suit`."""
    made = [Decision(index, 0, None, None, each) for index, each in enumerate(missed)]
    mistake = Mistake(0, Phase.PLAY, (), (), 1)
    judged = [
        Verdict(index, Phase.PLAY, cost, mistake, (*by_suit, *[NOTHING] * (4 - len(by_suit))))
        for index, (cost, *by_suit) in enumerate(verdicts)
    ]
    return [each.cost for each in sorted(charge_cards(made, judged))]


def test_a_chance_that_is_missed_again_counts_once_where_it_cost_most():
    assert charges((3, (3, 6)), (4, (2, 6)), (3, (3, 6))) == [0, 4, 0]
    assert charges((3, (3, 6)), (2, (2, 4))) == [3, 1]


def test_tricks_that_are_lost_one_after_another_or_in_different_suits_all_count():
    assert charges((1, (5, 6)), (1, (4, 5)), (1, NOTHING, (5, 6))) == [1, 1, 1]


def test_a_card_is_charged_only_for_tricks_that_were_missed_after_it():
    verdicts = (1, (5, 6)), (2, (3, 5)), (0.5, NOTHING, (0, 0.5))
    assert charges(*verdicts, missed=(5, 1, 0)) == [1, 1, 0]


def test_of_several_good_hands_that_were_thrown_in_only_the_best_counts():
    passes = [SeatReview(None, 1, (), cost, 0, ((Phase.ANNOUNCE, cost),)) for cost in (2, 3)]
    fitted = fit_to_deal([*passes, SeatReview(8, 9, (), 0)], Announcement.CLUBS, 8)
    assert [(each.luck, each.call_cost) for each in fitted] == [(0, 0), (3, 3), (0, 0)]


@pytest.mark.slow
def test_winners_that_are_left_uncashed_three_times_are_charged_once():
    """Whenever seat 0 gives up the lead, the others could run their diamonds and clubs."""
    dealt = dealt_with(
        "SA SK SQ SJ S10 S9 HA HK HQ H4 H3 H2 D3 D2 C3 C2",
        "S2 S3 S4 HJ H10 H9 H8 H7 H6 DA DK DQ DJ D10 D9 D8",
        "S5 S6 S7 H5 CA CK CQ CJ C10 C9 C8 C7 C6 C5 C4 D4",
    )
    cards = "H2 H6 H5  H7 C4 HQ  H3 H8 C5  H9 C6 HK  H4 H10 C7"
    deal = after(Deal.begin(standings_after(), dealt), "announce no-trump", "start")
    deal = play_out(after(deal, *(f"play {card}" for card in cards.split())), club_move)
    made = [each for each in tasks(deal)[1].decisions if each.view.phase is Phase.PLAY]
    mistakes = [each for each in judge_cards(made, seed=0) if each.mistake]
    risked = [each.cost for each in mistakes]
    charged = sum(each.cost for each in charge_cards(made, mistakes))
    assert max(risked) - 0.1 <= charged < sum(risked) - 0.4
