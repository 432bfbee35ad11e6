"""What the expert believes about the unseen cards, and how it samples them."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from matches.bots.expert.belief import Belief
from matches.bots.fast.bits import BIT, SUITS, cards_of, mask_of, split_suits, suit_mask
from matches.bots.fast.distribution import Layouts
from matches.bots.fast.games import Mode
from matches.bots.fast.weights import shipped
from matches.bots.training import tables
from matches.bots.training.opponents import Opponents
from matches.rules import Standings, Suit
from matches.rules.cards import parse_cards
from tests.bots.deals import MIDDLING, states
from tests.games import written


def test_layouts_are_sampled_in_proportion_to_their_weights():
    rng, cards = np.random.default_rng(0), parse_cards("C2 CK CA D7 S3 SA")
    by_card, by_length = rng.uniform(0.3, 3, (13, 3, 1, 4)), rng.uniform(0.3, 3, (3, 14, 1, 4))
    by_card[12, 0, 0, 0] = 0  # the first hand cannot hold the ace of clubs

    def weight(masks):
        product = 1
        for place, mask in enumerate(masks):
            held = [(card.rank - 2, SUITS.index(card.suit)) for card in cards_of(mask)]
            lengths = Counter(suit for _, suit in held)
            product *= np.prod([by_card[rank, place, 0, suit] for rank, suit in held])
            product *= np.prod([by_length[place, lengths[suit], 0, suit] for suit in range(4)])
        return product

    every = {(mask_of(p[:2]), mask_of(p[2:5]), mask_of(p[5:])) for p in permutations(cards)}
    weights = {masks: weight(masks) for masks in every}
    layouts = Layouts(np.array([mask_of(cards)]), np.array([[2], [3], [1]]), by_card, by_length)
    found = Counter(map(tuple, layouts.sample(20_000, rng)[..., 0].T.tolist()))
    assert all(weights[masks] for masks in found)
    for masks, each in weights.items():
        expected = 20_000 * each / sum(weights.values())
        assert found[masks] == pytest.approx(expected, abs=4 * expected**0.5 + 1)


def test_it_puts_more_cards_in_the_right_hands_than_an_even_deal_does():
    rng, gains = np.random.default_rng(0), []
    for seed in range(8):
        deal = states(Standings(), seed)[-25]
        belief = Belief(deal.view(deal.turn))
        truth = np.array([mask_of((*deal.hands, deal.kupon)[at]) for at in belief.places])
        evidence = belief.evidence
        allowed = split_suits(evidence.possible.T.copy()) >> np.arange(13)[:, None, None, None] & 1
        even = Layouts(evidence.unseen, evidence.sizes.T, allowed * 1.0, np.ones((3, 14, 1, 4)))
        learnt, plain = (
            np.bitwise_count(each.sample(200, rng)[..., 0].T & truth).sum(1).mean()
            for each in (shipped().belief.layouts(evidence), even)
        )
        gains.append(learnt - plain)
    assert np.mean(gains) > 2


def sampled_hands(*moves, announcer=""):
    """The announcer's, as the next seat imagines them."""
    belief = Belief(written(announcer, MIDDLING, moves=moves).view(1))
    return belief.games(500, np.random.default_rng(0)).hands[0]


def test_a_call_shows_length_in_the_suit():
    def spades(call):
        return np.bitwise_count(sampled_hands(f"announce {call}") & suit_mask(Suit.SPADES)).mean()

    assert spades("spades") > spades("hearts") + 1


def test_a_defender_expects_the_announcer_to_have_buried_its_way_to_a_void():
    def share_with_a_void(*moves):
        return (split_suits(sampled_hands(*moves)) == 0).any(1).mean()

    before = share_with_a_void("announce spades")
    assert before < 0.15
    assert share_with_a_void("announce spades", "start") > before + 0.15


def test_a_lead_of_the_ace_speaks_for_the_king():
    def share_with_the_king(lead):
        hands = sampled_hands("announce spades", "start", f"play {lead}", announcer=lead)
        return (hands & BIT[parse_cards("HK")[0]] != 0).mean()

    assert share_with_the_king("HA") > share_with_the_king("HJ") + 0.1


def test_training_never_rules_the_true_layout_out(monkeypatch):
    monkeypatch.setattr(tables, "DEALS_PER_TABLE", 16)
    model, rng, seen = shipped(), np.random.default_rng(0), 0
    opponents = Opponents({mode: [model.policy.by_mode[mode].self_play] * 3 for mode in Mode})
    for _ in range(12):
        table = tables.Table(opponents, model.evaluator, model.continuation, rng)
        for evidence, truth in table.examples():
            assert not (truth & ~evidence.possible).any()
            assert (np.bitwise_count(truth) == evidence.sizes).all()
            seen += len(truth)
    assert seen > 1000
