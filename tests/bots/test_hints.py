import pytest

from matches.bots import Level, choose_move
from matches.bots.hints import Reason, hint_for
from matches.rules import Bury, Deal, Game, Phase, Standings
from matches.wording.hints import explain_hint
from matches.wording.terms import card_name
from tests.bots.deals import ending, states, three_deals, with_draws
from tests.games import NAMES, after, dealt_with


def test_a_hint_is_the_move_that_the_expert_would_make():
    first_of_each_phase = {deal.phase: deal for deal in reversed(states(with_draws(), 2)[:-1])}
    assert len(first_of_each_phase) == 4
    for deal in first_of_each_phase.values():
        view = deal.view(deal.turn)
        assert hint_for(view, seed=3).move == choose_move(view, Level.EXPERT, seed=3)


@pytest.mark.slow
def test_a_hint_gives_the_reason_that_a_review_would_and_names_the_rival():
    hands = ["S9 S8 S5 CQ C2 D8", "CA CK DA DK HA HK", "CJ C10 DQ DJ HQ HJ"]
    hint = hint_for(ending("no-trump", hands, "C3 C4 H2 H3", "").view(0), seed=0)
    assert (hint.reason, hint.suit, hint.count) == (Reason.CASHES_SUIT, "spades", 3)
    assert explain_hint(hint, NAMES) == (
        f"Play the 9 of spades rather than the {card_name(hint.rival.card)}. "
        "Cash the winners before giving up the lead: the hand has 3 in spades."
    )


@pytest.mark.parametrize(
    ("hand", "reason"), [("H9 S2", Reason.ONLY_MOVE), ("H9 H8", Reason.ALL_EQUAL)]
)
def test_a_hint_says_so_when_there_is_nothing_to_choose(hand, reason):
    deal = ending("clubs", [hand, "D2 D3", "D4"], "C2 C3 C4 C5", "HA")
    assert hint_for(deal.view(0), seed=0).reason is reason


@pytest.mark.slow
def test_a_hint_makes_up_no_reason_between_cards_that_do_equally_well():
    deal = ending("no-trump", ["HA SA", "H2 S2", "H3 S3"], "C2 C3 C4 C5", "")
    assert hint_for(deal.view(0), seed=0).reason is Reason.CLOSE_CHOICE


def test_a_hint_for_the_kupon_speaks_of_its_one_swap():
    dealt = dealt_with("SA SK SQ S9 S8 S7 HA HK HQ DA DK DQ CA CK CQ C2", kupon="S2 H2 D2 C3")
    deal = after(Deal.begin(Standings(), dealt), "announce spades")
    hint = hint_for(deal.view(0), seed=0)
    assert explain_hint(hint, NAMES) == (
        "Take the 2 of spades and discard the 2 of clubs. Keep the trumps: 7 instead of 6."
    )
    assert hint_for(deal.apply(hint.move).view(0), seed=0).reason is Reason.KUPON_DONE


def test_a_hint_for_a_blind_kupon_names_all_the_cards_still_to_bury():
    deal = three_deals(Game.SERGEANT_MAJOR)[0][1]
    hint = hint_for(deal.view(0), seed=3)
    assert hint.move == choose_move(deal.view(0), Level.EXPERT, seed=3)
    assert deal.apply_all(hint.moves).phase is Phase.PLAY
    assert all(card_name(move.card) in explain_hint(hint, NAMES) for move in hint.moves)
    assert set(hint_for(deal.apply(hint.move).view(0), seed=4).moves) == set(hint.moves[1:])

    against_advice = deal.apply(next(Bury(c) for c in deal.hands[0] if Bury(c) not in hint.moves))
    assert against_advice.apply_all(hint_for(against_advice.view(0), 3).moves).phase is Phase.PLAY
