"""What a seat may know, worked out from the rules of the game.

Nothing here asks `Deal.view`: a card that leaked into a view would then count as known.
"""

from contextlib import suppress

from matches.rules import Announce, Bury, Deal, Dealt, Phase, Play, RuleError, Start, Swap
from matches.rules.cards import DECK, KUPON_SIZE, of_suit
from matches.rules.events import Drew
from matches.rules.tricks import Trick, playable

_TRADES = 25


def _burials(deal):
    return sum(isinstance(move, Bury) for move in deal.moves)


def _has_seen_kupon(deal, seat):
    opened = deal.phase is Phase.KUPON or Start() in deal.moves
    if deal.standings.rules.is_blind:
        opened = _burials(deal) == KUPON_SIZE
    return opened and seat == deal.standings.announcer


def _face_down(deal, seat):
    """The seat's own cards that it may not look at before it has named a contract."""
    standings = deal.standings
    if seat != standings.announcer or standings.contract:
        return set()
    return set(deal.dealt.hands[seat][standings.rules.announce_on :])


def _own_exchanges(deal, seat):
    draws = (event for event in deal.events if isinstance(event, Drew))
    return [draw.exchange for draw in draws if seat in (draw.seat, draw.source)]


def known_to(deal, seat):
    """The cards that `seat` has seen in this deal. `None` is a watcher."""
    return {
        *(() if seat is None else set(deal.dealt.hands[seat]) - _face_down(deal, seat)),
        *(deal.dealt.kupon if _has_seen_kupon(deal, seat) else ()),
        *(card for exchange in _own_exchanges(deal, seat) for card in exchange),
        *(move.card for move in deal.moves if isinstance(move, Play)),
    }


def could_hold(deal, seat, card):
    """Whether each card that the seat has played would have been legal beside this one."""
    standings = deal.standings
    return all(
        played
        in playable(
            (played, card),
            Trick(trick.leader, trick.cards[:place]),
            standings.trump,
            standings.rules,
        )
        for trick in (*deal.tricks, deal.trick)
        for place, (player, played) in enumerate(trick.plays)
        if player == seat
    )


def could_trump(deal, seat):
    view = deal.view(deal.turn)
    unseen = set(of_suit(DECK, view.trump)) - {*view.hand, *view.kupon, *view.played}
    return any(could_hold(deal, seat, card) for card in unseen)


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
    is_hidden_work = twin.phase is Phase.KUPON and seat != twin.turn
    return _at_another_step(twin) if is_hidden_work else twin


def _at_another_step(deal):
    """Not even the number of swaps or of buried cards may show."""
    card = deal.hands[deal.turn][0]
    if not deal.standings.rules.is_blind:
        return deal.apply(Swap(deal.kupon[0], card))
    if _burials(deal) < KUPON_SIZE - 1:
        return deal.apply(Bury(card))
    return _replayed(deal, deal.dealt, deal.moves[:-1])


def _hidden_piles(deal, seat):
    hands = [set(hand) for holder, hand in enumerate(deal.hands) if holder != seat]
    if face_down := _face_down(deal, seat):
        hands.append(face_down)
    return hands if _has_seen_kupon(deal, seat) else [*hands, set(deal.kupon)]


def _traded(deal, one, other):
    """The same moves, had these two cards been dealt in each other's place."""

    def renamed(*cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    def with_renamed_cards(move):
        if isinstance(move, Swap):
            return Swap(*renamed(move.take, move.give))
        return Bury(*renamed(move.card)) if isinstance(move, Bury) else move

    dealt = Dealt(tuple(renamed(*hand) for hand in deal.dealt.hands), renamed(*deal.dealt.kupon))
    return _replayed(deal, dealt, map(with_renamed_cards, deal.moves))


def _replayed(deal, dealt, moves):
    is_announced = any(isinstance(move, Announce) for move in deal.moves)
    before = deal.standings.with_lines(deal.standings.lines[: -1 if is_announced else None])
    return Deal.begin(before, dealt).apply_all(moves)
