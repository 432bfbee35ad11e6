"""Each reason is held against the open cards, which the hint itself never saw."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from django.utils import translation

from matches.bots import Level, choose_move
from matches.bots.hints import Reason, hint_for, reason_for
from matches.bots.reasons import VAGUE_REASONS
from matches.rules import Announcement, Bury, Deal, Game, Kupon, MustBeat, Phase, parse_move
from matches.rules.cards import DECK, of_suit
from matches.rules.tricks import beats
from matches.wording.hints import REASONS, explain_hint
from matches.wording.terms import card_name
from tests.bots.deals import states, three_deals, with_draws
from tests.games import ALL_HOUSE_RULES, NAMES, after, dealt_with, random_match, standings_after
from tests.hidden_cards import could_trump


class Facts:
    """One method for each reason, which says whether its sentence is true."""

    def __init__(self, deal, hint):
        self.deal, self.hint, self.move = deal, hint, hint.move
        self.view = deal.view(deal.turn)
        self.hand, self.trump = deal.hands[deal.turn], deal.standings.trump
        self.card = getattr(hint.move, "card", None)
        self.others = [card for hand in deal.hands if hand != self.hand for card in hand]
        self.is_misere = is_misere(deal)
        seen = (*self.hand, *self.view.kupon, *self.view.played)
        self.unseen = [card for card in DECK if card not in seen]
        remaining = deal.standings.remaining(deal.turn)
        self.lengths = [self.length(each.trump) for each in remaining if each.trump]

    def length(self, suit):
        return len(of_suit(self.hand, suit))

    def above(self, card, cards):
        return [other for other in of_suit(cards, card.suit) if other > card]

    def winners(self):
        best = self.deal.trick.best(self.trump)
        return [card for card in self.view.playable if beats(card, best, self.trump)]

    def best_on_average(self):
        return len(self.deal.legal_moves) > 1

    def only_move(self):
        return self.deal.legal_moves == (self.move,)

    def longest_suit(self):
        return self.hint.count == self.length(self.move.announcement.trump) == max(self.lengths)

    def cancels_draws(self):
        owed = sum(each.cards for each in self.deal.owed if each.source == self.deal.turn)
        return self.hint.count == owed > 0 and not self.deal.apply(self.move).owed

    def high_cards(self):
        high = sum(card.rank_text in ("A", "K") for card in self.hand)
        return self.hint.count == high and self.move.announcement is Announcement.NO_TRUMP

    def no_long_suit(self):
        return max(self.lengths) < 5

    def keeps_the_rest(self):
        left = self.deal.apply(self.move).standings.remaining(self.deal.turn)
        return left and self.move.announcement not in left

    def longest_so_far(self):
        seen = self.deal.dealt.hands[self.deal.turn][:6]
        left = self.deal.standings.remaining(self.deal.turn)
        most = max(len(of_suit(seen, each.trump)) for each in left)
        return self.hint.count == len(of_suit(seen, self.move.announcement.trump)) == most

    def low_cards(self):
        low = sum(card.rank <= 6 for card in self.view.hand)
        return self.hint.count == low and self.move.announcement is Announcement.MISERE

    def takes_lower(self):
        return self.is_misere and self.move.take.rank < self.move.give.rank

    def buries_suit(self):
        can_ruff = self.hint.suit is not self.trump and self.length(self.trump)
        return can_ruff and of_suit(self.hand, self.hint.suit) == (self.card,)

    def buries_low(self):
        return not self.is_misere and self.card == min(of_suit(self.hand, self.card.suit))

    def buries_high(self):
        return self.is_misere and not self.above(self.card, self.hand)

    def ducks(self):
        is_under = self.hint.card in self.above(self.card, self.deal.trick.cards)
        return self.is_misere and is_under

    def is_as_good_as_the_highest(self):
        highest = max(of_suit(self.hand, self.card.suit))
        return self.is_misere and not any(self.card < card < highest for card in self.others)

    def sheds(self):
        is_void = not self.length(self.deal.trick.cards[0].suit)
        return is_void and self.hint.suit is self.card.suit and self.is_as_good_as_the_highest()

    def wins_anyway(self):
        results = (self.deal.apply(move).won for move in self.deal.legal_moves)
        seat = self.deal.turn
        always = all(won[seat] > self.deal.won[seat] for won in results)
        return always and self.is_as_good_as_the_highest()

    def none_lower(self):
        return self.is_misere and all(c > self.card for c in of_suit(self.others, self.hint.suit))

    def may_be_beaten(self):
        is_open = len(self.deal.trick.cards) < 2 and self.is_misere
        return is_open and self.hint.count == len(self.above(self.card, self.unseen)) > 0

    def last_of_suit(self):
        return self.is_misere and of_suit(self.hand, self.hint.suit) == (self.card,)

    def gained(self, suit):
        return len(of_suit(self.deal.apply(self.move).hands[self.deal.turn], suit)) - self.length(
            suit
        )

    def takes_trump(self):
        return self.gained(self.trump) == 1

    def makes_void(self):
        return self.shortens_suit() and self.length(self.hint.suit) == 1

    def takes_higher(self):
        return self.move.take.rank > self.move.give.rank

    def shortens_suit(self):
        can_ruff = self.hint.suit is not self.trump and self.length(self.trump)
        return can_ruff and self.gained(self.hint.suit) == -1

    def kupon_done(self):
        return self.deal.phase is Phase.KUPON

    def draws_for_higher(self):
        given = self.deal.apply(self.move).events[-1].exchange.given
        possible = self.above(given, self.unseen)
        for draw in self.view.draws:
            if draw.seat == self.deal.turn and draw.exchange.given.suit is given.suit:
                lost, got = draw.exchange
                is_same_hand = draw.source == self.move.source
                possible = [
                    card for card in possible if (card < got if is_same_hand else card != lost)
                ]
        return self.hint.card == given and self.hint.count == len(possible) > 0

    def all_equal(self):
        low, high = self.view.playable[0], self.view.playable[-1]
        same_result = not self.deal.trick.cards or len(self.winners()) in (
            0,
            len(self.view.playable),
        )
        return (
            low.suit is high.suit and same_result and not any(low < c < high for c in self.others)
        )

    def draws_trumps(self):
        return self.master() and self.card.suit is self.trump and not self.deal.trick.cards

    def master(self):
        return self.hint.suit is self.card.suit and not self.above(self.card, self.others)

    def opponent_void(self):
        is_void = not of_suit(self.deal.hands[self.hint.seat], self.card.suit)
        return (
            is_void and self.trump is not self.hint.suit and could_trump(self.deal, self.hint.seat)
        )

    def empties_suit(self):
        return of_suit(self.hand, self.hint.suit) == (self.card,) and self.length(self.trump)

    def forces_out(self):
        held = of_suit(self.hand, self.card.suit)
        equals = [card for card in held if self.above(card, self.unseen) == [self.hint.card]]
        return self.card in equals and len(equals) > 1

    def long_suit(self):
        return (
            self.hint.count
            == self.length(self.card.suit)
            == max(self.length(c.suit) for c in self.hand)
        )

    def keeps_higher(self):
        return self.hint.card in self.above(self.card, self.hand)

    def wins_cheaply(self):
        return len(self.deal.trick.cards) == 2 and self.card == min(self.winners())

    def ruffs(self):
        is_void = self.hint.suit is self.deal.trick.cards[0].suit and not self.length(
            self.hint.suit
        )
        return is_void and self.card in self.winners()

    def takes_the_lead(self):
        trick = self.deal.apply(self.move).trick
        return (trick.winner(self.trump), trick.turn) == (self.deal.turn, self.hint.seat)

    def cannot_win(self):
        return not self.winners() and self.card == min(of_suit(self.hand, self.hint.suit))


def is_misere(deal):
    return deal.standings.contract is Announcement.MISERE


@pytest.fixture(scope="module")
def hints():
    """Reasons for good moves and bad ones alike."""
    rng = Random(1)
    deals = [deal for rules in ALL_HOUSE_RULES[::7] for deal in random_match(rng, rules)]
    blind_misere = replace(Game.POLISH.rules, kupon=Kupon.BLIND, must_beat=MustBeat.ALWAYS)
    for rules in (Game.POLISH.rules, blind_misere, replace(Game.BATAK.rules, deals=3)):
        deals += (d for d in random_match(rng, rules) if d.phase is not Phase.PLAY or is_misere(d))
    deals += islice(random_match(rng, Game.SERGEANT_MAJOR.rules), 200)
    return [
        (deal, reason_for(deal.view(deal.turn), rng.choice(deal.legal_moves)))
        for deal in deals
        if deal.turn is not None
        for _ in range(1 if deal.phase is Phase.PLAY else 4)
    ]


def test_every_reason_is_true_of_its_view(hints):
    for deal, hint in hints:
        assert getattr(Facts(deal, hint), hint.reason)(), (hint, deal.hands, deal.trick)
    assert {hint.reason for _, hint in hints} == set(Reason) == set(REASONS)


def test_every_hint_is_one_line_in_both_languages(hints):
    for hint in {(hint.reason, type(hint.move)): hint for _, hint in hints}.values():
        lines = []
        for language in ("en", "tr"):
            with translation.override(language):
                lines.append((explain_hint(hint, NAMES), str(REASONS[hint.reason])))
        assert all(english != turkish for english, turkish in zip(*lines, strict=True))
        assert not any(flaw in line for line, _ in lines for flaw in ("None", "%", "\n"))


def test_a_hint_is_the_move_that_the_expert_would_make():
    first_of_each_phase = {deal.phase: deal for deal in reversed(states(with_draws(), 2)[:-1])}
    assert len(first_of_each_phase) == 4
    for deal in first_of_each_phase.values():
        view = deal.view(deal.turn)
        assert hint_for(view, seed=3).move == choose_move(view, Level.EXPERT, seed=3)


def test_a_hint_promises_nothing_from_an_opponent_just_shown_to_have_nothing_higher():
    dealt = dealt_with("HK S2", "H2 H3 H4 H5 H6 H7 H8 H9 H10 HJ HQ", kupon="HA C2 C3 C4")
    deal = Deal.begin(standings_after("spades 16 0 0"), dealt)
    deal = after(deal, "announce clubs", "start", "draw 1 hearts")
    assert deal.events[-1].exchange.came_back
    assert reason_for(deal.view(0), parse_move("draw 1 hearts")).reason is Reason.BEST_ON_AVERAGE
    assert reason_for(deal.view(0), parse_move("draw 2 hearts")).reason is Reason.DRAWS_FOR_HIGHER


def test_a_vague_reason_gives_way_to_a_comparison_with_the_next_best_move():
    views = (
        deal.view(deal.turn) for seed in range(9) for deal in states(with_draws(), seed)[30:-1]
    )
    vague = (
        v for v in views if reason_for(v, choose_move(v, Level.CLUB, 0)).reason in VAGUE_REASONS
    )
    hint = next(hint for view in vague if (hint := hint_for(view, 0)).comparison)
    assert hint.reason in VAGUE_REASONS
    assert f"rather than the {card_name(hint.rival.card)}." in explain_hint(hint, NAMES)


def test_a_hint_for_a_blind_kupon_names_all_the_cards_still_to_bury():
    deal = three_deals(Game.SERGEANT_MAJOR)[0][1]
    hint = hint_for(deal.view(0), seed=3)
    assert hint.move == choose_move(deal.view(0), Level.EXPERT, seed=3)
    assert deal.apply_all(hint.moves).phase is Phase.PLAY
    assert all(card_name(move.card) in explain_hint(hint, NAMES) for move in hint.moves)
    assert set(hint_for(deal.apply(hint.move).view(0), seed=4).moves) == set(hint.moves[1:])

    against_advice = deal.apply(next(Bury(c) for c in deal.hands[0] if Bury(c) not in hint.moves))
    assert against_advice.apply_all(hint_for(against_advice.view(0), 3).moves).phase is Phase.PLAY
