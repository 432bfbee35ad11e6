"""Why to play one card to a trick and not another."""

from matches.bots.memory import winners
from matches.rules import Suit

from .holdings import guarded_by
from .kinds import CERTAIN, Explanation, Ideas, Reason
from .position import LIKELY, SURE, UNLIKELY, Position


def ideas(at: Position) -> Ideas:
    winning = winners(at.view)
    if at.better_wins - at.worse_wins >= UNLIKELY / 2:
        yield from _winning(at)
    if (
        at.worse not in winning
        and at.is_master(at.worse)
        and at.lines.better.wins[at.worse] >= SURE
    ):
        found = Explanation(Reason.SURE_TRICK, at.worse, suit=at.worse.suit)
        if at.worse.suit is not at.trump and at.trumps_are_out:  # It could yet be trumped.
            found = Explanation(Reason.TAKES_HIGHER, at.worse)
        yield at.lines.by_suit(at.worse.suit), found
    if at.worse.suit is at.better.suit:
        if at.better < at.worse:
            yield from _playing_low(at)
        return
    if at.worse in winning:
        yield from _not_trumping(at)
    else:
        yield from _keeping(at)
    yield from at.making_a_void()


def _winning(at: Position) -> Ideas:
    worse, better, lines = at.worse, at.better, at.lines
    tricks = lines.by_suit(better.suit)
    if worse.suit is not better.suit:
        saved = max(0, lines.by_suit(worse.suit))
        yield tricks + saved, Explanation(Reason.RUFFS, better, worse)
    elif at.cannot_be_beaten(better) and worse not in winners(at.view):
        yield tricks, Explanation(Reason.TAKES_TRICK, better, worse)
    elif better > worse:
        yield tricks, Explanation(Reason.PLAYS_HIGH, better, worse)
    suit = max(Suit, key=lines.by_suit)
    is_worth_leading = suit is not at.trump and (at.top_cards(suit) or at.is_long(suit))
    is_for_the_lead = at.better_wins >= LIKELY and tricks < lines.gain / 3
    if suit not in (better.suit, worse.suit) and is_worth_leading and is_for_the_lead:
        yield lines.by_suit(suit), Explanation(Reason.TAKES_THE_LEAD, better, suit=suit)


def _playing_low(at: Position) -> Ideas:
    worse, better, suit = at.worse, at.better, at.worse.suit
    winning, tricks = winners(at.view), at.lines.by_suit(suit)
    if worse not in winning:
        yield CERTAIN, Explanation(Reason.CANNOT_WIN, better, worse)
    elif better in winning and at.cannot_be_beaten(better):
        yield CERTAIN, Explanation(Reason.WINS_CHEAPLY, better, worse)
    elif better in winning and at.better_wins >= LIKELY:
        # The card that is saved may pay in another suit, as an entry.
        yield max(tricks, at.lines.gain / 2), Explanation(Reason.FINESSES, better, worse)
    elif better in winning and at.better_wins >= UNLIKELY / 2:
        yield tricks, Explanation(Reason.FINESSES, better, worse)
    if (beater := at.beater(worse)) and worse in winning and at.worse_wins < LIKELY:
        yield tricks, Explanation(Reason.SECOND_HAND_LOW, worse, beater)
    if worse in winning:
        yield from at.avoiding_a_ruff()
    if at.worse_wins >= LIKELY > at.better_wins:
        yield from at.keeping_a_stopper()
        yield tricks, Explanation(Reason.HOLDS_UP, worse, suit=suit)
        yield from at.giving_up_the_lead()
    elif worse in winning and at.better_wins < UNLIKELY / 2:
        yield tricks, Explanation(Reason.HOLDS_UP, worse, suit=suit)


def _not_trumping(at: Position) -> Ideas:
    lines = at.lines
    if (beater := at.beater(at.worse)) and at.worse_wins < LIKELY:
        yield lines.by_suit(at.trump), Explanation(Reason.MAY_BE_OVERRUFFED, at.worse, beater)
    if (suit := at.suit_to_ruff()) and suit is not at.view.trick.cards[0].suit:
        yield min(lines.ruffs(suit), lines.gain), Explanation(Reason.KEEPS_TRUMP, suit=suit)
    yield lines.by_suit(at.trump), Explanation(Reason.THROWS_LOSER, at.better, at.worse)


def _keeping(at: Position) -> Ideas:
    """The worse card is a discard that was worth keeping."""
    worse, better, suit, lines = at.worse, at.better, at.worse.suit, at.lines
    held, tricks = at.held(suit), lines.by_suit(suit)
    if honour := guarded_by(worse, held, at.out(suit)):
        guarded = lines.by_cards(card for card in held if card > worse)
        yield min(tricks, guarded), Explanation(Reason.KEEPS_GUARD, worse, honour)
    if at.is_long(suit) and worse != held[-1]:
        yield tricks, Explanation(Reason.KEEPS_LENGTH, suit=suit, count=len(held))
    if lines.better.wins[worse] - lines.worse.wins[better] >= lines.gain / 2:
        yield tricks, Explanation(Reason.KEEPS_HIGHER, better, worse)
