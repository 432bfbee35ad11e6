"""What holds in every state of a seeded random match, under the named games and any mixture."""

from dataclasses import fields, is_dataclass, replace
from itertools import pairwise
from random import Random

import pytest

from matches.rules import (
    Announce,
    Announcement,
    Bury,
    Card,
    Draw,
    Game,
    Phase,
    Play,
    RuleError,
    Start,
    Stop,
    Suit,
)
from matches.rules.cards import DECK
from matches.rules.events import CardPlayed
from matches.rules.replay import Played, replay
from matches.rules.seats import SEATS
from tests.games import ALL_HOUSE_RULES, random_match, random_rules
from tests.marks import slow

OTHER_MOVES = [
    *map(Announce, Announcement),
    *(Draw(seat, suit) for seat in SEATS for suit in Suit),
    Start(),
    Stop(),
]


@pytest.fixture(
    scope="module",
    params=[
        *(slow(rules) if index % 12 else rules for index, rules in enumerate(ALL_HOUSE_RULES)),
        *(replace(game.rules, deals=6) for game in Game),
        *(random_rules(Random(seed)) for seed in range(10)),
        *(slow(random_rules(Random(seed))) for seed in range(10, 60)),
    ],
    ids=lambda rules: "-".join(map(str, rules.as_dict().values())),
)
def states(request):
    return list(random_match(Random(repr(request.param)), request.param))


def ended(states):
    return [deal for deal in states if deal.phase is Phase.OVER]


def test_all_52_cards_are_always_somewhere(states):
    for deal in states:
        aside = deal.view(deal.turn).buried if deal.phase is Phase.KUPON else ()
        places = (
            *deal.hands,
            deal.kupon,
            aside,
            *(trick.cards for trick in (*deal.tricks, deal.trick)),
        )
        assert sorted(sum(places, ())) == list(DECK)
        assert len(deal.kupon) == 4


def test_scores_add_up_to_0_and_the_match_ends_with_the_first_deal_that_may_end_it(states):
    standings = states[-1].outcome
    rules, rows = standings.rules, [row for row in standings.rows if row.tricks]
    assert {(sum(row.tricks), sum(row.scores), sum(row.totals)) for row in rows} == {(16, 0, 0)}
    contracts = {"suits": 4, "five": 5, "six": 6}[rules.contracts]
    last = 3 * contracts if rules.deals == "all" else rules.deals
    ends = [
        row.number == last
        or (row.announcement != "misere" and 0 < rules.knockout <= max(row.tricks))
        or 0 < rules.race_to <= max(row.totals)
        for row in rows
    ]
    assert ends == [False] * (len(rows) - 1) + [True]
    assert 1 in standings.places
    assert [standings.remaining(seat) for seat in SEATS] == [(), (), ()]
    if not rules.repeat:
        assert len({(row.announcer, row.announcement) for row in rows}) == len(rows)


def test_the_hand_as_dealt_can_be_worked_out_from_any_view(states):
    for deal in states[::7]:
        for seat in SEATS:
            if deal.standings.contract or seat != deal.standings.announcer:
                assert deal.view(seat).hand_as_dealt == tuple(sorted(deal.dealt.hands[seat]))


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
        tried = {*offered, *OTHER_MOVES, *(act(card) for card in DECK for act in (Play, Bury))}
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
            standings = deal.standings
            is_early = seat == standings.announcer and not standings.contract
            unseen = deal.dealt.hands[seat][standings.rules.announce_on :] if is_early else ()
            known[seat].update(set(deal.hands[seat]) - set(unseen))
        if deal.phase is Phase.KUPON and not deal.standings.rules.is_blind:
            known[deal.standings.announcer].update(deal.kupon)
        if deal.moves and isinstance(move := deal.moves[-1], Draw):
            # A card that came back has been shown without changing hands.
            known[move.source].add(min(c for c in before.hands[before.turn] if c.suit is move.suit))
        # What a view holds only grows during play, so a sample of those states is enough.
        if not deal.tricks or index % 24 == 0:
            played = {event.card for event in deal.events if isinstance(event, CardPlayed)}
            for seat, cards in known.items():
                assert cards_in(deal.view(seat)) <= cards | played
