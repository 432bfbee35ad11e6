"""A hint in one line. The sentences need no Turkish suffix on a name, a suit or a card."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from matches.bots.hints import Hint
from matches.rules import Announce, Announcement, Bury, Card, Draw, Play, Start, Swap

from .reasons import describe_reason
from .terms import announcement_name, card_name, suit_name


def explain_hint(hint: Hint, names: Sequence[str]) -> str:
    """What to do, then why. `names` is by seat."""
    return f"{_advice(hint, names)} {describe_reason(hint, names)}"


def _advice(hint: Hint, names: Sequence[str]) -> str:
    match hint.move:
        case Announce(Announcement.PAS):
            return _("Pass.")
        case Announce(announcement) if isinstance(hint.rival, Announce):
            said, rival = map(announcement_name, (announcement, hint.rival.announcement))
            return _("Call %(contract)s rather than %(rival)s.") % {
                "contract": said,
                "rival": rival,
            }
        case Announce(announcement):
            return _("Call %(contract)s.") % {"contract": announcement_name(announcement)}
        case Swap(take, give):
            cards = {"take": card_name(take), "give": card_name(give)}
            return _("Take the %(take)s and discard the %(give)s.") % cards
        case Bury(card) if not hint.further_moves:
            return _("Bury the %(card)s.") % {"card": card_name(card)}
        case Bury():
            buried = sorted(move.card for move in hint.moves if isinstance(move, Bury))
            return _("Bury: %(cards)s.") % {"cards": ", ".join(map(card_name, buried))}
        case Start():
            return _("Press START.")
        case Draw(source, suit):
            details = {"suit": suit_name(suit), "name": names[source]}
            return _("Draw %(suit)s from %(name)s.") % details
        case Play(card) if isinstance(hint.rival, Play) and not _names(hint, card, hint.rival.card):
            cards = {"card": card_name(card), "rival": card_name(hint.rival.card)}
            return _("Play the %(card)s rather than the %(rival)s.") % cards
        case Play(card):
            return _("Play the %(card)s.") % {"card": card_name(card)}
    return _("Stop drawing.")


def _names(hint: Hint, *cards: Card) -> bool:
    return {hint.card, hint.other} == {*cards}
