"""A reason must be true of the cards, and be where the played-out lines gain their tricks."""

import json
from dataclasses import replace
from random import Random

import pytest
from django.conf import settings
from django.utils import translation

from matches.bots.expert.lines import explain_choice, play_out
from matches.bots.expert.player import search_for
from matches.bots.reasons import UNEXPLAINED, Explanation, Line, Lines, Reason, explain, ideas
from matches.rules import Card, Deal, Dealt, Game, Phase, Play, Standings, Suit
from matches.rules.cards import DECK, of_suit
from matches.rules.tricks import beats
from matches.wording.reasons import SENTENCES, describe_reason
from tests.bots.deals import ending
from tests.bots.reason_facts import Facts
from tests.games import ALL_HOUSE_RULES, NAMES, after, dealt_with, random_match, standings_after

THREE_SPADES = ["S9 S8 S5 CQ C2 D8", "CA CK DA DK HA HK", "CJ C10 DQ DJ HQ HJ"]


def cards(*texts):
    return [Play(Card.parse(text)) for text in texts]


def reason_in(deal, worse, better):
    search = search_for(deal.view(deal.turn), 0)
    return describe_reason(explain_choice(search, *cards(worse, better)), NAMES)


# The contract, the hands from the seat's on, the kupon, the trick, the two cards and the reason.
POSITIONS = {
    "three winners": (
        ("no-trump", THREE_SPADES, "C3 C4 H2 H3", ""),
        ("D8", "S9"),
        "Cash the winners before giving up the lead: the hand has 3 in spades.",
    ),
    "a higher trump": (
        ("clubs", ["C5 DA", "C9 H3", "D4 H7"], "S2 S3 S4 S5", ""),
        ("C5", "DA"),
        "A higher trump, the 9 of clubs, is still out: "
        "leading the 5 of clubs is likely to waste it.",
    ),
    "six winners": (
        (
            "no-trump",
            ["SA SK SQ SJ S10 S9 D4", "DK DQ HA HK HQ S2 CA", "DJ D10 HJ H10 CK CQ S3"],
            "C2 C3 H2 H3",
            "",
        ),
        ("D4", "SA"),
        "Cash the winners before giving up the lead: the hand has 6 in spades.",
    ),
    "an ace thrown away": (
        ("no-trump", ["CA D3 D2", "C7 C6 C5", "C9 C8"], "DA DK S2 S3", "HA"),
        ("CA", "D2"),
        "The ace of clubs is a sure trick: no opponent has higher clubs.",
    ),
    "a trump to draw": (
        ("spades", ["SA HA HK HQ", "S2 D9 D8 D7", "C9 C8 C7 H2"], "D2 D3 C2 C3", ""),
        ("HA", "SA"),
        "Draw trumps first, so that the hearts are not trumped.",
    ),
    "a guard": (
        ("no-trump", ["SK S2 D2", "S9 S8 S7", "SA S6"], "D3 D4 C2 C3", "HA"),
        ("S2", "D2"),
        "Keep a guard: without the 2 of spades, the king of spades may fall under a higher card.",
    ),
    "a long suit and its entry": (
        (
            "no-trump",
            ["HK HQ HJ H10 SA", "HA S9 S8 S7 S6", "H2 SK SQ SJ S10"],
            "D2 D3 C2 C3",
            "",
        ),
        ("SA", "HK"),
        "Set up the hearts first, and keep the ace of spades to win the lead back.",
    ),
    "a duck in misère": (
        ("misere", ["H9 H2", "S8", "S7"], "D3 D4 C2 C3", "H5 H6"),
        ("H9", "H2"),
        "Duck: the 2 of hearts stays under the 6 of hearts, and someone else takes the trick.",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", POSITIONS)
def test_the_reason_is_the_one_that_a_player_would_give(name):
    position, choices, reason = POSITIONS[name]
    assert reason_in(ending(*position, contracts="six"), *choices) == reason


def test_the_lines_tell_where_each_trick_comes_from():
    deal = ending("spades", ["S2 H3", "HA DA", "H4 DK"], "D2 D3 C2 C3", "")
    kept, led = play_out(search_for(deal.view(0), 0), cards("H3", "S2"))
    trump = Card.parse("S2")
    assert kept.score == deal.won[0] + 1
    assert led.score == pytest.approx(deal.won[0] + sum(led.wins.values()))
    assert [card for card in DECK if kept.wins[card]] == [trump]
    assert (sum(kept.ruffs.values()), sum(led.ruffs.values())) == (1, 0)
    assert kept.conceded[Suit.HEARTS] == sum(kept.conceded.values()) == 1
    assert kept.trumped_now == sum(kept.ruffed.values()) == 0


@pytest.mark.slow
def test_a_draw_before_the_call_is_played_out_with_trumps_and_keeps_its_suits():
    standings = standings_after("clubs 9 4 3", **Game.SERGEANT_MAJOR.rules.as_dict())
    deal = Deal.begin(standings, Dealt.shuffled(Random(1), standings.rules))
    view = deal.view(deal.turn)
    assert (view.phase, standings.contract) == (Phase.DRAW, None)
    draw = view.legal_moves[0]
    (line,) = play_out(search_for(view, 0), [draw])
    assert sum(line.ruffs.values()) + sum(line.ruffed.values()) > 0.5
    winners = {card for card in DECK if line.wins[card]}
    assert {card.suit for card in winners - {*view.hand}} == {draw.suit}


def line_with(*winners):
    nothing = dict.fromkeys(Suit, 0)
    wins = {card: float(str(card) in winners) for card in DECK}
    return Line(len(winners), wins, nothing, nothing, nothing, nothing)


def test_a_true_fact_is_no_reason_unless_the_tricks_come_from_it():
    view = ending("no-trump", THREE_SPADES, "C3 C4 H2 H3", "").view(0)

    def reason(worse, better):
        return explain(view, *cards("D8", "S9"), Lines(line_with(*worse), line_with(*better)))

    spades = "S9", "S8", "S5"
    assert reason((), spades).reason is Reason.CASHES_SUIT
    assert reason(spades, (*spades, "C2")).reason is not Reason.CASHES_SUIT
    # Three spades for three other tricks are no gain.
    assert reason(("CQ", "C2", "D8"), spades) == UNEXPLAINED


def any_line(view, choice, rng):
    """Made up, but for what the rules say of the present trick."""
    wins, *by_suit = (
        dict(zip(keys, rng.choices((0, 0.3, 0.7, 1), k=len(keys)), strict=True))
        for keys in (DECK, *[Suit] * 4)
    )
    if isinstance(choice, Play) and view.trick.cards:
        holds = beats(choice.card, view.trick.best(view.trump), view.trump)
        wins[choice.card] = wins[choice.card] if holds and len(view.trick.cards) == 1 else holds
    trumped = rng.random() if view.trump else 0
    return Line(rng.random(), wins, *by_suit, trumped_now=trumped, later=rng.random())


def two_choices(view, rng):
    if view.phase is not Phase.KUPON:
        return rng.sample(view.legal_moves, 2)
    pool = (*view.hand, *view.kupon)
    shortest = min((of_suit(pool, suit) for suit in Suit), key=len)[:4]
    rest = rng.sample([card for card in pool if card not in shortest], 4 - len(shortest))
    return rng.sample([tuple(sorted(rng.sample(pool, 4))), tuple(sorted((*shortest, *rest)))], 2)


@pytest.fixture(scope="module")
def every_idea():
    """In random positions and with made-up lines, which must not make any idea untrue."""
    rng, found = Random(2), []
    early = replace(Game.SERGEANT_MAJOR.rules, contracts="six", repeat=False, knockout=0, deals=18)
    lines = [f"{each} 6 5 5" for each in Game.BATAK.rules.contract_list for _ in range(3)]
    before_misere = Deal.begin(standings_after(*lines, **early.as_dict()), dealt_with())
    dealt = dealt_with("HK S2", "H2 H3 H4 H5 H6 H7 H8 H9 H10 HJ HQ", kupon="HA C2 C3 C4")
    came_back = after(
        Deal.begin(standings_after("spades 16 0 0"), dealt),
        *("announce clubs", "start", "draw 1 hearts"),
    )
    polish = Standings(Game.POLISH.rules)
    on_six_cards = (Deal.begin(polish, Dealt.shuffled(rng, polish.rules)) for _ in range(20))
    rare = [*[before_misere, came_back] * 5, *on_six_cards]
    games = (*ALL_HOUSE_RULES[::7], Game.BLATO.rules, Game.POLISH.rules, early)
    for match in (*(random_match(rng, rules) for rules in games), rare):
        for deal in match:
            view = deal.view(deal.turn)
            if len(view.legal_moves) < 2 or (view.phase is Phase.KUPON and view.buried):
                continue
            for _ in range(1 if deal.phase is Phase.PLAY else 5):
                worse, better = two_choices(view, rng)
                if worse != better:
                    made_up = Lines(any_line(view, worse, rng), any_line(view, better, rng))
                    every = ideas(view, worse, better, made_up)
                    found += (Facts(deal, worse, better, each) for _, each in every)
    return found


@pytest.mark.slow
def test_every_idea_is_true_of_its_position(every_idea):
    untrue = {facts.found.reason: facts for facts in every_idea if not facts.are_true()}
    assert not untrue, "\n".join(map(str, untrue.values()))
    no_ideas = {"best_on_average", "close_choice", "only_move", "all_equal", "kupon_done"}
    assert {facts.found.reason for facts in every_idea} == set(Reason) - no_ideas


@pytest.mark.slow
def test_every_idea_can_be_stored_and_is_a_whole_sentence_in_each_language(every_idea):
    for found in {facts.found.reason: facts.found for facts in every_idea}.values():
        assert Explanation.from_json(json.loads(json.dumps(found.as_json()))) == found
        said = set()
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                said |= {describe_reason(found, NAMES, you) for you in (None, found.seat)}
        assert len(said) == len(settings.LANGUAGES) * (1 if found.seat is None else 2), found
        assert not any(flaw in line for line in said for flaw in ("None", "%")), said


def test_every_reason_has_a_sentence():
    assert set(SENTENCES) == set(Reason)
