"""One deal with all its cards, from the announcement to the last trick."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from .announcements import Announcement
from .cards import KUPON_SIZE, Card, Cards, of_suit
from .dealing import Dealt
from .errors import Fault, IllegalError, RuleError
from .events import (
    Announced,
    CardPlayed,
    Drew,
    Event,
    Exchange,
    Started,
    Stopped,
    TrickWon,
    as_seen_by,
)
from .moves import Announce, Bury, Draw, Move, Play, Start, Stop, Swap
from .seats import SEATS, BySeat, by_seat
from .standings import TRICKS_IN_DEAL, Entitlement, Standings
from .tricks import Trick, obligations
from .view import Phase, SeatView


@dataclass(frozen=True, slots=True)
class Deal:
    """Immutable: `apply` returns the next state. Make one with `Deal.begin`."""

    standings: Standings
    dealt: Dealt
    hands: BySeat[Cards]
    kupon: Cards
    trick: Trick
    phase: Phase = Phase.ANNOUNCE
    owed: tuple[Entitlement, ...] = ()
    tricks: tuple[Trick, ...] = ()
    won: BySeat[int] = (0, 0, 0)
    moves: tuple[Move, ...] = ()
    events: tuple[Event, ...] = ()

    @classmethod
    def begin(cls, standings: Standings, dealt: Dealt) -> Self:
        standings.check_between_deals()
        hands = by_seat(tuple(sorted(hand)) for hand in dealt.hands)
        trick, rules = Trick(standings.rules.leader_for(standings.announcer)), standings.rules
        phase = Phase.DRAW if rules.draw_early and standings.draws else Phase.ANNOUNCE
        return cls(standings, dealt, hands, dealt.kupon, trick, phase, standings.draws)

    @property
    def turn(self) -> int | None:
        match self.phase:
            case Phase.PLAY:
                return self.trick.turn
            case Phase.DRAW:
                return self.owed[0].by
            case Phase.OVER:
                return None
        return self.standings.announcer

    @property
    def outcome(self) -> Standings:
        """The standings with this deal's result, if it has one yet."""
        if len(self.tricks) < TRICKS_IN_DEAL:
            return self.standings
        return self.standings.score(self.won)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.view(self.turn).legal_moves

    def view(self, seat: int | None) -> SeatView:
        announces = seat == self.standings.announcer
        is_open = self.phase is Phase.KUPON and not self.standings.rules.is_blind
        sees_kupon = announces and (is_open or self._kupon_is_done)
        buried = self._buried if announces else ()
        return SeatView(
            seat=seat,
            standings=self.standings,
            phase=self.phase,
            turn=self.turn,
            hand=() if seat is None else self._hand_in_view(seat),
            kupon=self.kupon if sees_kupon else (),
            swaps=tuple(m for m in self.moves if isinstance(m, Swap)) if sees_kupon else (),
            buried=buried,
            picked_up=self.dealt.kupon if buried and sees_kupon else (),
            owed=self.owed,
            tricks=self.tricks,
            trick=self.trick,
            won=self.won,
            events=tuple(as_seen_by(seat, event) for event in self.events),
        )

    def apply(self, move: Move, *, by: int | None = None) -> Self:
        """Make a move for the seat on turn. Give `by` to have the turn checked as well."""
        seat = self.turn
        if seat is None:
            raise IllegalError(Fault.DEAL_OVER)
        if by is not None and by != seat:
            raise IllegalError(Fault.OUT_OF_TURN, seat=seat)
        match self.phase, move:
            case Phase.PLAY, Play() as play:
                return self._play(seat, play)
            case Phase.ANNOUNCE, Announce() as announce:
                return self._announce(seat, announce)
            case Phase.KUPON, Bury() as bury:
                return self._bury(seat, bury)
            case Phase.KUPON, Swap() | Start() if self.standings.rules.is_blind:
                raise IllegalError(Fault.KUPON_IS_BLIND)
            case Phase.KUPON, Swap() as swap:
                return self._swap(seat, swap)
            case Phase.KUPON, Start():
                return self._leave_kupon(seat, move)
            case Phase.DRAW, Draw() as draw:
                return self._draw(seat, draw)
            case Phase.DRAW, Stop():
                others = tuple(owed for owed in self.owed if owed.by != seat)
                return self._after_draw(move, Stopped(seat), others, self.hands)
        raise IllegalError(Fault.WRONG_PHASE, phase=self.phase)

    def apply_all(self, moves: Iterable[Move]) -> Self:
        deal = self
        for index, move in enumerate(moves):
            try:
                deal = deal.apply(move)
            except RuleError as error:
                error.at(move=index)
                raise
        return deal

    def rewind_to(self, card: Card) -> Self:
        """The deal as it stood just before `card` was played in it."""
        return self._as_dealt.apply_all(self.moves[: self.moves.index(Play(card))])

    def before_last_move(self, seat: int) -> Self:
        """Without the seat's last move and all since. Swaps stay, and a burial is one move."""
        deal = found = self._as_dealt
        for move in self.moves:
            goes_on = isinstance(move, Swap) or (isinstance(move, Bury) and deal._buried)
            if deal.turn == seat and not goes_on:
                found = deal
            deal = deal.apply(move)
        return found

    @property
    def _as_dealt(self) -> Self:
        lines = self.standings.lines
        is_announced = any(isinstance(move, Announce) for move in self.moves)
        return self.begin(self.standings.with_lines(lines[: len(lines) - is_announced]), self.dealt)

    @property
    def _kupon_is_done(self) -> bool:
        return Started(self.standings.announcer) in self.events

    @property
    def _buried(self) -> Cards:
        moves = self.moves if self.standings.rules.is_blind else ()
        return tuple(move.card for move in moves if isinstance(move, Bury))

    def _hand_in_view(self, seat: int) -> Cards:
        """Until a contract is named, the announcer may have seen only the first cards."""
        standings, seen = self.standings, self.standings.rules.announce_on
        if seen < len(self.hands[seat]) and seat == standings.announcer and not standings.contract:
            return tuple(sorted(self.dealt.hands[seat][:seen]))
        return self.hands[seat]

    def _announce(self, seat: int, move: Announce) -> Self:
        standings = self.standings.announce(move.announcement)
        owed = () if standings.rules.draw_early else standings.draws
        if move.announcement is Announcement.PAS:
            phase = Phase.OVER
        else:
            phase = Phase.DRAW if standings.rules.draw_first and owed else Phase.KUPON
        return replace(
            self,
            standings=standings,
            phase=phase,
            owed=owed,
            moves=(*self.moves, move),
            events=(*self.events, Announced(seat, move.announcement)),
        )

    def _bury(self, seat: int, move: Bury) -> Self:
        """With the fourth card the announcer takes the kupon, and the buried cards lie there."""
        if not self.standings.rules.is_blind:
            raise IllegalError(Fault.KUPON_IS_OPEN)
        self._check_held(seat, move.card)
        hand, buried = (
            tuple(c for c in self.hands[seat] if c != move.card),
            (*self._buried, move.card),
        )
        if len(buried) < KUPON_SIZE:
            return replace(
                self, hands=_with_hand(self.hands, seat, hand), moves=(*self.moves, move)
            )
        hands = _with_hand(self.hands, seat, tuple(sorted((*hand, *self.kupon))))
        return replace(self, hands=hands, kupon=buried)._leave_kupon(seat, move)

    def _swap(self, seat: int, move: Swap) -> Self:
        if move.take not in self.kupon:
            raise IllegalError(Fault.NOT_IN_KUPON, card=move.take)
        self._check_held(seat, move.give)
        return replace(
            self,
            hands=_trade(self.hands, seat, move.give, move.take),
            kupon=tuple(move.give if card == move.take else card for card in self.kupon),
            moves=(*self.moves, move),
        )

    def _leave_kupon(self, seat: int, move: Move) -> Self:
        return replace(
            self,
            phase=Phase.DRAW if self.owed else Phase.PLAY,
            moves=(*self.moves, move),
            events=(*self.events, Started(seat)),
        )

    def _draw(self, seat: int, move: Draw) -> Self:
        used = next((o for o in self.owed if (o.by, o.source) == (seat, move.source)), None)
        if used is None:
            raise IllegalError(Fault.DRAW_NOT_OWED, seat=seat, other=move.source)
        if move.suit is self.standings.trump:
            raise IllegalError(Fault.DRAW_IN_TRUMPS)
        held = of_suit(self.hands[seat], move.suit)
        if not held:
            raise IllegalError(Fault.DRAW_SUIT_NOT_HELD, seat=seat, suit=move.suit)
        given = min(held)
        received = max((given, *of_suit(self.hands[move.source], move.suit)))
        hands = self.hands
        if received != given:
            hands = _trade(_trade(hands, seat, given, received), move.source, received, given)
        left = (o._replace(cards=o.cards - 1) if o == used else o for o in self.owed)
        event = Drew(seat, move.source, Exchange(given, received))
        return self._after_draw(move, event, tuple(o for o in left if o.cards), hands)

    def _after_draw(
        self, move: Move, event: Event, owed: tuple[Entitlement, ...], hands: BySeat[Cards]
    ) -> Self:
        after_draws = Phase.PLAY if self._kupon_is_done else Phase.KUPON
        if not self.standings.contract:
            after_draws = Phase.ANNOUNCE
        return replace(
            self,
            phase=Phase.DRAW if owed else after_draws,
            owed=owed,
            hands=hands,
            moves=(*self.moves, move),
            events=(*self.events, event),
        )

    def _play(self, seat: int, move: Play) -> Self:
        card, hand, trump = move.card, self.hands[seat], self.standings.trump
        self._check_held(seat, card)
        for fault, allowed in obligations(hand, self.trick, trump, self.standings.rules):
            if card not in allowed:
                raise IllegalError(fault, seat=seat, suit=allowed[0].suit)

        trick = Trick(self.trick.leader, (*self.trick.cards, card))
        tricks, won = self.tricks, self.won
        events: tuple[Event, ...] = (*self.events, CardPlayed(seat, card))
        if trick.complete:
            winner = trick.winner(trump)
            won = by_seat(won[each] + (each == winner) for each in SEATS)
            events += (TrickWon(winner, won[winner]),)
            tricks, trick = (*tricks, trick), Trick(winner)
        index = hand.index(card)
        return replace(
            self,
            phase=Phase.OVER if len(tricks) == TRICKS_IN_DEAL else Phase.PLAY,
            hands=_with_hand(self.hands, seat, hand[:index] + hand[index + 1 :]),
            trick=trick,
            tricks=tricks,
            won=won,
            moves=(*self.moves, move),
            events=events,
        )

    def _check_held(self, seat: int, card: Card) -> None:
        if card not in self.hands[seat]:
            raise IllegalError(Fault.NOT_IN_HAND, seat=seat, card=card)


def _with_hand(hands: BySeat[Cards], seat: int, hand: Cards) -> BySeat[Cards]:
    return by_seat((*hands[:seat], hand, *hands[seat + 1 :]))


def _trade(hands: BySeat[Cards], seat: int, out: Card, back: Card) -> BySeat[Cards]:
    traded = sorted(back if card == out else card for card in hands[seat])
    return _with_hand(hands, seat, tuple(traded))
