"""What holds in every state of a seeded random match, under each set of house rules."""

from dataclasses import fields, is_dataclass
from itertools import pairwise
from random import Random

import pytest

from matches.rules import (
    Announce,
    Announcement,
    Card,
    Draw,
    Phase,
    Play,
    RuleError,
    Start,
    Stop,
    Suit,
)
from matches.rules.announcements import CONTRACTS
from matches.rules.cards import DECK
from matches.rules.events import CardPlayed
from matches.rules.replay import Played, replay
from matches.rules.seats import SEATS
from tests.games import ALL_HOUSE_RULES, random_match
from tests.marks import slow

OTHER_MOVES = [
    *map(Announce, Announcement),
    *(Draw(seat, suit) for seat in SEATS for suit in Suit),
    Start(),
    Stop(),
]


@pytest.fixture(
    scope="module",
    params=[slow(rules) if index % 5 else rules for index, rules in enumerate(ALL_HOUSE_RULES)],
    ids=lambda rules: "-".join(map(str, rules.as_dict().values())),
)
def states(request):
    return list(random_match(Random(repr(request.param)), request.param))


def ended(states):
    return [deal for deal in states if deal.phase is Phase.OVER]


def test_all_52_cards_are_always_somewhere(states):
    for deal in states:
        places = (*deal.hands, deal.kupon, *(trick.cards for trick in (*deal.tricks, deal.trick)))
        assert sorted(sum(places, ())) == list(DECK)
        assert len(deal.kupon) == 4


def test_a_match_has_15_deals_of_16_tricks_whose_scores_add_up_to_0(states):
    played = [deal for deal in ended(states) if deal.tricks]
    assert [(len(deal.tricks), sum(deal.won)) for deal in played] == [(16, 16)] * 15
    rows = [row for row in states[-1].outcome.rows if row.tricks]
    assert [(sum(row.scores), sum(row.totals)) for row in rows] == [(0, 0)] * 15
    announced = {(row.announcer, row.announcement) for row in rows}
    assert announced == {(seat, contract) for seat in SEATS for contract in CONTRACTS}


def test_replaying_the_moves_gives_the_same_match(states):
    standings = states[-1].outcome
    entries = [Played(deal.dealt, deal.moves) for deal in ended(states)]
    assert replay(standings.rules, standings.first_announcer, entries) == (standings, None)


def accepts(deal, move):
    try:
        deal.apply(move)
    except RuleError:
        return False
    return True


def test_the_moves_on_offer_are_exactly_those_that_are_accepted(states):
    for deal in states[::13]:
        offered = set(deal.legal_moves)
        tried = {*offered, *OTHER_MOVES, *map(Play, sum(deal.hands, ()))}
        assert {move for move in tried if accepts(deal, move)} == offered


def cards_in(value):
    """Every card in a value, however deep, so that a new field cannot hide one."""
    if isinstance(value, Card):
        return {value}
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, tuple | list | set | frozenset):
        return set().union(*(cards_in(v) for v in value if not isinstance(v, int | str | None)))
    return set()


def test_no_view_holds_a_card_that_its_seat_may_not_know(states):
    """A seat knows what it has held, what has been played, and as announcer the opened kupon."""
    for index, (before, deal) in enumerate(pairwise([None, *states])):
        if not deal.moves:
            known = {seat: set() for seat in (*SEATS, None)}
        for seat in SEATS:
            known[seat].update(deal.hands[seat])
        if deal.phase is Phase.KUPON:
            known[deal.standings.announcer].update(deal.kupon)
        if deal.moves and isinstance(move := deal.moves[-1], Draw):
            # A card that came back has been shown without changing hands.
            known[move.source].add(min(c for c in before.hands[before.turn] if c.suit is move.suit))
        # What a view holds only grows during play, so a sample of those states is enough.
        if not deal.tricks or index % 24 == 0:
            played = {event.card for event in deal.events if isinstance(event, CardPlayed)}
            for seat, cards in known.items():
                assert cards_in(deal.view(seat)) <= cards | played
