"""OpenSpiel's ISMCTS as a card player. OpenSpiel knows our trump deals as Oh Hell."""

from random import Random
from typing import Any

import pyspiel

from matches.rules import Card, Deal, Move, Play, Suit
from matches.rules.cards import DECK, RANKS, of_suit

from .players import Player

_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
_ACTIONS = {card: 4 * (card.rank - RANKS[0]) + _SUITS.index(card.suit) for card in DECK}
_CARDS = {action: card for card, action in _ACTIONS.items()}

# Against a thousand points a trick, the ten for an exact bid are noise.
_GAME = "oh_hell(players=3,num_tricks_fixed=16,points_per_trick=1000)"
_EXPLORATION = 4000
_DEALER = 2


def ismcts(start: Deal, simulations: int) -> Player:
    """For a deal that seat 0 is about to lead, with a trump in the kupon to turn up.

    The state holds every hand, but ISMCTS deals the hidden ones afresh for each simulation.
    """

    def play(deal: Deal, seed: int) -> Move:
        view = deal.view(deal.turn)
        if len(view.playable) == 1:
            return Play(view.playable[0])
        rng = Random(seed)
        searcher = pyspiel.ISMCTSBot(
            rng.getrandbits(31),
            pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31)),
            _EXPLORATION,
            simulations,
            -1,  # a new deal for every simulation
            pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
            False,
            False,
        )
        return Play(_CARDS[searcher.step(oh_hell_state(start, view.played))])

    return play


def oh_hell_state(start: Deal, played: tuple[Card, ...]) -> Any:
    state = pyspiel.load_game(_GAME).new_initial_state()
    state.apply_action(state.legal_actions()[0])  # the number of tricks
    state.apply_action(_DEALER)
    dealt_round = [card for cards in zip(*start.hands, strict=True) for card in cards]
    for card in (*dealt_round, of_suit(start.kupon, start.standings.trump)[0]):
        state.apply_action(_ACTIONS[card])
    for _ in start.hands:
        state.apply_action(state.legal_actions()[0])  # a bid
    for card in played:
        state.apply_action(_ACTIONS[card])
    return state
