"""What a seat may know, worked out from the rules of the game.

Nothing here asks `Deal.view`: a card that leaked into a view would then count as known.
"""

from contextlib import suppress

from matches.rules import Deal, Dealt, Phase, Play, RuleError, Start, Swap
from matches.rules.cards import DECK
from matches.rules.events import Drew

_TRADES = 25


def _has_seen_kupon(deal, seat):
    opened = deal.phase is Phase.KUPON or Start() in deal.moves
    return opened and seat == deal.standings.announcer


def _own_exchanges(deal, seat):
    draws = (event for event in deal.events if isinstance(event, Drew))
    return [draw.exchange for draw in draws if seat in (draw.seat, draw.source)]


def known_to(deal, seat):
    """The cards that `seat` has seen in this deal. `None` is a watcher."""
    return {
        *(() if seat is None else deal.dealt.hands[seat]),
        *(deal.dealt.kupon if _has_seen_kupon(deal, seat) else ()),
        *(card for exchange in _own_exchanges(deal, seat) for card in exchange),
        *(move.card for move in deal.moves if isinstance(move, Play)),
    }


def look_alike(deal, seat, rng):
    """A deal that `seat` must not be able to tell from this one, with every hidden pile changed."""
    hidden, twin = sorted(set(DECK) - known_to(deal, seat)), deal
    for trades in range(100 * _TRADES):
        with suppress(RuleError):
            other = _traded(twin, *rng.sample(hidden, 2))
            if _own_exchanges(other, seat) == _own_exchanges(deal, seat):
                twin = other
        piles = zip(_hidden_piles(twin, seat), _hidden_piles(deal, seat), strict=True)
        if trades >= _TRADES and all(new != old for new, old in piles):
            break
    else:
        raise ValueError("The play so far leaves a hidden pile no other cards.")
    if twin.phase is Phase.KUPON and seat != twin.turn:
        # Not even the number of swaps may show.
        twin = twin.apply(Swap(twin.kupon[0], twin.hands[twin.turn][0]))
    return twin


def _hidden_piles(deal, seat):
    hands = [set(hand) for holder, hand in enumerate(deal.hands) if holder != seat]
    return hands if _has_seen_kupon(deal, seat) else [*hands, set(deal.kupon)]


def _traded(deal, one, other):
    """The same moves, had these two cards been dealt in each other's place."""

    def renamed(*cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    dealt = Dealt(tuple(renamed(*hand) for hand in deal.dealt.hands), renamed(*deal.dealt.kupon))
    moves = [Swap(*renamed(m.take, m.give)) if isinstance(m, Swap) else m for m in deal.moves]
    before = deal.standings.with_lines(deal.standings.lines[: -1 if deal.moves else None])
    return Deal.begin(before, dealt).apply_all(moves)
