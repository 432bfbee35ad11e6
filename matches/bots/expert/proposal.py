"""The proposal for importance sampling: a ridge regression predicts which deals fit the play.

By the middle of a deal, few random deals explain the cards played. Without it, a handful of
them would carry all the weight, and decide the move by luck.
"""

import numpy as np

from matches.bots.fast.bits import HIGHEST, Floats, Ints, join_suits, lowest, split_suits

_WEIGHT_EXPONENT = 0.25  # how much more the fit cares for the likely deals than for the others
_RIDGE = 6.0
_SHRINKAGE = 0.9  # of the predicted differences


def predict_likelihoods(hands: Ints, known: Floats) -> Floats:
    """For each deal, from the others' unseen cards, fitted to the first deals' `known` ones."""
    features = _features(hands, len(known))
    weights = known**_WEIGHT_EXPONENT / (known**_WEIGHT_EXPONENT).mean()
    sample = features[: len(known)] - np.average(features[: len(known)], 0, weights)
    weighted = sample.T * weights
    slopes = np.linalg.solve(
        weighted @ sample + _RIDGE * np.eye(len(weighted)), weighted @ np.log(known)
    )
    predictions: Floats = np.exp(_SHRINKAGE * (features @ slopes.astype(np.float32)), dtype=float)
    return predictions


def systematic_sample(weights: Floats, size: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Up to `size` different deals, the heavier the likelier, and their inclusion probabilities."""
    chances = weights * size / weights.sum()
    for _ in range(4):  # what the certain deals cannot use goes to the others
        chances = np.minimum(1, chances * size / np.minimum(1, chances).sum())
    passed = np.floor(chances.cumsum() + rng.random())
    chosen = np.flatnonzero(np.diff(passed, prepend=0))
    return chosen, chances[chosen]


def _features(hands: Ints, sample: int) -> Floats:
    """By deal, for each hand and suit: its cards, its length, its lowest card and its highest.

    Only the features that vary within the sample are kept.
    """
    held, unseen = split_suits(hands), np.bitwise_or.reduce(hands, None)
    lengths = (1 << np.bitwise_count(held).astype(np.uint16)) - 1
    ends = join_suits(np.array((-lowest(held), 2 * HIGHEST.take(held) - (held != 0)))) & unseen
    words = np.ascontiguousarray(np.vstack((hands, join_suits(lengths), *ends)).T)
    bits = np.unpackbits(words.view(np.uint8), axis=1)
    varying = np.flatnonzero(bits[:sample].min(0) != bits[:sample].max(0))
    return bits.take(varying, 1).astype(np.float32)
