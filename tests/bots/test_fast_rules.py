"""The expert's bit masks against `matches.rules`."""

from random import Random

import numpy as np
import pytest

from matches.bots.expert.belief import Belief, plays
from matches.bots.fast.bits import BIT, SUITS, cards_of, mask_of
from matches.bots.fast.games import Games
from matches.bots.fast.opening import Openings
from matches.bots.fast.weights import shipped
from matches.rules import Deal, Dealt, Draw, HouseRules, Phase, Play, Standings
from matches.rules.claim import may_hold
from tests.games import ALL_HOUSE_RULES, after, random_match, standings_after

RULES_OF_PLAY = sorted(
    {HouseRules(must_trump=r.must_trump, must_beat=r.must_beat) for r in ALL_HOUSE_RULES}, key=str
)


def openings(deals):
    standings = deals[0].standings
    hands = np.array([[mask_of(deal.hands[seat]) for deal in deals] for seat in range(3)])
    kupon = np.array([mask_of(deal.kupon) for deal in deals])
    return Openings(standings.rules, standings.trump, standings.announcer, hands, kupon)


def fresh_deals(standings, announcement, rng):
    dealt = (Deal.begin(standings, Dealt.shuffled(rng)) for _ in range(12))
    return [after(deal, f"announce {announcement}", "start") for deal in dealt]


@pytest.mark.parametrize("announcement", ["clubs", "hearts", "spades", "no-trump"])
@pytest.mark.parametrize("rules", RULES_OF_PLAY, ids=lambda r: f"{r.must_trump}-{r.must_beat}")
def test_random_play_agrees_on_turns_legal_cards_and_tricks(rules, announcement):
    rng = Random(announcement)
    deals = fresh_deals(Standings(rules, rng.randrange(3)), announcement, rng)
    games = openings(deals).finish(shipped().evaluator, (), exchange=False)
    while not games.over:
        playable = [deal.view(deal.turn).playable for deal in deals]
        assert games.turn.tolist() == [deal.turn for deal in deals]
        assert games.legal(games.hand()).tolist() == list(map(mask_of, playable))
        suggested = shipped().policy.best_cards(games)
        assert all(cards_of(card)[0] in ok for card, ok in zip(suggested, playable, strict=True))

        cards = [rng.choice(each) for each in playable]
        games.play(np.array([BIT[card] for card in cards]))
        deals = [deal.apply(Play(card)) for deal, card in zip(deals, cards, strict=True)]
        assert games.won.T.tolist() == [list(deal.won) for deal in deals]


def test_random_draws_move_the_same_cards():
    rng = Random(4)
    deals = fresh_deals(standings_after("spades 0 13 3"), "spades", rng)
    fast = openings(deals)
    while deals[0].phase is Phase.DRAW:
        draws = [rng.choice([m for m in d.legal_moves if isinstance(m, Draw)]) for d in deals]
        fast.draw(1, 0, np.array([SUITS.index(draw.suit) for draw in draws]))
        deals = [deal.apply(draw) for deal, draw in zip(deals, draws, strict=True)]
        assert fast.hands.tolist() == openings(deals).hands.tolist()
    assert any(drew.exchange.came_back for deal in deals for drew in deal.view(1).draws)


def test_simulated_openings_keep_the_deck_whole():
    standings = standings_after("spades 5 7 4")
    start = openings(fresh_deals(standings, "hearts", Random(5)))
    games = start.finish(shipped().evaluator, standings.draws, exchange=True)
    assert (np.bitwise_count(games.hands) == 16).all()
    assert (np.bitwise_count(np.bitwise_or.reduce(games.hands) | games.kupon) == 52).all()


@pytest.mark.parametrize("rules", ALL_HOUSE_RULES[::5], ids=range(8))
def test_the_true_deal_is_never_ruled_out_and_determinizations_fit_the_play(rules):
    for deal in list(random_match(Random(str(rules)), rules))[::9]:
        if deal.turn is None:
            continue
        view = deal.view(deal.turn)
        belief = Belief(view)
        piles = (*deal.hands, deal.kupon)
        for card, odds in zip(belief.unseen, belief.odds, strict=True):
            assert odds[next(place for place, pile in enumerate(piles) if card in pile)] > 0
            assert all(may_hold(view, seat, card) for seat in belief.others if odds[seat])

        sampled = belief.determinize(20, np.random.default_rng(0))
        assert (np.bitwise_count(sampled.hands) == 16).all()
        games = Games.begin(rules, view.trump, sampled.announcer, sampled.hands, sampled.kupon)
        for _, card in plays(view):
            assert (games.legal(games.hand()) & BIT[card]).all()
            games.play(np.full(20, BIT[card]))
        assert (games.hands[view.seat] == mask_of(view.hand)).all()
