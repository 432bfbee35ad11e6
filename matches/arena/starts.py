"""Where the arena's deals begin."""

from random import Random

from matches.bots.heuristics import candidate_contracts, low_first, step_towards
from matches.rules import (
    Announce,
    Announcement,
    Bury,
    Deal,
    Dealt,
    HouseRules,
    Line,
    Phase,
    Standings,
    Start,
    Suit,
)
from matches.rules.cards import KUPON_SIZE, of_suit
from matches.rules.seats import SEATS, by_seat
from matches.rules.standings import TRICKS_IN_DEAL

CLOSE = 4  # points between the first and the last
_PASSES_PER_DEAL = 0.2


def card_play_deal(rules: HouseRules, rng: Random, *, misere: bool = False) -> Deal:
    """Ready for the first lead, with discards by lot. Trumps are the kupon's first card's suit."""
    dealt = Dealt.shuffled(rng, rules)
    contract = Announcement.MISERE if misere else Announcement(dealt.kupon[0].suit)
    deal = Deal.begin(Standings(rules), dealt).apply(Announce(contract))
    if rules.is_blind:
        return deal.apply_all(map(Bury, rng.sample(dealt.hands[0], KUPON_SIZE)))
    return deal.apply(Start())


def longest_suit_deal(rules: HouseRules, rng: Random) -> Deal:
    """Ready for the first lead. The announcer has buried its three lowest side cards and a trump.

    That is its lowest trump, which Oh Hell needs to turn up.
    """
    dealt = Dealt.shuffled(rng, rules)
    trump = max(Suit, key=lambda suit: len(of_suit(dealt.hands[0], suit)))
    deal = Deal.begin(Standings(rules), dealt).apply(Announce(Announcement(trump)))
    cards = sorted((*deal.hands[0], *deal.view(0).kupon), key=low_first)
    side_cards = [card for card in cards if card.suit is not trump]
    discards = (of_suit(cards, trump)[0], *side_cards[: KUPON_SIZE - 1])
    while deal.phase is Phase.KUPON:
        deal = deal.apply(step_towards(deal.view(0), discards))
    return deal


def made_up_standings(rules: HouseRules, deals: int, rng: Random, *, close: bool) -> Standings:
    """An unfinished match after so many deals, whose results scatter around the targets."""
    standings = Standings(rules)
    while standings.deals_played < deals:
        may_pass = Announcement.PAS in standings.remaining(standings.announcer)
        if may_pass and rng.random() < _PASSES_PER_DEAL:
            standings = standings.announce(Announcement.PAS)
        contract = rng.choice(candidate_contracts(standings))
        targets = rules.targets_for(standings.announcer, contract)
        winners = rng.choices(SEATS, targets, k=TRICKS_IN_DEAL)
        after = standings.add(Line(contract, by_seat(map(winners.count, SEATS))))
        if not after.finished and not (close and max(after.totals) - min(after.totals) > CLOSE):
            standings = after
    return standings
