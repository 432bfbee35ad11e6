"""Every move at every step, and what each sentence says of its position."""

import re
from functools import cache

import pytest
from django.utils import translation

from matches.learn.lessons import BY_SLUG, LESSONS
from matches.learn.positions import ADA, EFE, YOU
from matches.learn.state import NEXT, LessonState, WrongAnswerError
from matches.rules import (
    Announce,
    Announcement,
    Bury,
    Card,
    Draw,
    Entitlement,
    Phase,
    Play,
    Start,
    Stop,
    Suit,
)
from matches.rules.cards import DECK, format_cards, of_suit, parse_cards

EVERY_MOVE = [
    *map(Play, DECK),
    *map(Announce, Announcement),
    *(Draw(source, suit) for source in (YOU, ADA, EFE) for suit in Suit),
    *(Start(), Stop(), Bury(DECK[0]), "swap SA SA", "swap HA HA", NEXT, "", "play", "\x00"),
]


@cache
def states(slug):
    """For each step, every state that right answers lead to."""
    steps = [[LessonState.replay(BY_SLUG[slug])]]
    while not steps[-1][0].is_finished:
        answers = [(each, move) for each in steps[-1] for move in each.right_moves or [NEXT]]
        steps.append([each.answer(str(move)) for each, move in answers])
    return steps


def deals(slug, step):
    return [each.deal for each in states(slug)[step]]


def right(slug, step):
    return {str(move) for each in states(slug)[step] for move in each.right_moves}


def reason(slug, path, answer):
    state = LessonState.replay(BY_SLUG[slug], path)
    assert state.path == path
    with pytest.raises(WrongAnswerError) as refusal:
        state.answer(answer)
    return str(refusal.value)


def last_trick(deal):
    trick = deal.tricks[-1]
    return trick.leader, format_cards(trick.cards), trick.winner(deal.standings.trump)


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_every_answer_at_every_step_leads_on_or_has_a_reason(lesson):
    for number, at_step in enumerate(states(lesson.slug)):
        for state in at_step:
            assert LessonState.replay(lesson, state.path) == state
            legal = state.deal.view(YOU).legal_moves if state.step.is_task else ()
            accepted, reasons = set(), set()
            for answer in map(str, (*EVERY_MOVE, *legal)):
                try:
                    assert len(state.answer(answer).answers) == number + 1
                    accepted.add(answer)
                except WrongAnswerError as error:
                    reasons.add(str(error))
            assert [each for each in reasons if not re.fullmatch(r"[A-Z“][^%]+\.", each)] == []
            if state.step.is_task:
                assert accepted
                assert accepted <= set(map(str, legal))
            else:
                assert accepted == (set() if state.is_finished else {NEXT})


def test_the_lesson_on_tricks_tells_the_truth():
    (start,) = deals("tricks", 0)
    example = start.tricks[-1]
    assert len({card.suit for card in example.cards}) == 1
    assert start.standings.trump is None
    assert deals("tricks", 1)[0].trick == (ADA, parse_cards("HK H5"))
    assert right("tricks", 1) == {"play H4", "play H9"}
    assert {last_trick(each) for each in deals("tricks", 2)} == {
        (ADA, "HK H5 H4", ADA),
        (ADA, "HK H5 H9", ADA),
    }
    assert {each.trick.plays[-1] for each in deals("tricks", 3)} == {(EFE, Card.parse("SQ"))}
    assert right("tricks", 3) == right("tricks", 4) == {"play SA", "play SK"}
    assert {(each.turn, each.trick.cards) for each in deals("tricks", 4)} == {(YOU, ())}
    assert {last_trick(each) for each in deals("tricks", 5)} == {
        (YOU, "SA SJ DA", YOU),
        (YOU, "SK SJ DA", YOU),
    }
    assert not any(of_suit(each.hands[EFE], Suit.SPADES) for each in deals("tricks", 4))


def test_the_lesson_on_trumps_tells_the_truth():
    (start,) = deals("trumps", 0)
    assert start.standings.trump is Suit.HEARTS
    assert start.trick == (ADA, parse_cards("CA H6"))
    assert not of_suit(start.hands[EFE], Suit.CLUBS)
    assert right("trumps", 0) == {"play C7"}
    assert last_trick(deals("trumps", 1)[0]) == (ADA, "CA H6 C7", EFE)
    (void,) = deals("trumps", 2)
    assert not of_suit(void.hands[YOU], Suit.SPADES)
    assert void.view(YOU).playable == void.hands[YOU]
    assert right("trumps", 2) == {"play H4", "play H9"}
    assert {last_trick(each) for each in deals("trumps", 3)} == {
        (EFE, "SA H4 S6", YOU),
        (EFE, "SA H9 S6", YOU),
    }


