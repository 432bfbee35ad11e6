"""What the expert infers from the others' cards, and the proposal that makes it affordable."""

from functools import cache

import numpy as np
import pytest

from matches.bots.expert.belief import Belief
from matches.bots.expert.inference import infer, weigh
from matches.bots.expert.proposal import predict_likelihoods, systematic_sample
from matches.bots.fast.bits import BIT, mask_of, split_suits
from matches.bots.fast.weights import shipped
from matches.rules import Standings
from matches.rules.cards import parse_cards
from tests.bots.deals import states
from tests.games import written


@cache
def inferences():
    """For deals between club bots, eight tricks from the end: the deal, and two weighed samples."""
    rng, found = np.random.default_rng(0), []
    for seed in range(8):
        deal = states(Standings(), seed)[-25]
        belief = Belief(deal.view(deal.turn))
        proposed = infer(belief, shipped(), rng)
        direct = weigh(belief, belief.determinize(len(proposed[0]), rng), shipped(), rng)
        found.append((deal, proposed, direct))
    return found


def cards_placed_right(deal, games, weights):
    hands = np.array([mask_of(hand) for hand in deal.hands])[:, None]
    return np.average(np.bitwise_count(games.hands & hands).sum(0), weights=weights)


def effective_sample_size(weights):
    return weights.sum() ** 2 / (weights**2).sum()


def test_inference_puts_more_cards_in_the_right_hands():
    gains = [
        cards_placed_right(deal, *proposed) - cards_placed_right(deal, direct[0], None)
        for deal, proposed, direct in inferences()
    ]
    assert np.mean(gains) > 0.5


def test_a_defender_expects_the_announcer_to_have_buried_its_way_to_a_void():
    hand = "CA C9 C5 C3 DK D8 D4 D2 HQ H10 H6 H3 SA SJ S7 S4"

    def share_with_a_void(*moves):
        belief = Belief(written("", hand, moves=moves).view(1))
        hands = belief.determinize(500, np.random.default_rng(0)).hands
        return (split_suits(hands[0]) == 0).any(1).mean()

    assert share_with_a_void("announce spades") < 0.05
    assert 0.15 < share_with_a_void("announce spades", "start") < 0.6


def test_the_proposal_spreads_the_weight_over_more_deals():
    ratios = [
        effective_sample_size(proposed[1]) / effective_sample_size(direct[1])
        for _, proposed, direct in inferences()
    ]
    assert np.median(ratios) > 1.5


def test_the_proposal_finds_the_card_that_matters():
    rng = np.random.default_rng(0)
    bits = np.array([BIT[card] for card in parse_cards("HA HK H5 S9 S4 DQ D3 C7")])
    first = bits @ (rng.random((len(bits), 2000)) < 0.5)
    has_ace = first & bits[0] != 0
    known = np.where(has_ace, 1, 0.01)[:300]
    predictions = predict_likelihoods(np.array([first, bits.sum() - first]), known)
    assert predictions[has_ace].min() > 10 * predictions[~has_ace].max()


def test_the_proposal_has_no_favourite_when_every_card_is_known():
    hands = np.array([[mask_of(parse_cards("HA HK"))], [mask_of(parse_cards("S2 S3"))]])
    assert predict_likelihoods(hands.repeat(20, 1), np.full(10, 0.3)).tolist() == [1] * 20


def test_systematic_sampling_favours_heavy_deals_and_its_chances_undo_the_favour():
    rng, weights = np.random.default_rng(0), np.array([1, 50, 2, 1, 4, 1, 3, 1.0])
    drawn, counted = np.zeros((2, len(weights)))
    for _ in range(4000):
        chosen, chances = systematic_sample(weights, 4, rng)
        assert 1 in chosen
        assert len(set(chosen)) == len(chosen) <= 4
        drawn[chosen] += 1
        counted[chosen] += 1 / chances
    assert drawn[4] > 3 * drawn[0]
    assert counted / 4000 == pytest.approx(np.ones(len(weights)), abs=0.1)
