"""Sensible play under the house rules of the other games."""

from random import Random

import numpy as np
import pytest

from matches.arena.duplicate import Contest, Stopwatch, play_deal
from matches.bots import Level, choose_move
from matches.bots.expert.belief import Belief
from matches.bots.expert.planning import continuation_value
from matches.bots.fast.bits import mask_of
from matches.bots.fast.weights import shipped
from matches.rules import Announcement, Deal, Dealt, Game, Phase, Standings, Stop
from matches.rules.cards import format_cards, parse_cards
from tests.bots.deals import FEEBLE, MIGHTY, ending
from tests.games import after, dealt_with, random_rules, standings_after, written

COUNTERS = [Level.CLUB, Level.EXPERT]
LONG_SPADES = "SA SK SQ S9 S7 S5 S3 HA HK H3 H2 DA DK D2 CA C2"
EARLY = {"draw_early": True, "passes": "none"}


def move(deal, level, seed=0):
    return choose_move(deal.view(deal.turn), level, seed)


def buried(deal, level):
    """Each step has a seed of its own, as at a table."""
    while deal.phase is Phase.KUPON:
        deal = deal.apply(move(deal, level, len(deal.moves)))
    return format_cards(sorted(deal.kupon))


def with_rules(hand, *moves, **rules):
    """As `written`, where `kupon` is the cards and cannot be the house rule."""
    return after(Deal.begin(standings_after(**rules), dealt_with(hand)), *moves)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_bots_play_any_mixture_legally(seed):
    rng = Random(seed)
    standings = Standings(rules := random_rules(rng))

    def player(deal, seed):
        view = deal.view(deal.turn)
        expert = 0.05 if view.phase is Phase.PLAY else 2
        return choose_move(view, rng.choices(list(Level), (1, 1, expert))[0], seed)

    while not standings.finished and standings.deals_played < 3:
        deal = Deal.begin(standings, Dealt.shuffled(rng, rules))
        standings = play_deal(deal, [Stopwatch(player)] * 3, rng).outcome
    assert len(standings.lines) <= 9


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("announce_on", [6, 16])
def test_misere_is_announced_on_low_cards_only(level, announce_on):
    rules = {"contracts": "six", "passes": "none", "announce_on": announce_on}
    low = "C2 D2 H2 S2 C3 D3 H3 S3 C4 D4 H4 S4 C5 D5 H6 S6"
    assert str(move(written(low, **rules), level)) == "announce misere"
    assert str(move(written(MIGHTY, **rules), level)) != "announce misere"


@pytest.mark.parametrize("level", Level)
def test_on_six_cards_it_announces_the_suit_that_it_has_seen(level):
    hand = "HA HK HQ H9 H5 C2 SA SK SQ SJ S10 S9 S8 S7 S6 S5"
    assert str(move(written(hand, announce_on=6), level)) == "announce hearts"


@pytest.mark.parametrize("level", Level)
def test_a_blind_burial_keeps_trumps_and_high_cards(level):
    assert buried(with_rules(LONG_SPADES, "announce spades", kupon="blind"), level) == "C2 D2 H2 H3"


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("kupon", ["open", "blind"])
def test_in_misere_it_buries_its_dangerous_cards(level, kupon):
    hands = "CA CK CQ CJ D2 D3 D4 D5 H2 H3 H4 H5 S2 S3 S4 S5"
    dealt = dealt_with(hands, kupon="D6 H6 S6 S7")
    deal = Deal.begin(standings_after(contracts="six", kupon=kupon), dealt)
    assert buried(after(deal, "announce misere"), level) == "CJ CQ CK CA"


# The hands, the cards on the table, and the card to play.
MISERE_ENDINGS = {
    "duck as high as it can": (["H2 H9 HK", "H5 D3", "H6 D4"], "H10 HJ", "H9"),
    "shed the dangerous card": (["DA S2 S3", "D3 S9", "D4 S8"], "H10 HJ", "DA"),
    "win with the highest": (["H7 HA D2", "H9 D5", "H8 D4"], "H2 H3", "HA"),
    "lead the card that must be beaten": (["H2 DA", "H9 D5", "H8 D4"], "", "H2"),
}


