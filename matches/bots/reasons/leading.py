"""Why to lead one card and not another."""

from matches.rules import Card, Suit

from .kinds import Explanation, Ideas, Reason
from .position import LIKELY, SURE, UNLIKELY, Position

_FEW = 2  # higher cards, which a player would count one by one


def ideas(at: Position) -> Ideas:
    if at.worse.suit is at.better.suit:
        yield from _within_a_suit(at)
        return
    yield from _cashing(at)
    yield from _drawing_trumps(at)
    yield from _keeping_trumps(at)
    yield from at.avoiding_a_ruff()
    yield from at.making_a_void()
    yield from _setting_up(at)
    yield from _forcing_discards(at)
    yield from _waiting(at)
    yield from _forcing_a_trump(at)
    yield from at.keeping_a_stopper()
    yield from at.giving_up_the_lead()
    yield from _avoiding_their_suit(at)


def _within_a_suit(at: Position) -> Ideas:
    worse, better, suit = at.worse, at.better, at.better.suit
    tricks = at.lines.by_suit(suit)
    if better > worse:
        if at.is_master(better) and (beater := at.beater(worse)):
            yield tricks, Explanation(Reason.FROM_THE_TOP, better, beater)
        yield from _setting_up(at)
        yield from _forcing_a_trump(at)
        if at.beater(better) and any(worse < card < better for card in at.still_to_come(suit)):
            yield tricks, Explanation(Reason.FORCES_HIGH_CARD, better, worse)
        return
    if (beater := at.beater(worse)) and at.worse_wins < LIKELY:
        yield tricks, Explanation(Reason.LEADS_LOW, worse, beater)
    yield from at.avoiding_a_ruff()
    if at.better_wins >= LIKELY:
        yield tricks, Explanation(Reason.FINESSES, better, worse)
    elif at.is_master(worse) and at.is_long(suit) and suit is not at.trump:
        yield tricks, Explanation(Reason.KEEPS_ENTRY, worse, suit=suit)
    yield from _keeping_a_tenace(at)
    yield from at.keeping_a_stopper()
    yield from at.giving_up_the_lead()


def _cashing(at: Position) -> Ideas:
    better, suit, lines = at.better, at.better.suit, at.lines
    winners = at.top_cards(suit)
    if not at.is_master(better) or at.better_wins < LIKELY or suit is at.trump:
        return
    if not at.trumps_are_out and len(winners) > 1:
        found = Explanation(Reason.CASHES_SUIT, suit=suit, count=len(winners))
        yield lines.by_cards(winners), found
    # A long suit's small cards are a matter of setting it up.
    tricks = lines.by_cards(winners) if len(at.out(suit)) > _FEW else lines.by_suit(suit)
    yield tricks, Explanation(Reason.MASTER, better, suit=suit)
    every = [card for each in Suit if each is not at.trump for card in at.top_cards(each)]
    if not at.trumps_are_out and at.worse_wins < UNLIKELY and len(every) > len(winners):
        yield lines.by_cards(every), Explanation(Reason.CASHES_WINNERS, count=len(every))


def _drawing_trumps(at: Position) -> Ideas:
    own = len(at.held(at.trump))
    can_draw = at.is_master(at.better) or own > _FEW or own >= len(at.out(at.trump)) - 1
    if at.better.suit is not at.trump or not at.trumps_are_out or not can_draw:
        return
    lines = at.lines
    for suit in sorted(Suit, key=lines.by_suit, reverse=True):
        if suit is not at.trump and at.held(suit):
            # A long suit's winners are lost to trumps even if the worse line never leads them.
            is_strong = at.top_cards(suit) or (at.honour(suit) and at.is_master(at.better))
            would_run = at.is_long(suit) and is_strong and own > _FEW
            saved = lines.by_suit(suit) if would_run else -1.5 * lines.ruffed(suit)
            yield min(lines.by_suit(suit), saved), Explanation(Reason.DRAWS_TRUMPS, suit=suit)


