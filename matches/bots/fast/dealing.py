"""Shuffling many decks at once."""

import numpy as np

from matches.rules.cards import HAND_SIZE

from .bits import BIT, Ints

_DECK = np.array(list(BIT.values()))[:, None]


def deal_around(held: Ints, rng: np.random.Generator) -> Ints:
    """Three hands and the kupon, by place and deal. Each first hand has its `held` cards."""
    order = rng.random((len(_DECK), len(held))) - (_DECK & held != 0)
    places: Ints = np.add.reduceat(
        _DECK.take(order.argsort(0)), np.arange(0, len(_DECK), HAND_SIZE)
    )
    return places


def first_cards(count: int, size: int, rng: np.random.Generator) -> Ints:
    """The first `count` cards of each of `size` decks."""
    masks: Ints = rng.permuted(np.tile(_DECK, size), axis=0)[:count].sum(0)
    return masks
