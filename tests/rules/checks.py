"""Short ways to set a deal up, and to say that something is refused."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from matches.rules import Deal, RuleError
from matches.rules.cards import format_cards, parse_cards
from tests.games import after, dealt_with, standings_after


@contextmanager
def refused(fault, **details):
    with pytest.raises(RuleError) as caught:
        yield
    assert caught.value.fault == fault
    assert details.items() <= caught.value.details.items()


def deal_after(*lines, hands=(), kupon="", **rules):
    """A deal before its announcement. The hands hold the named cards, among others."""
    return Deal.begin(standings_after(*lines, **rules), dealt_with(*hands, kupon=kupon))


def holding(deal, *hands):
    """The same deal with exactly these cards in the hands."""
    return replace(deal, hands=tuple(tuple(sorted(parse_cards(hand))) for hand in hands))


def in_play(announcement, *hands, **rules):
    """Seat 0 is about to lead, and the hands hold just these cards."""
    return holding(after(deal_after(**rules), f"announce {announcement}", "start"), *hands)


def held(deal, seat):
    return format_cards(deal.hands[seat])


def legal(deal):
    return [str(move) for move in deal.legal_moves]