def _keeping_trumps(at: Position) -> Ideas:
    worse, lines = at.worse, at.lines
    if worse.suit is not at.trump:
        return
    yield from _keeping_a_tenace(at)
    found, tricks = [], lines.by_suit(at.trump)
    can_spare_one = len(at.held(at.trump)) > len(at.out(at.trump)) + _FEW
    if (beater := at.beater(worse)) and at.worse_wins < LIKELY and not can_spare_one:
        # Losing the lead to that trump may also strand the winner that could have been led.
        stranded = max(0, lines.by_suit(at.better.suit)) * at.is_master(at.better)
        found.append((tricks + stranded, Explanation(Reason.HIGHER_TRUMP_OUT, worse, beater)))
    if suit := at.suit_to_ruff():
        # The last trump also keeps the lead from the opponents, which pays in other suits.
        saved = lines.gain if at.held(at.trump) == (worse,) else tricks
        found.append((min(lines.ruffs(suit), saved), Explanation(Reason.KEEPS_TRUMP, suit=suit)))
    yield from found if len(at.above(worse)) <= _FEW else reversed(found)


def _setting_up(at: Position) -> Ideas:
    worse, suit = at.worse, at.better.suit
    if suit is at.trump:
        return
    tricks, honour = at.promoted(suit), at.honour(suit)
    higher = at.above(honour) if honour else ()
    drives_out = 0 < len(higher) < min(len(at.held(suit)), _FEW + 1) and at.better_wins < LIKELY
    if drives_out and _was_drawn_by_next_player(at, higher[-1]):
        yield tricks, Explanation(Reason.THROUGH_STRENGTH, other=higher[-1], suit=suit)
    is_entry = at.worse_wins >= LIKELY and at.top_cards(worse.suit) == (worse,)
    if (drives_out or at.is_long(suit)) and is_entry and worse.suit is not at.trump:
        yield tricks, Explanation(Reason.KEEPS_ENTRY, worse, suit=suit)
    if at.is_long(suit) and len(at.held(suit)) > _FEW + 1 and at.top_cards(suit) != at.held(suit):
        yield tricks, Explanation(Reason.LONG_SUIT, suit=suit, count=len(at.held(suit)))
    if drives_out:
        yield tricks, Explanation(Reason.FORCES_OUT, other=higher[-1], suit=suit)


def _was_drawn_by_next_player(at: Position, card: Card) -> bool:
    seat, following = at.view.seat, at.still_to_play[0]
    return at.could_hold(following, card) and any(
        draw.seat == following and (trade := draw.trade_for(seat)) and trade.lost == card
        for draw in at.view.draws
    )


def _waiting(at: Position) -> Ideas:
    """The suit of the worse card does better when an opponent leads it."""
    suit = at.worse.suit
    if at.is_master(at.worse):
        yield from _keeping_a_tenace(at)
    elif honour := at.honour(suit):
        found = Explanation(Reason.WAITS_FOR_LEAD, honour, at.above(honour)[-1], suit)
        yield at.promoted(suit), found


def _keeping_a_tenace(at: Position) -> Ideas:
    worse, suit = at.worse, at.worse.suit
    if at.is_master(worse) and at.better_wins < LIKELY and (honour := at.honour(suit)):
        yield at.promoted(suit), Explanation(Reason.KEEPS_TENACE, worse, honour)


def _forcing_a_trump(at: Position) -> Ideas:
    suit, lines = at.better.suit, at.lines
    if suit is not at.trump and lines.better.trumped_now >= UNLIKELY:
        extra = lines.better.trumped_now - lines.worse.trumped_now
        yield min(extra, lines.gain), Explanation(Reason.FORCES_TRUMP, suit=suit)


def _forcing_discards(at: Position) -> Ideas:
    better = at.better
    if at.better_wins >= SURE and any(at.lacks(seat, better.suit) for seat in at.still_to_play):
        for suit in sorted(Suit, key=at.promoted, reverse=True):
            is_led_too_early = (
                suit is at.worse.suit and at.worse_wins < UNLIKELY and better.suit is not at.trump
            )
            if suit not in (better.suit, at.trump) and not is_led_too_early:
                yield at.promoted(suit), Explanation(Reason.FORCES_DISCARDS, better, suit=suit)


def _avoiding_their_suit(at: Position) -> Ideas:
    suit = at.worse.suit
    out = len(at.out(suit))
    if not at.trumps_are_out and at.worse_wins < UNLIKELY and out > len(at.held(suit)) + 1:
        # One of those tricks is only the present one, which the better lead may lose as well.
        tricks = -at.lines.conceded(suit) - (1 - at.better_wins) / 2
        yield tricks, Explanation(Reason.OPPONENTS_SUIT, suit=suit, count=out)
