"""A quick guess at which imagined deals fit the play, so that only those need a replay.

By the middle of a deal, few random deals explain the cards played. Unscreened, a handful of
them would carry all the weight, and decide the move by luck.
"""

import numpy as np

from matches.bots.fast.bits import HIGHEST, Floats, Ints, lanes, lowest, packed

_FOCUS = 0.25  # how much more the fit cares for the likely deals than for the others
_RIDGE = 6.0
_CAUTION = 0.9  # of the guessed differences


def guess_likelihoods(hands: Ints, known: Floats) -> Floats:
    """For each deal, from the others' unseen cards, fitted to the first deals' `known` ones."""
    traits = _traits(hands, len(known))
    weights = known**_FOCUS / (known**_FOCUS).mean()
    sample = traits[: len(known)] - np.average(traits[: len(known)], 0, weights)
    weighted = sample.T * weights
    slopes = np.linalg.solve(
        weighted @ sample + _RIDGE * np.eye(len(weighted)), weighted @ np.log(known)
    )
    guesses: Floats = np.exp(_CAUTION * (traits @ slopes.astype(np.float32)), dtype=float)
    return guesses


def draw_lots(weights: Floats, lots: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Up to `lots` different deals, the heavier the likelier, and the chance that each had."""
    chances = weights * lots / weights.sum()
    for _ in range(4):  # what the certain deals cannot use goes to the others
        chances = np.minimum(1, chances * lots / np.minimum(1, chances).sum())
    passed = np.floor(chances.cumsum() + rng.random())
    chosen = np.flatnonzero(np.diff(passed, prepend=0))
    return chosen, chances[chosen]


def _traits(hands: Ints, sample: int) -> Floats:
    """By deal, for each hand and suit: its cards, its length, its lowest card and its highest.

    Only the traits that vary within the sample are kept.
    """
    held, unseen = lanes(hands), np.bitwise_or.reduce(hands, None)
    lengths = (1 << np.bitwise_count(held).astype(np.uint16)) - 1
    ends = packed(np.array((-lowest(held), 2 * HIGHEST.take(held) - (held != 0)))) & unseen
    words = np.ascontiguousarray(np.vstack((hands, packed(lengths), *ends)).T)
    bits = np.unpackbits(words.view(np.uint8), axis=1)
    varying = np.flatnonzero(bits[:sample].min(0) != bits[:sample].max(0))
    return bits.take(varying, 1).astype(np.float32)
