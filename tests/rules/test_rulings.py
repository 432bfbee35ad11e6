from itertools import permutations
from random import Random

import pytest

from matches.rules import Announcement, Fault, HouseRules, Line, RuleError, Suit, Targets
from matches.rules.cards import DECK
from matches.rules.fouls import REMEDIES
from matches.rules.rulings import PENALTIES, Foul, Ruling, apply_rulings, before_rulings
from matches.rules.tricks import Trick, winning_order
from tests.marks import exhaustive

HEARTS, MISERE = Announcement.HEARTS, Announcement.MISERE


def revoke(by):
    return Ruling(Foul.REVOKE, by)


def kept_back(by, drawer):
    return Ruling(Foul.KEPT_BACK, by, drawer=drawer)


def agreed(*moved):
    return Ruling(Foul.AGREED, moved=moved)


def test_only_three_rulings_cost_tricks_and_only_a_bad_deal_is_dealt_again():
    rows = [(f"{i} {c}", remedy) for i, cases in REMEDIES.items() for c, remedy in cases.items()]
    assert {row: remedy.foul for row, remedy in rows if remedy.foul} == {
        "revoke later": Foul.REVOKE,
        "misdeal buried-wrongly": Foul.REVOKE,
        "kept-back later": Foul.KEPT_BACK,
    }
    assert {row for row, remedy in rows if remedy.deals_again} == {
        "card-shown dealing-or-kupon",
        "misdeal before-first-lead",
        "misdeal dealt-wrongly",
        "misdeal buried-wrongly",
    }


# Seat 0 announces, so the targets are 8, 5 and 3.
@pytest.mark.parametrize(
    ("announcement", "lying", "rulings", "counted"),
    [
        (HEARTS, (7, 6, 3), [revoke(1)], (8, 4, 4)),
        (HEARTS, (9, 5, 2), [revoke(2)], (10, 6, 0)),
        (HEARTS, (10, 6, 0), [revoke(2)], (10, 6, 0)),
        # An only trick goes to whoever is further below their target, or less far above it.
        (HEARTS, (11, 4, 1), [revoke(2)], (11, 5, 0)),
        (HEARTS, (7, 8, 1), [revoke(2)], (8, 8, 0)),
        (HEARTS, (10, 5, 1), [revoke(2)], (10, 6, 0)),
        # If they are level, to the next in playing order.
        (HEARTS, (9, 6, 1), [revoke(2)], (10, 6, 0)),
        (HEARTS, (10, 1, 5), [revoke(1)], (10, 0, 6)),
        (MISERE, (2, 6, 8), [revoke(0)], (4, 5, 7)),
        (MISERE, (0, 6, 10), [revoke(1)], (0, 7, 9)),
        (MISERE, (0, 0, 16), [revoke(2)], (0, 0, 16)),
        (HEARTS, (7, 6, 3), [revoke(1), revoke(1)], (8, 4, 4)),
        (HEARTS, (13, 3, 0), [revoke(1), revoke(2)], (14, 2, 0)),
        (HEARTS, (13, 3, 0), [revoke(2), revoke(1)], (14, 1, 1)),
        (HEARTS, (7, 6, 3), [kept_back(2, 0)], (8, 6, 2)),
        (HEARTS, (9, 7, 0), [kept_back(2, 0)], (9, 7, 0)),
        (MISERE, (1, 7, 8), [kept_back(2, 0)], (0, 7, 9)),
        (MISERE, (0, 8, 8), [kept_back(2, 0)], (0, 8, 8)),
        # The draw came before the revoke, whichever was noted first.
        (HEARTS, (11, 4, 1), [revoke(2), kept_back(2, 0)], (12, 4, 0)),
        (HEARTS, (7, 6, 3), [agreed(3, -3, 0)], (10, 3, 3)),
    ],
)
def test_the_tricks_that_count(announcement, lying, rulings, counted):
    line, _applied = apply_rulings(Line(announcement, lying), rulings, HouseRules(), 0)
    assert line == Line(announcement, counted)


@pytest.mark.parametrize(
    ("targets", "announcer", "counted"),
    [(Targets.EIGHT, 0, (10, 0, 6)), (Targets.NINE, 0, (11, 0, 5)), (Targets.NINE, 2, (10, 0, 6))],
)
def test_an_only_trick_goes_by_the_deals_own_targets(targets, announcer, counted):
    lying, rules = Line(HEARTS, (10, 1, 5)), HouseRules(targets=targets)
    assert apply_rulings(lying, [revoke(1)], rules, announcer)[0].tricks == counted


def test_nobody_can_agree_to_give_more_than_they_took():
    with pytest.raises(RuleError) as caught:
        apply_rulings(Line(HEARTS, (9, 6, 1)), [agreed(1, 1, -2)], HouseRules(), 0)
    assert (caught.value.fault, caught.value.details) == (Fault.RULING_TAKES_TOO_MANY, {"seat": 2})


def test_any_fouls_leave_a_possible_deal_that_does_not_depend_on_the_seats_numbers():
    rng = Random(24)
    for _ in range(600):
        low, high = sorted(rng.choices(range(17), k=2))
        line = Line(rng.choice([HEARTS, MISERE]), (low, high - low, 16 - high))
        rulings = rng.choices(PENALTIES, k=rng.randrange(1, 5))
        rules, announcer = HouseRules(targets=rng.choice(list(Targets))), rng.randrange(3)
        counted, applied = apply_rulings(line, rulings, rules, announcer)

        assert (sum(counted.tricks), min(counted.tricks) >= 0) == (16, True)
        assert before_rulings(counted, applied) == line
        assert all(each.moved[each.by] * line.announcement.sign <= 0 for each in applied)
        assert apply_rulings(line, list(dict.fromkeys(rulings)), rules, announcer)[0] == counted

        order = (1, 2, 0)
        turned = Line(line.announcement, tuple(line.tricks[seat] for seat in order))
        moved_on = [each.reordered(order) for each in rulings]
        again, _applied = apply_rulings(turned, moved_on, rules, order.index(announcer))
        assert again.tricks == tuple(counted.tricks[seat] for seat in order)


@pytest.mark.parametrize("ranks", [(2, 14), exhaustive(range(2, 15))], ids=["ends", "all"])
def test_the_first_card_of_the_winning_order_takes_the_trick(ranks):
    deck = [card for card in DECK if card.rank in ranks]
    for trump in (*Suit, None):
        orders = {led: winning_order(led, trump) for led in Suit}
        for cards in permutations(deck, 3):
            winner = next(card for card in orders[cards[0].suit] if card in cards)
            assert winner == Trick(0, cards).best(trump)
