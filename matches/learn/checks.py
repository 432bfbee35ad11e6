"""Why a legal move is not the one that a step teaches. Each check returns "" for a right move."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from matches.learn.positions import NAMES
from matches.rules import Announce, Announcement, Card, Deal, Draw, Move, Play, Suit, Swap
from matches.rules.cards import ACE, JACK, of_suit
from matches.rules.tricks import beats
from matches.wording.terms import card_name


def any_move(deal: Deal, move: Move) -> str:
    return ""


def takes_the_trick(deal: Deal, move: Move) -> str:
    """Whatever those who play after the learner do."""
    assert isinstance(move, Play)
    trump, lying = deal.standings.trump, deal.trick
    if lying.cards and not beats(move.card, best := lying.best(trump), trump):
        if move.card.suit is best.suit:
            text = _("The %(card)s is lower than the %(best)s, so it loses the trick.")
        else:
            text = _("The %(card)s is neither of the suit led nor a trump, so it cannot win.")
        return text % {"card": card_name(move.card), "best": card_name(best)}
    for end in _ends_of_trick(deal.apply(move)):
        if (winner := end.tricks[-1].winner(trump)) != deal.turn:
            return _("%(name)s could beat the %(card)s with the %(best)s.") % {
                "name": NAMES[winner],
                "card": card_name(move.card),
                "best": card_name(end.tricks[-1].best(trump)),
            }
    return ""


def _ends_of_trick(deal: Deal) -> Iterator[Deal]:
    if not deal.trick.cards:
        yield deal
        return
    for move in deal.legal_moves:
        yield from _ends_of_trick(deal.apply(move))


def calls_longest_suit(deal: Deal, move: Move) -> str:
    """Of those that are not spent."""
    assert isinstance(move, Announce)
    if move.announcement is Announcement.PAS:
        return _("A pass brings new cards, but only once in a match. Keep it for a poor hand.")
    if (suit := move.announcement.trump) is None:
        return _("No trump needs high cards in every suit. This hand is better with trumps.")
    caller = deal.standings.announcer
    open_suits = [each.trump for each in deal.standings.remaining(caller) if each.trump]
    count = len(of_suit(deal.hands[caller], suit))
    if count == max(len(of_suit(deal.hands[caller], each)) for each in open_suits):
        return ""
    text = ngettext(
        "That would give you only %(count)s trump. Another suit gives you more.",
        "That would give you only %(count)s trumps. Another suit gives you more.",
        count,
    )
    return text % {"count": count}


def improves_the_hand(deal: Deal, move: Move) -> str:
    """A swap of a low card for a trump or an ace, or START once the kupon has neither."""
    trump = deal.standings.trump
    if not isinstance(move, Swap):
        left = next((card for card in deal.kupon if _is_worth_taking(card, trump)), None)
        text = _("The %(card)s is still in the kitty. Take it before you start.")
        return text % {"card": card_name(left)} if left else ""
    if not _is_worth_taking(move.take, trump):
        text = _("The %(card)s is neither a trump nor an ace. Leave it in the kitty.")
        return text % {"card": card_name(move.take)}
    if move.give.suit is trump:
        text = _("The %(card)s is a trump. Keep it, and give a low card of another suit.")
    elif move.give.rank >= JACK:
        text = _("The %(card)s is high enough to take a trick. Give a lower card.")
    else:
        return ""
    return text % {"card": card_name(move.give)}


def _is_worth_taking(card: Card, trump: Suit | None) -> bool:
    return card.suit is trump or card.rank == ACE


def gains_a_card(deal: Deal, move: Move) -> str:
    if not isinstance(move, Draw):
        return _("You may do without, but a draw never brings you a lower card.")
    exchange = deal.apply(move).view(deal.turn).draws[-1].exchange
    assert exchange is not None
    if not exchange.came_back:
        return ""
    text = _(
        "Your lowest card there is the %(card)s. %(name)s has none higher, so you gain nothing."
    )
    return text % {"card": card_name(exchange.given), "name": NAMES[move.source]}
