"""The belief network: from a seat's evidence, the odds of each unseen card's place."""

from typing import NamedTuple

import numpy as np

from matches.rules.cards import RANKS

from .bits import SUITS, Floats, Ints, split_suits
from .distribution import LENGTHS, PLACES, Layouts
from .evidence import Evidence
from .network import Network, pool

LENGTH_LOGITS = PLACES * LENGTHS
_EXTREME = 12  # of a logit, so that no possible layout's weight rounds to 0


class Pass(NamedTuple):
    """Each part's activations, with the row and the rank of each unseen card."""

    encoder: list[Floats]
    suits: list[Floats]
    cards: list[Floats]
    rows: Ints
    ranks: Ints

    def layouts(self, evidence: Evidence) -> Layouts:
        by_card = np.zeros((len(RANKS), PLACES, len(evidence.unseen), len(SUITS)))
        by_card[self.ranks, :, *np.divmod(self.rows, len(SUITS))] = _odds(self.cards[-1])
        ranks = np.arange(len(RANKS))[:, None, None, None]
        by_card *= split_suits(evidence.possible.T.copy()) >> ranks & 1
        by_length = _odds(self.suits[-1][:, :LENGTH_LOGITS].T.copy())
        by_length = by_length.reshape(PLACES, LENGTHS, -1, len(SUITS))
        return Layouts(evidence.unseen, evidence.sizes.T, by_card, by_length)


class BeliefNetwork(NamedTuple):
    encoder: Network  # sums up one suit
    suits: Network  # from that and the sum over all suits: the lengths' logits, and a context
    cards: Network  # from that context and a card's own features: the card's logits

    def forward(self, evidence: Evidence) -> Pass:
        by_suit = evidence.by_suit.reshape(-1, evidence.by_suit.shape[-1])
        encoded = self.encoder.forward(by_suit.astype(np.float32))
        whole = pool(encoded[-1]).repeat(len(SUITS), 0) / len(SUITS)
        suits = self.suits.forward(np.hstack((encoded[-1], whole)))
        rows, ranks, features = evidence.unseen_cards()
        cards = self.cards.forward(np.hstack((suits[-1][rows, LENGTH_LOGITS:], features)))
        return Pass(encoded, suits, cards, rows, ranks)

    def layouts(self, evidence: Evidence) -> Layouts:
        return self.forward(evidence).layouts(evidence)


def _odds(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits.clip(-_EXTREME, _EXTREME), dtype=float)
    return odds
