"""Why to prefer one announcement, set of discards or draw to another."""

from matches.bots.drawing import within_reach
from matches.bots.heuristics import candidate_contracts, is_misere, net_draws
from matches.rules import Announcement, Draw, SeatView, Stop, Suit
from matches.rules.cards import DECK, HAND_SIZE, JACK, KING, Cards, of_suit

from .holdings import guarded_by
from .kinds import CERTAIN, Explanation, Ideas, Reason
from .lines import Lines
from .position import LIKELY

_LOW_RANK = 6
_LONG_SUIT = 5
_MANY_HIGH_CARDS = 4
_FEW_HIGH_CARDS = 2
# For a long suit or for high cards, when the announcer has seen only the first cards.
_MANY_SO_FAR = 3
_TRICKS_A_DRAW = 0.5  # about what one draw moves
_SHORT_SUIT = 2


def for_announcement(
    view: SeatView, worse: Announcement, better: Announcement, lines: Lines
) -> Ideas:
    if better is Announcement.PAS:
        yield from _passing(view, worse, lines)
        return
    later = lines.better.later - lines.worse.later
    if worse is not Announcement.PAS and later > lines.gain / 2:
        yield later, Explanation(Reason.KEEPS_THE_REST, contract=worse)
    if worse.trump and better.trump:
        yield from _between_suits(view.hand, worse.trump, better.trump, lines)
        return
    draws, cancels = (
        net_draws(view.owed, view.standings.announcer),
        view.standings.rules.cancels_draws,
    )
    if draws < 0 and cancels(better) and worse.trump:
        yield -draws * _TRICKS_A_DRAW, Explanation(Reason.CANCELS_DRAWS, count=-draws)
    if draws > 0 and cancels(worse) and not cancels(better):
        yield draws * _TRICKS_A_DRAW, Explanation(Reason.KEEPS_DRAWS, count=draws)
    yield from _between_kinds(view.hand, worse, better, lines)


def _between_suits(hand: Cards, worse: Suit, better: Suit, lines: Lines) -> Ideas:
    weak, strong = of_suit(hand, worse), of_suit(hand, better)
    tricks = lines.by_suit(better)  # what its cards take only as trumps
    honours = [sum(card.rank >= JACK for card in cards) for cards in (strong, weak)]
    for reason, (more, fewer) in (
        (Reason.LONGEST_SUIT, (len(strong), len(weak))),
        (Reason.HIGHER_TRUMPS, honours),
    ):
        if more > fewer:
            found = Explanation(
                reason, suit=better, other_suit=worse, count=more, other_count=fewer
            )
            yield tricks, found


def _between_kinds(hand: Cards, worse: Announcement, better: Announcement, lines: Lines) -> Ideas:
    """Trumps, no trump, misère or a pas, against another of these."""
    sees_all, gain = len(hand) == HAND_SIZE, lines.gain
    low, high = sum(c.rank <= _LOW_RANK for c in hand), sum(c.rank >= KING for c in hand)
    if better is Announcement.MISERE:
        if 2 * low >= len(hand):
            yield gain, Explanation(Reason.LOW_CARDS, count=low)
        if high <= (_FEW_HIGH_CARDS if sees_all else 0):
            yield gain, Explanation(Reason.FEW_HIGH_CARDS, count=high)
        return
    length = len(of_suit(hand, better.trump))
    if length >= (_LONG_SUIT if sees_all else _MANY_SO_FAR):
        reason = Reason.LONG_TRUMPS if sees_all else Reason.LONGEST_SO_FAR
        yield lines.by_suit(better.trump), Explanation(reason, suit=better.trump, count=length)
    if worse is Announcement.MISERE and 2 * low < len(hand):
        yield gain, Explanation(Reason.FEW_LOW_CARDS, count=len(hand) - low)
    wants_high = better is Announcement.NO_TRUMP or worse is Announcement.PAS
    if wants_high and high >= (_MANY_HIGH_CARDS if sees_all else _MANY_SO_FAR):
        yield gain, Explanation(Reason.HIGH_CARDS, count=high)
    if sees_all and worse is Announcement.NO_TRUMP:
        for suit in sorted(Suit, key=lines.conceded):
            if all(card.rank < KING for card in of_suit(hand, suit)):
                yield -lines.conceded(suit), Explanation(Reason.UNSTOPPED_SUIT, suit=suit)
    length = len(of_suit(hand, worse.trump))
    if worse.trump and length < (_LONG_SUIT if sees_all else _SHORT_SUIT):
        yield gain, Explanation(Reason.FEW_TRUMPS, suit=worse.trump, count=length)