def test_the_lesson_on_the_score_tells_the_truth():
    (before,), (reached,), (over,) = (deals("score", step) for step in (1, 2, 3))
    assert before.standings.targets == (5, 3, 8)
    assert (before.won[YOU], len(before.hands[YOU]), right("score", 1)) == (4, 2, {"play DK"})
    assert (reached.won[YOU], len(reached.hands[YOU])) == (5, 1)
    assert (over.won[YOU], over.outcome.rows[-1].scores) == (6, (1, 0, -1))
    assert over.outcome.targets == (8, 5, 3)


def test_the_lesson_on_calling_tells_the_truth():
    (first,), (called,), (second,), (last,) = (deals("calling", step) for step in range(4))
    assert first.standings.targets[YOU] == second.standings.targets[YOU] == 8
    assert right("calling", 0) == {"announce spades"}
    assert len(of_suit(called.hands[YOU], called.standings.trump)) == 7
    assert second.standings.number == first.standings.number + 3
    assert second.standings.used(YOU) == {Announcement.SPADES: 1}
    lengths = [len(of_suit(second.hands[YOU], suit)) for suit in Suit]
    assert lengths == [2, 3, 5, 6]
    assert right("calling", 2) == {"announce hearts"}
    assert (last.standings.trump, last.standings.rules.most_deals) == (Suit.HEARTS, 15)


def test_the_lesson_on_the_kitty_tells_the_truth():
    low = ["H8", "H3", "C7", "C4", "D9", "D6", "D2"]
    assert right("kitty", 0) == {f"swap {take} {give}" for take in ("SJ", "HA") for give in low}
    good = set(parse_cards("SJ HA"))
    assert {len(good & set(each.kupon)) for each in deals("kitty", 1)} == {1}
    assert all(card.rank < 10 for each in deals("kitty", 2) for card in each.kupon)
    assert right("kitty", 2) == {"start"}
    for deal in deals("kitty", 3):
        assert (deal.phase, deal.turn, deal.view(ADA).kupon) == (Phase.PLAY, YOU, ())


def test_the_lesson_on_draws_tells_the_truth():
    (drawing,) = deals("draws", 0)
    assert drawing.standings.last_played.scores == (1, 0, -1)
    assert drawing.owed == (Entitlement(YOU, EFE, 1),)
    assert right("draws", 0) == {"draw 2 diamonds", "draw 2 spades"}
    for deal in deals("draws", 1):
        given, received = deal.view(YOU).draws[-1].exchange
        assert given.rank <= 3
        assert received.rank >= 13
    assert {each.standings.last_played.scores for each in deals("draws", 2)} == {(-1, 1, 0)}
    for deal in deals("draws", 3):
        (draw,) = deal.view(YOU).draws
        assert (draw.seat, draw.source, str(draw.exchange.received)) == (ADA, YOU, "DA")


@pytest.mark.parametrize(
    ("slug", "path", "answer", "expected"),
    [
        ("tricks", "", "play H4", "There is nothing to play just now."),
        ("tricks", "next", "play SA", "You hold hearts, so you must follow suit."),
        ("tricks", "next", "play HA", "That move is not possible with these cards."),
        ("tricks", "next.play_H4.next", "play S7", "The 7 of spades is lower than the queen of"),
        ("tricks", "next.play_H4.next.play_SA", "play S7", "Ada could beat the 7 of spades with"),
        ("tricks", "next.play_H4.next.play_SK", "play H9", "Ada could beat the 9 of hearts with"),
        ("trumps", "", "play H9", "You hold clubs, so you must follow suit."),
        ("trumps", "play_C7.next", "play DQ", "The queen of diamonds is neither of the suit led"),
        ("score", "next", "play D5", "The 5 of diamonds is lower than the 10 of diamonds"),
        ("calling", "", "announce hearts", "That would give you only 3 trumps."),
        ("calling", "", "announce pas", "A pass brings new cards"),
        ("calling", "", "announce no-trump", "No trump needs high cards"),
        ("calling", "", "play SA", "You cannot do that now. Trumps have not been called yet."),
        ("calling", "announce_spades.next", "announce spades", "You have made that call already"),
        ("calling", "announce_spades.next", "announce clubs", "That would give you only 2 trumps."),
        ("kitty", "", "swap D4 D2", "The 4 of diamonds is neither a trump nor an ace."),
        ("kitty", "", "swap HA S3", "The 3 of spades is a trump."),
        ("kitty", "", "swap SJ CQ", "The queen of clubs is high enough"),
        ("kitty", "swap_SJ_D2", "start", "The ace of hearts is still in the kitty."),
        ("draws", "", "draw 2 clubs", "Your lowest card there is the king of clubs. Efe has none"),
        ("draws", "", "draw 2 hearts", "Trumps cannot be drawn."),
        ("draws", "", "stop", "You may do without"),
    ],
)
def test_each_kind_of_wrong_move_has_its_own_reason(slug, path, answer, expected):
    assert reason(slug, path, answer).startswith(expected)
