"""An announcement's cost mentions later deals only where it can have an effect on them."""

from dataclasses import replace

import pytest

from matches.bots.expert.planning import continuation_value
from matches.bots.fast.weights import shipped
from matches.rules import Announcement, parse_move
from tests.games import standings_after
from tests.practice.helpers import CONTRACT, MOVES
from tests.table.party import MIXED, Party, rig

from .helpers import store_review, url, words

MISSED_PAS = replace(CONTRACT, preferred=parse_move("announce pas"))


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("rules", "mistake", "is_mentioned"),
    [
        ({}, CONTRACT, True),
        ({"deals": 3}, CONTRACT, False),  # everyone announces once
        ({"deals": 3}, MISSED_PAS, False),
        ({"deals": 6, "repeat": True}, CONTRACT, False),  # no contract is used up
        ({"deals": 6, "repeat": True}, MISSED_PAS, True),
    ],
)
def test_in_a_review(rules, mistake, is_mentioned):
    party = Party("club", "club", **rules)
    rig(party.match, MIXED, *map(str, MOVES))
    store_review(party.match.deals.first(), mistake, given_away={"announce": mistake.cost})
    text = words(party.clients[0].get(url("deal", party.match, 1)))
    assert "cost about 0.9" in text
    assert ("later deals" in text) is is_mentioned


@pytest.mark.parametrize(
    ("rules", "can_be_said"),
    [({}, True), ({"deals": 3}, False), ({"deals": 6, "repeat": True}, False)],
)
def test_in_a_hint(rules, can_be_said):
    """A hint says to save a contract only if that leaves more for later."""
    standings = standings_after(**rules)
    suit, no_trump = (
        continuation_value(shipped().continuation, standings, each)
        for each in (Announcement.SPADES, Announcement.NO_TRUMP)
    )
    assert (suit != no_trump) is can_be_said
