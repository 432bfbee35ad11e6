"""Cards, moves and house rules as text, and refusals as words."""

import pytest
from django.utils import translation

from matches.rules import Card, Dealt, Fault, HouseRules, RuleError, parse_move
from matches.rules.cards import DECK
from matches.wording.faults import FAULTS, explain
from tests.games import ALL_HOUSE_RULES, NAMES, dealt_with, standings_after
from tests.rules.checks import refused


def test_every_card_reads_back_from_its_text():
    assert [Card.parse(str(card)) for card in DECK] == list(DECK)
    assert len(set(DECK)) == 52


@pytest.mark.parametrize(
    "text", ["announce no-trump", "swap HQ C10", "start", "draw 1 clubs", "stop", "play HA"]
)
def test_a_move_reads_back_from_its_text(text):
    assert str(parse_move(text)) == text


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "unknown-move"),
        ("Play HA", "unknown-move"),
        ("start now", "unknown-move"),
        ("draw 3 clubs", "unknown-move"),
        ("draw 1 no-trump", "unknown-move"),
        ("play ha", "unknown-card"),
        ("swap HQ C1", "unknown-card"),
        ("announce kupa", "unknown-announcement"),
    ],
)
def test_other_text_is_no_move(text, fault):
    with refused(fault):
        parse_move(text)


def test_the_deck_is_dealt_whole_and_once():
    dealt = dealt_with()
    with refused("hand-size"):
        Dealt(dealt.hands, dealt.kupon[1:])
    with refused("card-dealt-twice", card=DECK[0]):
        Dealt(dealt.hands, (DECK[0], *dealt.kupon[1:]))


def test_house_rules_read_back_and_default_to_the_plain_game():
    assert [HouseRules.parse(rules.as_dict()) for rules in ALL_HOUSE_RULES] == ALL_HOUSE_RULES
    assert list(HouseRules.parse({}).as_dict().values()) == ["once", False, False, "never"]


@pytest.mark.parametrize("values", [{"passes": False}, {"must_trump": 1}, {"must_beat": []}])
def test_a_house_rule_takes_only_its_own_values(values):
    with refused("unknown-rule-value"):
        HouseRules.parse(values)


@pytest.mark.parametrize("fault", Fault)
def test_every_fault_is_worded_in_both_languages(fault):
    with translation.override("en"):
        english = str(FAULTS[fault])
    with translation.override("tr"):
        assert str(FAULTS[fault]) != english


@pytest.mark.parametrize(("language", "suit"), [("en", "spades"), ("tr", "maça")])
def test_a_refusal_names_the_player_and_the_suit_in_the_readers_language(language, suit):
    with pytest.raises(RuleError) as caught:
        standings_after(*["spades 8 5 3"] * 4)
    with translation.override(language):
        message = explain(caught.value, NAMES)
    assert "Ayşe" in message
    assert suit in message
