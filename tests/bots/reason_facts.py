"""What each reason's sentence states, checked against the rules and the open cards."""

from matches.rules import Announcement, Play
from matches.rules.cards import DECK, format_cards, of_suit
from tests.hidden_cards import could_hold, could_trump


class Facts:
    def __init__(self, deal, worse, better, found):
        self.deal, self.worse, self.better, self.found = deal, worse, better, found
        self.seat, self.trump = deal.turn, deal.standings.trump
        self.view = deal.view(self.seat)
        self.hand = self.view.hand
        self.others = [c for seat in range(3) if seat != self.seat for c in deal.hands[seat]]
        self.unseen = set(DECK) - {*self.hand, *self.view.kupon, *self.view.played}
        self.is_misere = deal.standings.contract is Announcement.MISERE

    def __str__(self):
        piles = " / ".join(map(format_cards, (self.hand, self.others, self.deal.trick.cards)))
        contract = self.deal.standings.contract
        return f"{self.found.as_json()}: {self.better}, not {self.worse}; {contract}; {piles}"

    def are_true(self):
        if isinstance(self.worse, Play):
            checks = self.in_misere() if self.is_misere else self.in_play()
        elif isinstance(self.worse, tuple):
            checks = self.at_the_kupon()
        else:
            checks = self.calling() if self.deal.phase == "announce" else self.drawing()
        return checks[self.found.reason]()

    def length(self, suit):
        return len(of_suit(self.hand, suit))

    def is_top(self, card):
        return all(other < card for other in of_suit(self.others, card.suit))

    def is_out_above(self, card, other):
        return other in self.unseen and other.suit is card.suit and other > card

    def holds_trick(self, card):
        after = self.deal.apply(Play(card))
        trick = after.trick if after.trick.cards else after.tricks[-1]
        return trick.winner(self.trump) == self.seat

    def winners_in(self, suit):
        """By playing the suit from the top against each opponent's best cards."""
        own = sorted(of_suit(self.hand, suit), reverse=True)
        theirs = [of_suit(self.deal.hands[seat], suit) for seat in range(3) if seat != self.seat]
        return sum(all(len(h) <= at or h[-1] < card for h in theirs) for at, card in enumerate(own))

    def in_play(self):
        f, worse, better = self.found, self.worse.card, self.better.card
        pair, place = (f.card, f.other), len(self.deal.trick.cards)
        leads = place == 0
        can_ruff = self.length(self.trump) and f.suit is not self.trump
        is_lower = better.suit is worse.suit and better < worse

        def is_beatable():
            return f.card == worse and self.is_out_above(worse, f.other)

        def sets_up():
            has_higher_out = any(self.is_out_above(self.hand_of(f.suit)[0], c) for c in self.unseen)
            return leads and f.suit is better.suit and self.length(f.suit) > 1 and has_higher_out

        def could_be_trumped():
            others = (seat for seat in range(3) if seat != self.seat)
            return worse.suit is not self.trump and any(could_trump(self.deal, s) for s in others)

        def was_drawn_by_next():
            draws = (d for d in self.view.draws if d.seat == (self.seat + 1) % 3 and d.exchange)
            return any(draw.exchange.received == f.other for draw in draws)

        return {
            "cashes_suit": lambda: f.suit is better.suit and 1 < f.count <= self.winners_in(f.suit),
            "cashes_winners": lambda: f.count <= sum(map(self.winners_in, {c.suit for c in DECK})),
            "master": lambda: leads and f.card == better and self.is_top(better),
            "from_the_top": lambda: self.is_top(better) and self.is_out_above(worse, f.other),
            "draws_trumps": lambda: (
                better.suit is self.trump
                and self.length(f.suit)
                and any(could_trump(self.deal, seat) for seat in range(3) if seat != self.seat)
            ),
            "higher_trump_out": lambda: leads and worse.suit is self.trump and is_beatable(),
            "keeps_trump": lambda: worse.suit is self.trump and better.suit is not self.trump,
            "forces_trump": lambda: leads and self.trump and f.suit is better.suit,
            "opponent_void": lambda: (
                f.card == worse
                and not of_suit(self.deal.hands[f.seat], worse.suit)
                and could_trump(self.deal, f.seat)
            ),
            "may_be_ruffed": lambda: (
                self.trump and f.count == len(of_suit(self.unseen, worse.suit))
            ),
            "empties_suit": lambda: can_ruff and self.hand_of(f.suit) == (better,),
            "shortens_suit": lambda: can_ruff and f.suit is better.suit,
            "long_suit": lambda: sets_up() and self.length(f.suit) > 3,
            "keeps_entry": lambda: f.suit is better.suit and f.card == worse and self.is_top(worse),
            "forces_out": lambda: sets_up() and f.other in self.unseen,
            "through_strength": lambda: sets_up() and was_drawn_by_next(),
            "forces_high_card": lambda: (
                leads
                and pair == (better, worse)
                and any(worse < card < better for card in of_suit(self.unseen, worse.suit))
                and any(self.is_out_above(better, card) for card in self.unseen)
            ),
            "leads_low": lambda: leads and is_lower and is_beatable(),
            "waits_for_lead": lambda: (
                f.card in self.hand_of(worse.suit) and self.is_out_above(f.card, f.other)
            ),
            "keeps_tenace": lambda: self.is_top(worse) and f.other in self.hand_of(worse.suit),
            "keeps_stopper": lambda: f.card == worse and self.is_top(worse),
            "opponents_suit": lambda: f.count == len(of_suit(self.unseen, worse.suit)) > 2,
            "forces_discards": lambda: (
                not all(of_suit(hand, better.suit) for hand in self.deal.hands)
            ),
            "gives_up_lead": lambda: f.card in self.hand_of(f.suit),
            "takes_trick": lambda: (
                pair == (better, worse)
                and self.holds_trick(better)
                and not self.holds_trick(worse)
                and self.wins_whatever_follows(better)
            ),
            "plays_high": lambda: self.holds_trick(better) and better > worse,
            "takes_the_lead": lambda: self.holds_trick(better) and self.length(f.suit),
            "ruffs": lambda: (
                better.suit is self.trump is not worse.suit and self.holds_trick(better)
            ),
            "may_be_overruffed": lambda: (
                worse.suit is self.trump
                and place == 1
                and is_beatable()
                and could_hold(self.deal, (self.seat + 1) % 3, f.other)
            ),
            "throws_loser": lambda: (
                pair == (better, worse)
                and worse.suit is self.trump
                and not self.holds_trick(better)
            ),
            "wins_cheaply": lambda: is_lower and self.wins_whatever_follows(better),
            "finesses": lambda: is_lower and self.holds_trick(better),
            "second_hand_low": lambda: place == 1 and is_lower and is_beatable(),
            "holds_up": lambda: is_lower and self.holds_trick(worse),
            "cannot_win": lambda: is_lower and not self.holds_trick(worse),
            "sure_trick": lambda: f.card == worse and self.is_top(worse) and not could_be_trumped(),
            "takes_higher": lambda: f.card == worse and self.is_top(worse),
            "keeps_guard": lambda: (
                f.other in self.hand_of(worse.suit)
                and f.other > worse
                and any(self.is_out_above(f.other, card) for card in self.unseen)
            ),
            "keeps_length": lambda: f.count == self.length(worse.suit) > 2,
            "keeps_higher": lambda: pair == (better, worse) and not self.holds_trick(worse),
        }

    def hand_of(self, suit):
        return of_suit(self.hand, suit)

    def wins_whatever_follows(self, card):
        after = self.deal.apply(Play(card))
        ends = [after.apply(move) for move in after.legal_moves] if after.trick.cards else [after]
        return all(end.tricks[-1].winner(self.trump) == self.seat for end in ends)

    def in_misere(self):
        f, worse, better = self.found, self.worse.card, self.better.card
        pair = f.card, f.other
        return {
            "ducks": lambda: (
                f.other in self.deal.trick.cards and f.other > better and self.holds_trick(worse)
            ),
            "wins_anyway": lambda: (
                pair == (better, worse) and better > worse and self.holds_trick(worse)
            ),
            "sheds": lambda: pair == (better, worse) and not self.holds_trick(better),
            "none_lower": lambda: all(c > better for c in of_suit(self.others, better.suit)),
            "may_be_beaten": lambda: (
                len(self.deal.trick.cards) < 2
                and any(self.is_out_above(better, card) for card in self.unseen)
            ),
            "last_of_suit": lambda: f.suit is better.suit and self.length(f.suit) <= 2,
            "keeps_low": lambda: f.card == worse < self.hand_of(worse.suit)[-1],
            "wins_then_exits": lambda: pair == (better, worse) and self.holds_trick(better),
        }

    def at_the_kupon(self):
        f, pool = self.found, {*self.hand, *self.view.kupon}
        kept, instead = pool - {*self.better}, pool - {*self.worse}
        is_saved, is_blind = f.card in kept - instead, self.deal.standings.rules.is_blind

        def lengths(suit):
            return len(of_suit(kept, suit)), len(of_suit(instead, suit))

        def is_shorter(most):
            after, before = lengths(f.suit)
            return after <= most and after < before and f.suit is not self.trump

        return {
            "takes_trump": lambda: (
                (f.count, f.other_count) == lengths(self.trump) and f.count > f.other_count
            ),
            "takes_higher": lambda: is_saved and not self.is_misere,
            "buries_low": lambda: f.card in instead - kept and f.card < f.other in kept - instead,
            "makes_void": lambda: self.trump and is_shorter(0) and not is_blind,
            "buries_suit": lambda: self.trump and is_shorter(0) and is_blind,
            "shortens_suit": lambda: self.trump and is_shorter(2),
            "keeps_length": lambda: f.count == lengths(f.suit)[0] > lengths(f.suit)[1],
            "keeps_guard": lambda: is_saved and f.card < f.other in kept,
            "buries_high": lambda: self.is_misere and f.card in instead - kept,
            "takes_lower": lambda: self.is_misere and is_saved and f.card < f.other in kept,
            "last_of_suit": lambda: self.is_misere and is_shorter(1),
        }

    def calling(self):
        f, worse, better = self.found, self.worse.announcement, self.better.announcement
        high, low = sum(c.rank >= 13 for c in self.hand), sum(c.rank <= 6 for c in self.hand)
        left = [each.trump for each in self.deal.standings.remaining(self.seat) if each.trump]

        def compares(least):
            suits = better.trump, worse.trump
            counts = [sum(card.rank >= least for card in self.hand_of(suit)) for suit in suits]
            return (f.suit, f.other_suit) == suits and [f.count, f.other_count] == counts > counts[
                ::-1
            ]

        def draws(move, role):
            owed = self.deal.apply(move).owed
            return sum(each.cards for each in owed if getattr(each, role) == self.seat)

        return {
            "keeps_the_rest": lambda: (
                f.contract is worse
                and worse in self.deal.apply(self.better).standings.remaining(self.seat)
            ),
            "longest_suit": lambda: compares(least=2),
            "higher_trumps": lambda: compares(least=11),
            "long_trumps": lambda: f.count == self.length(better.trump) >= 5,
            "longest_so_far": lambda: f.count == self.length(better.trump) and len(self.hand) == 6,
            "few_trumps": lambda: f.count == self.length(worse.trump) < 5,
            "cancels_draws": lambda: (
                f.count == draws(self.worse, "source") > draws(self.better, "source")
            ),
            "keeps_draws": lambda: f.count == draws(self.better, "by") > draws(self.worse, "by"),
            "unstopped_suit": lambda: all(card.rank < 13 for card in self.hand_of(f.suit)),
            "high_cards": lambda: f.count == high > 2,
            "few_high_cards": lambda: f.count == high <= 2,
            "no_long_suit": lambda: f.count == max(map(self.length, left)) < 5,
            "low_cards": lambda: f.count == low and better is Announcement.MISERE,
            "few_low_cards": lambda: (
                f.count == len(self.hand) - low and worse is Announcement.MISERE
            ),
        }

    def drawing(self):
        f = self.found

        def exchange(move):
            return self.deal.apply(move).events[-1].exchange

        def points(suit):
            return sum(max(0, card.rank - 10) for card in sorted(self.hand_of(suit))[1:])

        def is_the_best_to_hope_for(move, card):
            return card in self.unseen and exchange(move).received <= card

        return {
            "draws_for_higher": lambda: (
                f.card == exchange(self.better).given
                and is_the_best_to_hope_for(self.better, f.other)
            ),
            "nothing_to_draw": lambda: exchange(self.worse) == (f.card, f.card),
            "draws_from_other": lambda: all(
                card <= f.card or card in {d.exchange.given for d in self.view.draws if d.exchange}
                for card in of_suit(self.deal.hands[3 - self.seat - self.better.source], f.suit)
            ),
            "saves_draw": lambda: (
                self.better.source != self.worse.source
                and f.suit is not self.worse.suit
                and any(
                    d.source == self.better.source and d.exchange and d.exchange.received == f.card
                    for d in self.view.draws
                )
            ),
            "higher_prize": lambda: (
                is_the_best_to_hope_for(self.better, f.card)
                and is_the_best_to_hope_for(self.worse, f.other)
                and f.card.rank > f.other.rank
            ),
            "draw_may_be_ruffed": lambda: (
                self.trump and f.count == self.length(self.worse.suit) > 5
            ),
            "draws_to_honours": lambda: (
                f.card in self.hand
                and f.card.rank > 10
                and is_the_best_to_hope_for(self.better, f.other)
            ),
            "draws_to_length": lambda: (
                f.count
                == self.length(self.better.suit)
                > self.length(self.worse.suit)
                == f.other_count
            ),
            "draws_to_weakness": lambda: (
                (f.suit, f.other_suit) == (self.better.suit, self.worse.suit)
                and max(self.hand_of(f.other_suit)).rank >= 13
                and points(f.other_suit) > points(f.suit)
            ),
            "draw_before_misere": lambda: (
                self.deal.standings.remaining(self.deal.standings.announcer)
                == (Announcement.MISERE,)
            ),
        }