def _passing(view: SeatView, said: Announcement, lines: Lines) -> Ideas:
    if len(view.hand) < HAND_SIZE or said is Announcement.MISERE:
        return
    suits = [each.trump for each in candidate_contracts(view.standings) if each.trump]
    if suits and (longest := max(len(of_suit(view.hand, suit)) for suit in suits)) < _LONG_SUIT:
        yield lines.gain, Explanation(Reason.NO_LONG_SUIT, count=longest)
    if (high := sum(card.rank >= KING for card in view.hand)) <= _FEW_HIGH_CARDS:
        yield lines.gain, Explanation(Reason.FEW_HIGH_CARDS, count=high)


def for_discards(view: SeatView, worse: Cards, better: Cards, lines: Lines) -> Ideas:
    cards = sorted((*view.hand, *view.kupon, *view.buried))
    sign = -1 if is_misere(view) else 1
    for suit in sorted(Suit, key=lambda suit: -sign * lines.by_suit(suit)):
        kept, kept_instead = (
            of_suit((card for card in cards if card not in discards), suit)
            for discards in (better, worse)
        )
        if kept != kept_instead:
            for_suit = _kept_in_misere if is_misere(view) else _kept
            yield from for_suit(view, suit, kept, kept_instead, lines)


def _kept(view: SeatView, suit: Suit, kept: Cards, instead: Cards, lines: Lines) -> Ideas:
    """`kept` is the suit after the better discards, and `instead` after the worse ones."""
    tricks, saved = lines.by_suit(suit), max(set(kept) - set(instead), default=None)
    if saved is None:
        if view.trump and suit is not view.trump and len(kept) <= _SHORT_SUIT:
            void = Reason.BURIES_SUIT if view.standings.rules.is_blind else Reason.MAKES_VOID
            found = Explanation(Reason.SHORTENS_SUIT if kept else void, suit=suit)
            yield min(lines.ruffs(suit), 2 * lines.by_suit(view.trump)), found
        return
    if suit is view.trump and len(kept) > len(instead):
        yield tricks, Explanation(Reason.TAKES_TRUMP, count=len(kept), other_count=len(instead))
    if saved.rank >= JACK and lines.better.wins[saved] >= 1 / 2:
        yield tricks, Explanation(Reason.TAKES_HIGHER, saved)
    seen = {*view.hand, *view.kupon, *view.buried}
    out = tuple(card for card in of_suit(DECK, suit) if card not in seen)
    if len(kept) <= len(instead):
        if (lower := max(set(instead) - set(kept))) < saved:
            yield tricks, Explanation(Reason.BURIES_LOW, lower, saved)
    elif len(kept) >= _LONG_SUIT:
        yield tricks, Explanation(Reason.KEEPS_LENGTH, suit=suit, count=len(kept))
    elif (honour := guarded_by(saved, tuple(sorted((*instead, saved))), out)) in kept:
        yield tricks, Explanation(Reason.KEEPS_GUARD, saved, honour)


def _kept_in_misere(view: SeatView, suit: Suit, kept: Cards, instead: Cards, lines: Lines) -> Ideas:
    tricks = -lines.by_suit(suit)
    if dangers := [card for card in instead if card not in kept and lines.worse.wins[card]]:
        danger = max(dangers, key=lambda card: (lines.worse.wins[card], card))
        yield min(tricks, -lines.by_cards(dangers)), Explanation(Reason.BURIES_HIGH, danger)
    if len(kept) > 1 and kept[0] not in instead and kept[-1] in instead:
        yield tricks, Explanation(Reason.TAKES_LOWER, kept[0], kept[-1])
    if len(kept) < min(len(instead), _SHORT_SUIT):
        yield lines.discards(suit), Explanation(Reason.LAST_OF_SUIT, suit=suit)


