"""The game's words."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from matches.rules import Announcement, Card, Suit
from matches.rules.cards import ACE, JACK, KING, QUEEN


def suit_name(suit: Suit) -> str:
    """In lower case, for the middle of a sentence."""
    return announcement_name(Announcement(suit))


def announcement_name(announcement: Announcement) -> str:
    """In lower case, for the middle of a sentence."""
    match announcement:
        case Announcement.CLUBS:
            return _("clubs")
        case Announcement.DIAMONDS:
            return _("diamonds")
        case Announcement.HEARTS:
            return _("hearts")
        case Announcement.SPADES:
            return _("spades")
        case Announcement.NO_TRUMP:
            return _("no trump")
        case Announcement.PAS:
            return _("pas")


def card_name(card: Card) -> str:
    """As a player says it: "queen of hearts", "kupa kızı"."""
    if card.rank == ACE:
        pattern = _("ace of %(suit)s")
    elif card.rank == KING:
        pattern = _("king of %(suit)s")
    elif card.rank == QUEEN:
        pattern = _("queen of %(suit)s")
    elif card.rank == JACK:
        pattern = _("jack of %(suit)s")
    else:
        pattern = pgettext("number card", "%(rank)s of %(suit)s")
    return pattern % {"rank": card.rank, "suit": suit_name(card.suit)}


def signed(score: int) -> str:
    """With a true minus sign: +2, 0, −2."""
    return f"{score:+d}".replace("-", "−") if score else "0"
