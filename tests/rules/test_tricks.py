import pytest

from tests.games import after
from tests.rules.checks import in_play, legal, refused

TRUMP = {"must_trump": True}
BEAT_TRUMPS = {"must_beat": "trumps"}
BEAT = {"must_beat": "always"}


def plays(cards):
    return [f"play {card}" for card in cards.split()]


def third_to_play(trick, hand, rules, announcement="spades"):
    return after(in_play(announcement, *trick.split(), hand, **rules), *plays(trick))


@pytest.mark.parametrize(
    ("announcement", "trick", "winner"),
    [
        pytest.param("spades", "H9 HA H10", 1, id="the highest of the suit led"),
        pytest.param("spades", "H2 DA CA", 0, id="a discard never wins"),
        pytest.param("spades", "HA HK S2", 2, id="any trump beats a plain suit"),
        pytest.param("spades", "HA S10 S9", 1, id="the highest trump"),
        pytest.param("no-trump", "H2 SA H3", 2, id="no suit is trump in no trump"),
    ],
)
def test_the_winner_of_a_trick_leads_the_next(announcement, trick, winner):
    deal = after(in_play(announcement, *trick.split()), *plays(trick))
    assert (deal.turn, deal.won[winner], sum(deal.won)) == (winner, 1, 1)


@pytest.mark.parametrize(
    ("rules", "trick", "hand", "allowed"),
    [
        pytest.param({}, "H9 H5", "H2 HK S3", "H2 HK", id="follow suit, but need not beat"),
        pytest.param({}, "H9 H5", "C2 S3", "C2 S3", id="need not trump"),
        pytest.param(TRUMP, "H9 H5", "C2 S3", "S3", id="must trump"),
        pytest.param(TRUMP, "H9 H5", "H2 S3", "H2", id="following comes before trumping"),
        pytest.param(TRUMP, "H9 H5", "C2 D3", "C2 D3", id="no trump to play"),
        pytest.param(TRUMP, "H9 S5", "C2 S3 S9", "S3 S9", id="need not over-trump"),
        pytest.param(TRUMP | BEAT, "H9 S5", "C2 S3 S9", "S9", id="must over-trump"),
        pytest.param(TRUMP | BEAT_TRUMPS, "H9 S5", "S3 S9", "S9", id="over-trump, trumps only"),
        pytest.param(TRUMP | BEAT, "H9 SK", "C2 S3", "S3", id="must under-trump"),
        pytest.param(BEAT, "H5 H9", "H2 H7 HK HA", "HK HA", id="beat the trick so far"),
        pytest.param(BEAT, "H9 HA", "H2 HK", "H2 HK", id="nothing beats it"),
        pytest.param(BEAT, "H9 S5", "H2 HK", "H2 HK", id="any card once it is trumped"),
        pytest.param(BEAT, "H9 S5", "C2 S3 S9", "C2 S3 S9", id="a voluntary trump need not beat"),
        pytest.param(BEAT_TRUMPS, "S9 S5", "S2 SK", "SK", id="beat in trumps"),
        pytest.param(BEAT_TRUMPS, "H9 H5", "H2 HK", "H2 HK", id="but not in a plain suit"),
    ],
)
def test_which_cards_may_be_played_when_spades_are_trumps(rules, trick, hand, allowed):
    assert legal(third_to_play(trick, hand, rules)) == plays(allowed)


def test_must_trump_binds_nobody_in_no_trump():
    assert legal(third_to_play("H9 H5", "C2 S3", TRUMP, "no-trump")) == plays("C2 S3")


@pytest.mark.parametrize(
    ("hand", "card", "fault"),
    [
        ("C2 H2 HK", "C2", "must-follow-suit"),
        ("C2 H2 HK", "H2", "must-beat"),
        ("C2 S3", "C2", "must-trump"),
        ("C2 S3", "SA", "not-in-hand"),
    ],
)
def test_a_refused_card_names_the_rule_that_it_breaks(hand, card, fault):
    deal = third_to_play("H9 H5", hand, TRUMP | BEAT)
    with refused(fault, seat=2):
        after(deal, f"play {card}")