def for_draw(view: SeatView, worse: Draw | Stop, better: Draw | Stop, lines: Lines) -> Ideas:
    if isinstance(better, Stop):
        contracts = candidate_contracts(view.standings)
        if not view.standings.contract and contracts == (Announcement.MISERE,):
            yield CERTAIN, Explanation(Reason.DRAW_BEFORE_MISERE)
        elif isinstance(worse, Draw) and not within_reach(view, worse):
            yield CERTAIN, Explanation(Reason.NOTHING_TO_DRAW, of_suit(view.hand, worse.suit)[0])
        return
    held, prizes = of_suit(view.hand, better.suit), within_reach(view, better)
    if not prizes:
        return
    if isinstance(worse, Stop):
        yield CERTAIN, Explanation(Reason.DRAWS_FOR_HIGHER, held[0], prizes[0])
        return
    others, lesser = of_suit(view.hand, worse.suit), within_reach(view, worse)
    if not lesser:
        yield CERTAIN, Explanation(Reason.NOTHING_TO_DRAW, others[0])
        return
    tricks = lines.by_suit(better.suit)
    for drew in view.draws:
        if drew.seat == view.seat and drew.source != better.source and drew.exchange:
            best = drew.exchange.received
            if best.suit is better.suit and best < prizes[0]:
                yield tricks, Explanation(Reason.DRAWS_FROM_OTHER, best, suit=best.suit)
    yield from _saving_a_draw(view, worse, better, lines)
    if prizes[0].rank > lesser[0].rank:
        yield tricks, Explanation(Reason.HIGHER_PRIZE, prizes[0], lesser[0])
    if view.trump and len(others) > max(len(held), _LONG_SUIT):
        found = Explanation(Reason.DRAW_MAY_BE_RUFFED, suit=worse.suit, count=len(others))
        # If the suit is trumped in both lines, the tricks come from the draw that is not wasted.
        is_trumped = lines.worse.ruffed[worse.suit] >= LIKELY
        yield max(-lines.ruffed(worse.suit), tricks * is_trumped), found
    if len(held) > 1 and _strength(held) > _strength(others):
        yield tricks, Explanation(Reason.DRAWS_TO_HONOURS, held[-1], prizes[0])
    if len(held) > len(others):
        yield (
            tricks,
            Explanation(
                Reason.DRAWS_TO_LENGTH,
                suit=better.suit,
                other_suit=worse.suit,
                count=len(held),
                other_count=len(others),
            ),
        )
    has_honours = sum(card.rank >= JACK for card in others) > 1 and others[-1].rank >= KING
    takes = sum(lines.better.wins[card] for card in others)
    if has_honours and takes >= 1 and _strength(others) > _strength(held):
        yield tricks, Explanation(Reason.DRAWS_TO_WEAKNESS, suit=better.suit, other_suit=worse.suit)


def _saving_a_draw(view: SeatView, worse: Draw, better: Draw, lines: Lines) -> Ideas:
    """The worse draw uses up one from the opponent who has another suit's high cards."""
    for drew in view.draws:
        if drew.seat == view.seat and drew.source == better.source != worse.source:
            assert drew.exchange
            best = drew.exchange.received
            later = Draw(worse.source, best.suit)
            is_open = later != worse and later in view.legal_moves
            if is_open and any(card > best for card in within_reach(view, later)):
                yield lines.by_suit(best.suit), Explanation(Reason.SAVES_DRAW, best, suit=best.suit)


def _strength(cards: Cards) -> int:
    """High-card points, without the lowest card, which a draw gives away."""
    return sum(card.rank - JACK + 1 for card in cards[1:] if card.rank >= JACK)
