"""Training deals, spread as they are in matches."""

import numpy as np

from matches.bots.fast.bits import BIT, SUITS, Ints, split_suits
from matches.bots.fast.games import Games, Mode
from matches.bots.fast.opening import HandEvaluator, Openings
from matches.rules import Announcement, Entitlement, HouseRules, Line, MustBeat, Standings
from matches.rules.announcements import SUIT_CONTRACTS
from matches.rules.cards import HAND_SIZE
from matches.rules.seats import SEATS, by_seat

_DECK = np.array(list(BIT.values()))
_CONTRACTS = (SUIT_CONTRACTS[0], Announcement.NO_TRUMP, Announcement.MISERE)  # by mode
_SHARES_OF_TRICKS = (0.49, 0.27, 0.24)


def shuffled(size: int, rng: np.random.Generator, *, same_first_hand: int = 1) -> Ints:
    """Three hands and the kupon, by place and deal. Runs of deals may share their first hand."""
    decks = rng.permuted(np.tile(_DECK[:, None], size // same_first_hand), axis=0)
    decks = decks.repeat(same_first_hand, 1)
    decks[HAND_SIZE:] = rng.permuted(decks[HAND_SIZE:], axis=0)
    places: Ints = np.add.reduceat(decks, np.arange(0, len(_DECK), HAND_SIZE))
    return places


def likely_draws(rng: np.random.Generator) -> tuple[Entitlement, ...]:
    """The draws of a deal that seat 0 announces."""
    announcer, second, third = map(int, rng.multinomial(HAND_SIZE, _SHARES_OF_TRICKS))
    line = Line(Announcement.CLUBS, by_seat((second, third, announcer)))
    return Standings(first_announcer=SEATS[-1]).add(line).draws


def training_games(
    size: int, evaluator: HandEvaluator, rng: np.random.Generator, mode: Mode
) -> Games:
    """Seat 0 announces. Its trumps are the best of the one to four suits that it has left."""
    rules = HouseRules()
    if rng.random() < 0.3:
        must_beat = tuple(MustBeat)[rng.integers(len(MustBeat))]
        rules = HouseRules(must_trump=rng.random() < 0.7, must_beat=must_beat)
    places = shuffled(size, rng)
    if mode is Mode.TRUMPS:
        tricks = np.array([evaluator.of(places[0], suit, True) for suit in SUIT_CONTRACTS])
        is_left = np.arange(len(SUITS))[:, None] <= rng.integers(len(SUITS), size=size)
        best, deals, held = (
            np.where(is_left, tricks, 0).argmax(0),
            np.arange(size),
            split_suits(places),
        )
        held[:, deals, 0], held[:, deals, best] = held[:, deals, best], held[:, deals, 0].copy()
    openings = Openings(rules, _CONTRACTS[mode], 0, places[:3], places[3])
    return openings.finish(evaluator, likely_draws(rng), exchange=True)
