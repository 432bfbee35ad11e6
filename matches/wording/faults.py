"""Why the rules refused something. The sentences need no Turkish suffix on a name."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from matches.rules import Fault, Phase, RuleError

from .terms import announcement_name, card_name, suit_name

_QUOTE_LENGTH = 40

FAULTS = {
    Fault.UNKNOWN_CARD: _("“%(text)s” is not a card."),
    Fault.UNKNOWN_MOVE: _("“%(text)s” is not a move."),
    Fault.UNKNOWN_ANNOUNCEMENT: _("“%(text)s” is not something that you can call."),
    Fault.UNKNOWN_RULE: _("There is no house rule called “%(text)s”."),
    Fault.UNKNOWN_RULE_VALUE: _("The house rule “%(text)s” cannot have that value."),
    Fault.UNKNOWN_SEAT: _("There is no seat %(text)s: the seats are 0, 1 and 2."),
    Fault.TOO_MANY_DEALS: _(
        "These contracts last for %(limit)s deals. For %(deals)s, allow a contract to be repeated."
    ),
    Fault.EARLY_DRAWS_CLASH: _(
        "To draw before the call, turn passing off and call on all 16 cards."
    ),
    Fault.NAME_BLANK: _("Every player needs a name."),
    Fault.NAME_TOO_LONG: _("A name can have at most %(limit)s characters."),
    Fault.NAME_UNPRINTABLE: _("This name has a character that cannot be shown."),
    Fault.NAME_REPEATED: _("Two players are called %(text)s. Add an initial or a nickname."),
    Fault.MATCH_OVER: _("The match is over: it ended with deal %(number)s."),
    Fault.DEAL_UNFINISHED: _("The deal before this one is not finished."),
    Fault.NOT_ANNOUNCED: _("First the call, then the tricks."),
    Fault.ANNOUNCEMENT_REPEATED: _("%(seat)s already called %(announcement)s in deal %(number)s."),
    Fault.PAS_USED: _("%(seat)s already passed in deal %(number)s. Each player may pass once."),
    Fault.PAS_NOT_ALLOWED: _("Nobody may pass in this match."),
    Fault.PAS_WITH_TRICKS: _("A pass has no tricks: the cards are dealt again."),
    Fault.TRICKS_RANGE: _("Give the tricks of at least two players, each from 0 to 16."),
    Fault.TRICKS_SUM: _("A deal has 16 tricks, and these add up to %(total)s."),
    Fault.RULING_SUM: _("The tricks that a ruling moves must add up to 0, not to %(total)s."),
    Fault.RULING_RANGE: _("Before the rulings, %(seat)s would have had fewer than 0 tricks."),
    Fault.RULING_TAKES_TOO_MANY: _(
        "%(seat)s has too few tricks for what was agreed. Change the tricks or the agreement."
    ),
    Fault.TOO_MANY_RULINGS: _("A deal can have at most %(limit)s rulings."),
    Fault.HAND_SIZE: _("Each hand needs 16 cards, and the kitty 4."),
    Fault.CARD_DEALT_TWICE: _("The %(card)s was dealt twice."),
    Fault.DEAL_OVER: _("This deal is over."),
    Fault.OUT_OF_TURN: _("It is not your turn: %(seat)s is next."),
    # Translators: phase is a whole sentence, such as “Cards are being drawn.”
    Fault.WRONG_PHASE: _("You cannot do that now. %(phase)s"),
    # Translators: here and in the other refusals, seat and other are players’ names.
    Fault.NOT_IN_HAND: _("%(seat)s does not hold the %(card)s."),
    Fault.NOT_IN_KUPON: _("The %(card)s is not in the kitty."),
    Fault.KUPON_IS_BLIND: _("In this game four cards are buried before the kitty is seen."),
    Fault.KUPON_IS_OPEN: _("In this game cards are swapped with the kitty, not buried blind."),
    Fault.DRAW_NOT_OWED: _("%(seat)s has no draws left from %(other)s."),
    Fault.DRAW_IN_TRUMPS: _("Trumps cannot be drawn."),
    Fault.DRAW_SUIT_NOT_HELD: _("%(seat)s holds no %(suit)s, and so cannot draw that suit."),
    Fault.MUST_FOLLOW_SUIT: _("%(seat)s holds %(suit)s and must follow suit."),
    Fault.MUST_TRUMP: _("%(seat)s cannot follow suit and must play a trump."),
    Fault.MUST_BEAT: _("%(seat)s holds higher %(suit)s and must beat the trick."),
    Fault.CANNOT_CLAIM: _("The remaining tricks are not certain yet."),
}

_NOT_IN_THIS_GAME = _("This match is played without %(announcement)s.")

_PHASES = {
    Phase.ANNOUNCE: _("Trumps have not been called yet."),
    Phase.KUPON: _("The caller is still looking at the kitty."),
    Phase.DRAW: _("Cards are being drawn."),
    Phase.PLAY: _("The tricks are being played."),
}


def explain(error: RuleError, names: Sequence[str] = ()) -> str:
    """`names` is by seat; a fault that names no seat can do without."""
    wording: dict[str, Callable[[Any], object]] = {
        "seat": names.__getitem__,
        "other": names.__getitem__,
        "card": card_name,
        "suit": suit_name,
        "announcement": announcement_name,
        "phase": _PHASES.__getitem__,
        "text": quoted,
    }
    details = {key: wording.get(key, str)(value) for key, value in error.details.items()}
    if error.fault is Fault.UNKNOWN_ANNOUNCEMENT and "announcement" in details:
        return str(_NOT_IN_THIS_GAME) % details
    return str(FAULTS[error.fault]) % details


def quoted(text: str) -> str:
    """A user's text, made short and safe to print."""
    printable = "".join(c if c.isprintable() else "?" for c in text[: _QUOTE_LENGTH + 1])
    return Truncator(printable).chars(_QUOTE_LENGTH)