@pytest.mark.parametrize("name", MISERE_ENDINGS)
def test_the_club_player_and_the_rollouts_know_the_basics_of_misere(name):
    hands, table, expected = MISERE_ENDINGS[name]
    deal = ending("misere", hands, "C2 C3 C4 C5", table, contracts="six")
    assert str(move(deal, Level.CLUB).card) == expected

    games = Belief(deal.view(0)).games(1, np.random.default_rng(0))
    assert shipped().policy.best_cards(games) == mask_of(parse_cards(expected))


@pytest.mark.parametrize("level", COUNTERS)
def test_with_many_tricks_to_come_it_ducks_as_high_as_it_can(level):
    hands = "H10", "H2 H9 HK S2 S3 S4 S5 S6 S7 D2 D3 D4 D5 C2 C3 C4"
    deal = written(*hands, moves=["announce misere", "start", "play H10"], contracts="six")
    assert str(move(deal, level)) == "play H9"


def test_in_an_ending_of_misere_the_expert_avoids_tricks():
    hands, table, expected = MISERE_ENDINGS["shed the dangerous card"]
    deal = ending("misere", hands, "C2 C3 C4 C5", table, contracts="six")
    assert str(move(deal, Level.EXPERT).card) == expected


@pytest.mark.parametrize(("player", "rival"), [("club", "beginner"), ("beginner", "random")])
def test_each_level_of_rules_of_thumb_is_better_at_misere(player, rival):
    contest = Contest(player, rival, rules=Game.POLISH.rules, misere=True)
    assert np.mean([contest.play(number).margin for number in range(8)]) > 0.5


@pytest.mark.parametrize("level", COUNTERS)
def test_an_early_draw_may_be_in_the_suit_that_it_means_to_announce(level):
    hand = "SK SQ SJ S10 S9 S8 S2 HA HK HQ DA DK DQ CA CK CQ"
    deal = written("SA", hand, lines=["clubs 7 6 3"], **EARLY)
    assert str(move(deal, level)) == "draw 0 spades"


@pytest.mark.parametrize("level", COUNTERS)
def test_it_does_not_draw_early_for_a_misere_that_it_must_announce(level):
    others = ["clubs", "diamonds", "hearts", "spades", "no-trump"]
    tricks = ["8 5 3", "3 8 5", "5 3 8"]
    lines = [f"{contract} {each}" for contract in others for each in tricks]
    lines[-1] = "no-trump 7 3 6"
    assert move(written(FEEBLE, lines=lines, contracts="six", **EARLY), level) == Stop()


def later(announcement, *lines, **rules):
    standings = standings_after(*lines, **rules)
    return continuation_value(shipped().continuation, standings, Announcement(announcement))


def test_the_expert_saves_no_contract_for_deals_that_will_not_come():
    assert later("no-trump", deals=12) != later("spades", deals=12)
    assert later("no-trump", deals=3) == later("spades", deals=3) == 0
    assert later("no-trump", repeat=True) == later("spades", repeat=True) > 0


@pytest.mark.slow
@pytest.mark.parametrize("level", COUNTERS)
@pytest.mark.parametrize("rules", [{"deals": 3}, {"repeat": True, "kupon": "blind"}], ids=str)
def test_it_passes_on_a_feeble_hand_only(level, rules):
    assert str(move(with_rules(FEEBLE, **rules), level)) == "announce pas"
    strong = "SA SK SQ S9 S7 S5 S3 S2 HA H3 H2 D9 D4 D2 CK C2"
    assert str(move(with_rules(strong, **rules), level)) == "announce spades"


def test_the_expert_knows_that_a_blind_burier_lays_away_only_what_it_held():
    standings = standings_after("spades 8 5 3", "spades 4 8 4", kupon="blind", repeat=True, **EARLY)
    deal = Deal.begin(standings, dealt_with(FEEBLE, "CA", "CK C9"))
    assert (deal.turn, standings.announcer) == (0, 2)
    deal = after(deal, "draw 2 clubs", "announce hearts")
    while deal.phase is Phase.KUPON:
        deal = deal.apply(move(deal, Level.CLUB))
    assert deal.view(0).draws[0].exchange.received == parse_cards("CK")[0]
    sampled, ace = (
        Belief(deal.view(0)).determinize(300, np.random.default_rng(0)),
        mask_of(parse_cards("CA")),
    )
    assert (sampled.hands[2] & ace).any()
    assert not (sampled.kupon & ace).any()
