"""The expert's bit masks against `matches.rules`."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from matches.bots.expert.belief import KUPON, Belief
from matches.bots.fast.bits import BIT, SUITS, cards_of, mask_of, suit_mask
from matches.bots.fast.games import Games
from matches.bots.fast.opening import Openings
from matches.bots.fast.weights import shipped
from matches.rules import Announcement, Deal, Dealt, Draw, Game, HouseRules, Phase, Play, Standings
from matches.rules.cards import DECK, format_cards, of_suit
from matches.rules.claim import may_hold
from tests.games import ALL_HOUSE_RULES, after, random_match, random_rules, standings_after, written

RULES_OF_PLAY = sorted(
    {HouseRules(must_trump=r.must_trump, must_beat=r.must_beat) for r in ALL_HOUSE_RULES}, key=str
)


def openings(deals):
    standings = deals[0].standings
    hands = np.array([[mask_of(deal.hands[seat]) for deal in deals] for seat in range(3)])
    kupon = np.array([mask_of(deal.kupon) for deal in deals])
    return Openings(standings.rules, standings.contract, standings.announcer, hands, kupon)


def fresh_deals(standings, announcement, rng):
    dealt = (Deal.begin(standings, Dealt.shuffled(rng)) for _ in range(12))
    return [after(deal, f"announce {announcement}", "start") for deal in dealt]


@pytest.mark.parametrize("announcement", ["clubs", "hearts", "spades", "no-trump"])
@pytest.mark.parametrize("rules", RULES_OF_PLAY, ids=lambda r: f"{r.must_trump}-{r.must_beat}")
def test_random_play_agrees_on_turns_legal_cards_and_tricks(rules, announcement):
    rng = Random(announcement)
    deals = fresh_deals(Standings(rules, rng.randrange(3)), announcement, rng)
    play_alike(deals, rng)


@pytest.mark.parametrize("must_beat", ["never", "always"])
def test_misere_and_a_lead_by_the_next_seat_agree_too(must_beat):
    rng, standings = Random(0), standings_after(contracts="six", leader="next", must_beat=must_beat)
    deals = fresh_deals(standings, "misere", rng)
    games, deals = play_alike(deals, rng)
    for seat, ceiling in enumerate((3, 5, 8)):
        scores = [deal.outcome.totals[seat] for deal in deals]
        assert (games.gains(seat) - 16 + ceiling).tolist() == scores


def play_alike(deals, rng):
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
    return games, deals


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


def test_a_simulated_blind_burial_takes_the_whole_kupon():
    start = openings(fresh_deals(Standings(), "hearts", Random(5)))
    start.rules, kupon = Game.UCBESSEKIZ.rules, start.kupon
    games = start.finish(shipped().evaluator, (), exchange=True)
    assert (games.hands[0] & kupon == kupon).all()
    assert (np.bitwise_count(games.hands) == 16).all()


def test_a_simulated_announcer_names_its_best_suit_in_each_deal():
    hands = [format_cards(of_suit(DECK, suit)[-9:]) for suit in SUITS]
    start = openings([written(hand, moves=["announce no-trump"]) for hand in hands])
    start.announce(shipped().evaluator, [*Announcement][1:5])
    lengths = np.bitwise_count(start.hands[0] & suit_mask(start.contract.trump))
    assert (lengths >= 9).tolist() == [False, True, True, True]
    assert (np.bitwise_count(np.bitwise_or.reduce(start.hands) | start.kupon) == 52).all()


@pytest.mark.parametrize("rules", ALL_HOUSE_RULES[::5], ids=range(8))
def test_the_true_deal_is_never_ruled_out_and_determinizations_fit_the_play(rules):
    check_beliefs(list(random_match(Random(str(rules)), rules))[::20])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*Game, *range(10)])
def test_beliefs_hold_in_every_game_and_mixture(seed):
    rng = Random(seed)
    rules = seed.rules if isinstance(seed, Game) else random_rules(rng)
    deals = islice(random_match(rng, rules), 300)
    check_beliefs(d for d in deals if not d.tricks or len(d.moves) % 16 == 0)


def check_beliefs(deals):
    for deal in deals:
        if deal.turn is None:
            continue
        view, rules = deal.view(deal.turn), deal.standings.rules
        belief = Belief(view)
        piles = (*deal.hands, deal.kupon)
        for place, possible in zip(belief.places, belief.evidence.possible[0], strict=True):
            assert not mask_of(piles[place]) & belief.evidence.unseen & ~possible
            assert place == KUPON or all(may_hold(view, place, c) for c in cards_of(possible))

        if view.phase is not Phase.PLAY:
            sampled = belief.determinize(20, np.random.default_rng(0))
            assert (np.bitwise_count(sampled.hands) == 16).all()
            assert (sampled.hands[view.seat] & mask_of(view.hand) == mask_of(view.hand)).all()
            continue
        now = belief.games(20, np.random.default_rng(0))
        assert (now.hands[view.seat] == mask_of(view.hand)).all()
        played = [[mask_of(deal.view(seat).own_plays)] for seat in range(3)]
        games = Games.begin(rules, now.contract, now.announcer, now.hands | played, now.kupon)
        assert (np.bitwise_count(games.hands) == 16).all()
        for card in view.played:
            assert (games.legal(games.hand()) & BIT[card]).all()
            games.play(np.full(20, BIT[card]))
        np.testing.assert_equal(vars(games), vars(now))
