"""Why to play one card and not another in misère, where each trick costs a point."""

from matches.bots.memory import winners

from .kinds import CERTAIN, Explanation, Ideas, Reason
from .position import LIKELY, SURE, UNLIKELY, Position

_SHORT_SUIT = 2


def ideas(at: Position) -> Ideas:
    yield from _following(at) if at.view.trick.cards else _leading(at)
    worse, better, suit = at.worse, at.better, at.worse.suit
    if at.better_wins >= LIKELY and at.worse_wins <= UNLIKELY:
        # What the card costs now, it would have cost later too.
        is_forced = at.lines.worse.wins[better] >= 1 / 2
        yield at.lines.gain * is_forced, Explanation(Reason.WINS_THEN_EXITS, better, worse)
    can_duck = at.above(worse) and at.worse_wins < SURE and worse < at.held(suit)[-1]
    if can_duck and (better.suit is not suit or better > worse):
        yield -at.lines.by_suit(suit), Explanation(Reason.KEEPS_LOW, worse, suit=suit)


def _following(at: Position) -> Ideas:
    worse, better, lines, winning = at.worse, at.better, at.lines, winners(at.view)
    if worse in winning and better not in winning:
        found = Explanation(Reason.DUCKS, better, at.view.trick.best(None))
        yield at.worse_wins, found
    elif worse in winning and better < worse and at.beater(better):
        yield at.worse_wins - at.better_wins, Explanation(Reason.MAY_BE_BEATEN, better, worse)
    elif better > worse and better in winning and at.worse_wins >= LIKELY:
        yield lines.gain, Explanation(Reason.WINS_ANYWAY, better, worse)
    elif better not in winning:
        is_the_only_change = better.suit is worse.suit and better > worse
        tricks = CERTAIN if is_the_only_change else -lines.by_suit(better.suit)
        yield from _making_a_void(at)
        if is_the_only_change or better.suit is not worse.suit:
            yield tricks, Explanation(Reason.SHEDS, better, worse)


def _leading(at: Position) -> Ideas:
    worse, better = at.worse, at.better
    if at.worse_wins >= UNLIKELY >= at.better_wins and at.beater(better):
        # Whoever takes this trick must lead again, and may be stuck with more.
        tricks = (at.worse_wins - at.better_wins) * max(1, at.lines.gain)
        if at.above(better) == at.out(better.suit):
            yield tricks, Explanation(Reason.NONE_LOWER, better, suit=better.suit)
        yield tricks, Explanation(Reason.MAY_BE_BEATEN, better, worse)
    yield from _making_a_void(at)


def _making_a_void(at: Position) -> Ideas:
    suit = at.better.suit
    if suit is not at.worse.suit and len(at.held(suit)) <= _SHORT_SUIT and at.out(suit):
        yield at.lines.discards(suit), Explanation(Reason.LAST_OF_SUIT, suit=suit)
