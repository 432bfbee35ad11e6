"""The shipped networks: what they may see, and what they have learnt."""

import numpy as np
import pytest

from matches.bots.expert.player import search_for
from matches.bots.fast.bits import suit_mask
from matches.bots.fast.games import Games, Mode
from matches.bots.fast.weights import shipped
from matches.bots.training.deals import training_games
from matches.rules import Announcement
from tests.bots.deals import MIGHTY
from tests.games import written


def fresh(mode, size=100):
    return training_games(size, shipped().evaluator, np.random.default_rng(0), mode)


@pytest.mark.parametrize("mode", Mode)
def test_the_policy_cannot_tell_which_opponent_holds_which_cards(mode):
    games, policy = fresh(mode, 20), shipped().policy
    while games.tricks_left > 10:
        swapped = games.select(np.arange(len(games)))
        first, second = (games.at((games.turn + step) % 3) for step in (1, 2))
        swapped.hands.put([first, second], games.hands.take([second, first]))
        assert (policy.card_logits(swapped)[1] == policy.card_logits(games)[1]).all()
        games.play(policy.best_cards(games))


@pytest.mark.parametrize("mode", Mode)
def test_the_value_network_foresees_how_a_rollout_ends(mode):
    games = fresh(mode)
    forecast = shipped().policy.forecast(games, tricks_left=12)
    assert games.tricks_left == 12
    by_seat = shipped().policy.rollout(games)
    assert np.abs(forecast - by_seat).mean() < 0.75 * np.abs(by_seat.T - by_seat.mean(1)).mean()


@pytest.mark.parametrize("contract", ["spades", "misere"])
def test_a_search_values_a_lead_alike_with_the_value_network_and_without(contract):
    view = written(MIGHTY, moves=[f"announce {contract}", "start"], contracts="six").view(0)
    searches = [search_for(view, 0, to_the_end=each) for each in (False, True)]
    guessed, played = (each.evaluate(each.options()[:1], 50) for each in searches)
    assert guessed.means == pytest.approx(played.means, abs=1)
    assert (played.gains % 1 == 0).all()
    assert (guessed.gains % 1 != 0).any()


def test_joining_batches_renames_their_trumps():
    clubs = fresh(Mode.TRUMPS, 5)
    hearts = Games.begin(clubs.rules, Announcement.HEARTS, 0, clubs.hands, clubs.kupon)
    joined = Games.joined([clubs, hearts])

    def trumps(games):
        return np.bitwise_count(games.hands & suit_mask(games.trump)).tolist()

    assert trumps(joined) == np.hstack((trumps(clubs), trumps(hearts))).tolist()


def test_some_opponents_in_a_cards_rollouts_play_as_the_club_player_does(monkeypatch):
    search = search_for(written(MIGHTY, moves=["announce spades", "start"]).view(0), 0)
    shares = []

    def rollout(games, deals):
        shares.extend(games.imitates.mean(1))
        return np.zeros((1, deals))

    monkeypatch.setattr(search, "rollout", rollout)
    search.evaluate(search.options()[:1], 500)
    assert shares == [0, pytest.approx(0.3, abs=0.07), pytest.approx(0.3, abs=0.07)]
