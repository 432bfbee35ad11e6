"""Why the expert prefers a choice, for hints and reviews.

A review may be of anyone's move, so its sentences speak of "the hand" or give advice. No sentence
needs an ending on a name, a suit or a card.
"""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy

from matches.bots.reasons import Explanation, Reason

from .terms import announcement_name, card_name, suit_name

SENTENCES = {
    Reason.BEST_ON_AVERAGE: gettext_lazy(
        "There is no one reason: the expert’s choice does better on average."
    ),
    Reason.CLOSE_CHOICE: gettext_lazy("It is a close choice: the alternatives do about as well."),
    Reason.ONLY_MOVE: gettext_lazy("You have no other choice."),
    Reason.ALL_EQUAL: gettext_lazy("The cards that you may play are all worth the same."),
    Reason.KUPON_DONE: gettext_lazy("The expert would keep the hand that you hold now."),
    Reason.KEEPS_THE_REST: gettext_lazy(
        "Save %(contract)s for a later deal, where it is likely to be worth more."
    ),
    Reason.LONGEST_SUIT: gettext_lazy(
        # Translators: count is a number of cards. Card and suit names have only one form.
        "Length makes good trumps: %(count)s in %(suit)s against %(other_count)s in %(other_suit)s."
    ),
    Reason.HIGHER_TRUMPS: gettext_lazy(
        "The %(suit)s are stronger: %(count)s from jack to ace, against %(other_count)s in "
        "%(other_suit)s."
    ),
    Reason.LONG_TRUMPS: gettext_lazy(
        "A long suit should be trumps: then the small %(suit)s take tricks too (%(count)s in the "
        "hand)."
    ),
    Reason.LONGEST_SO_FAR: gettext_lazy(
        "The first cards promise a long suit for trumps: %(count)s in %(suit)s."
    ),
    Reason.FEW_TRUMPS: gettext_lazy("The hand has few %(suit)s for trumps (%(count)s)."),
    Reason.CANCELS_DRAWS: gettext_lazy("Without trumps, the draws owed (%(count)s) are cancelled."),
    Reason.KEEPS_DRAWS: gettext_lazy("Without trumps, the draws earned (%(count)s) are lost."),
    Reason.UNSTOPPED_SUIT: gettext_lazy(
        "The hand has neither the ace nor the king of %(suit)s to stop that suit."
    ),
    Reason.HIGH_CARDS: gettext_lazy("The hand has plenty of aces and kings (%(count)s)."),
    Reason.FEW_HIGH_CARDS: gettext_lazy("The hand is short of aces and kings (%(count)s)."),
    Reason.NO_LONG_SUIT: gettext_lazy(
        "No suit that can still be called is long: the best has %(count)s."
    ),
    Reason.LOW_CARDS: gettext_lazy("The hand has plenty of sixes and lower (%(count)s)."),
    Reason.FEW_LOW_CARDS: gettext_lazy(
        "Misère needs low cards, and the hand has too many above the six (%(count)s)."
    ),
    Reason.TAKES_TRUMP: gettext_lazy("Keep the trumps: %(count)s instead of %(other_count)s."),
    Reason.TAKES_HIGHER: gettext_lazy("Keep the %(card)s: it is likely to take a trick."),
    Reason.BURIES_LOW: gettext_lazy(
        "Discard from the bottom of a suit: the %(card)s can go, and the %(other)s can stay."
    ),
    Reason.MAKES_VOID: gettext_lazy(
        "Make a void: with no %(suit)s left, that suit can be trumped from the start."
    ),
    Reason.BURIES_SUIT: gettext_lazy(
        "Make a void: unless the kitty brings more %(suit)s, that suit can be trumped."
    ),
    Reason.SHORTENS_SUIT: gettext_lazy("Shorten the %(suit)s, so as to trump that suit sooner."),
    Reason.BURIES_HIGH: gettext_lazy(
        "Get rid of the %(card)s: kept, it may be forced to take a trick."
    ),
    Reason.TAKES_LOWER: gettext_lazy(
        "Keep the %(card)s to duck with, or the %(other)s may have to take a trick."
    ),
    Reason.DRAWS_FOR_HIGHER: gettext_lazy(
        "A draw never brings a lower card, and the %(card)s might bring the %(other)s."
    ),
    Reason.NOTHING_TO_DRAW: gettext_lazy(
        "Going by the cards seen, that opponent has nothing higher to give for the %(card)s."
    ),
    Reason.DRAWS_FROM_OTHER: gettext_lazy(
        "One opponent had nothing above the %(card)s, so the other should have the high %(suit)s."
    ),
    Reason.SAVES_DRAW: gettext_lazy(
        "One opponent had nothing above the %(card)s, so save the draw from the other for %(suit)s."
    ),
    Reason.HIGHER_PRIZE: gettext_lazy(
        "Draw where there is more to get: the %(card)s may come, against at best the %(other)s."
    ),
    Reason.DRAW_MAY_BE_RUFFED: gettext_lazy(
        "With so many %(suit)s in the hand (%(count)s), a high one is likely to be trumped."
    ),
    Reason.DRAWS_TO_HONOURS: gettext_lazy(
        "Draw where high cards help each other: the %(other)s would back up the %(card)s."
    ),
    Reason.DRAWS_TO_LENGTH: gettext_lazy(
        "A high card does more in a longer suit: %(count)s in %(suit)s against %(other_count)s in "
        "%(other_suit)s."
    ),
    Reason.DRAWS_TO_WEAKNESS: gettext_lazy(
        "Draw where help is needed: the %(other_suit)s can win as they are, and the %(suit)s are "
        "weaker."
    ),
    Reason.DRAW_BEFORE_MISERE: gettext_lazy(
        "Only misère is left to call, and a draw never brings a lower card."
    ),
    Reason.CASHES_SUIT: gettext_lazy(
        "Cash the winners before giving up the lead: the hand has %(count)s in %(suit)s."
    ),
    Reason.CASHES_WINNERS: gettext_lazy(
        "Cash the winners before giving up the lead: the hand has %(count)s."
    ),
    Reason.MASTER: gettext_lazy(
        "Cash the %(card)s now: it is the highest left, and may get no later chance."
    ),
    Reason.FROM_THE_TOP: gettext_lazy(
        "Lead from the top: the %(card)s is the highest left, and the %(other)s may fall under it."
    ),
    Reason.DRAWS_TRUMPS: gettext_lazy("Draw trumps first, so that the %(suit)s are not trumped."),
    Reason.HIGHER_TRUMP_OUT: gettext_lazy(
        "A higher trump, the %(other)s, is still out: leading the %(card)s is likely to waste it."
    ),
    Reason.KEEPS_TRUMP: gettext_lazy("Save the trumps for trumping %(suit)s."),
    Reason.FORCES_TRUMP: gettext_lazy("Lead %(suit)s to make an opponent spend a trump."),
    Reason.OPPONENT_VOID: gettext_lazy("%(name)s is void in %(suit)s, and may trump the %(card)s."),
    Reason.MAY_BE_RUFFED: gettext_lazy(
        "An opponent may have run out of %(suit)s (%(count)s unseen), and trump the %(card)s."
    ),
    Reason.EMPTIES_SUIT: gettext_lazy(
        "Make a void: once the %(card)s is gone, %(suit)s can be trumped."
    ),
    Reason.LONG_SUIT: gettext_lazy(
        "Set up the long suit: once the higher %(suit)s are driven out, the small ones can win."
    ),
    Reason.KEEPS_ENTRY: gettext_lazy(
        "Set up the %(suit)s first, and keep the %(card)s to win the lead back."
    ),
    Reason.FORCES_OUT: gettext_lazy(
        "Set up a trick in %(suit)s: the %(other)s has to be driven out first."
    ),
    Reason.FORCES_HIGH_CARD: gettext_lazy(
        "Make them pay: the %(card)s forces out a high card, while the %(other)s may lose to a "
        "cheap one."
    ),
    Reason.THROUGH_STRENGTH: gettext_lazy(
        "Lead through strength: the next player drew the %(other)s, and driving it out sets up the"
        " %(suit)s."
    ),
    Reason.LEADS_LOW: gettext_lazy(
        "Lead low: the %(other)s is still out, so the %(card)s has a better chance later."
    ),
    Reason.WAITS_FOR_LEAD: gettext_lazy(
        "The %(other)s is still out, so the %(card)s is safer if someone else leads %(suit)s."
    ),
    Reason.KEEPS_TENACE: gettext_lazy(
        "Led now, the %(card)s catches only small cards. Kept, it can capture a high one and set "
        "up the %(other)s."
    ),
    Reason.KEEPS_STOPPER: gettext_lazy(
        "Keep the %(card)s as a stopper: without it, the opponents can run their %(suit)s."
    ),
    Reason.OPPONENTS_SUIT: gettext_lazy(
        "Leading %(suit)s plays into the opponents’ long suit (%(count)s unseen)."
    ),
    Reason.FORCES_DISCARDS: gettext_lazy(
        "Play the %(card)s first: an opponent must discard, and may have to unguard the %(suit)s."
    ),
    Reason.GIVES_UP_LEAD: gettext_lazy(
        "Leave the lead to the others: the %(card)s has a better chance if they play %(suit)s."
    ),
    Reason.TAKES_TRICK: gettext_lazy(
        "The %(card)s takes this trick, and the %(other)s gives it up."
    ),
    Reason.PLAYS_HIGH: gettext_lazy(
        "Go for this trick: the %(card)s has a much better chance of it than the %(other)s."
    ),
    Reason.TAKES_THE_LEAD: gettext_lazy(
        "Win the lead with the %(card)s, so as to play the %(suit)s."
    ),
    Reason.RUFFS: gettext_lazy(
        "Trump with the %(card)s: it can take this trick, and the %(other)s need not be thrown "
        "away."
    ),
    Reason.MAY_BE_OVERRUFFED: gettext_lazy(
        "A higher trump, the %(other)s, is still out, and the %(card)s may be overtrumped."
    ),
    Reason.THROWS_LOSER: gettext_lazy(
        "Do not trump yet: throw the %(card)s, and the %(other)s can do more later."
    ),
    Reason.WINS_CHEAPLY: gettext_lazy("The %(card)s wins this trick too, and saves the %(other)s."),
    Reason.FINESSES: gettext_lazy(
        "Win cheaply: the %(card)s may be enough, and the %(other)s stays for another trick."
    ),
    Reason.SECOND_HAND_LOW: gettext_lazy(
        "Second hand low: the %(other)s is still out, and the last player may capture the %(card)s."
    ),
    Reason.HOLDS_UP: gettext_lazy(
        "Let this trick go, and keep the %(card)s for a later round of %(suit)s, where it does "
        "more."
    ),
    Reason.CANNOT_WIN: gettext_lazy(
        "Neither card wins this trick, so the %(card)s will do, and the %(other)s can stay."
    ),
    Reason.SURE_TRICK: gettext_lazy(
        "The %(card)s is a sure trick: no opponent has higher %(suit)s."
    ),
    Reason.KEEPS_GUARD: gettext_lazy(
        "Keep a guard: without the %(card)s, the %(other)s may fall under a higher card."
    ),
    Reason.KEEPS_LENGTH: gettext_lazy(
        "Keep the long suit (%(count)s in %(suit)s): its small cards can win once the others run "
        "out."
    ),
    Reason.KEEPS_HIGHER: gettext_lazy(
        "Throw the useless card: the %(other)s has a better chance of a trick than the %(card)s."
    ),
    Reason.DUCKS: gettext_lazy(
        "Duck: the %(card)s stays under the %(other)s, and someone else takes the trick."
    ),
    Reason.WINS_ANYWAY: gettext_lazy(
        "This trick is hard to avoid, so get rid of the %(card)s, and keep the %(other)s to duck "
        "with."
    ),
    Reason.SHEDS: gettext_lazy(
        "The %(card)s is more dangerous to keep than the %(other)s, and can go safely now."
    ),
    Reason.NONE_LOWER: gettext_lazy(
        "No opponent has lower %(suit)s, so whoever follows suit must beat the %(card)s."
    ),
    Reason.MAY_BE_BEATEN: gettext_lazy(
        "An opponent may well have to beat the %(card)s, while the %(other)s risks taking the "
        "trick."
    ),
    Reason.LAST_OF_SUIT: gettext_lazy(
        "Get rid of the %(suit)s: once they are gone, dangerous cards can be thrown on that suit."
    ),
    Reason.KEEPS_LOW: gettext_lazy(
        "Keep the %(card)s to duck with, or the higher %(suit)s may have to take tricks."
    ),
    Reason.WINS_THEN_EXITS: gettext_lazy(
        "The %(card)s will probably take a trick anyway. Play it now, and keep the %(other)s to "
        "get off lead."
    ),
}

_READER_IS_VOID = gettext_lazy("You are void in %(suit)s, and may trump the %(card)s.")


def describe_reason(found: Explanation, names: Sequence[str], you: int | None = None) -> str:
    """`names` is by seat, and `you` is the reader's seat."""
    names_reader = found.reason is Reason.OPPONENT_VOID and found.seat == you
    return (_READER_IS_VOID if names_reader else SENTENCES[found.reason]) % {
        "card": found.card and card_name(found.card),
        "other": found.other and card_name(found.other),
        "suit": found.suit and suit_name(found.suit),
        "other_suit": found.other_suit and suit_name(found.other_suit),
        "count": found.count,
        "other_count": found.other_count,
        "name": None if found.seat is None else names[found.seat],
        "contract": found.contract and announcement_name(found.contract),
    }
