"""Deals for the bots' tests."""

from functools import cache
from random import Random

from matches.bots import Level, choose_move
from matches.rules import Announcement, Deal, Dealt, Game, Line, Play, Standings
from matches.rules.cards import DECK, of_suit, parse_cards
from matches.rules.tricks import Trick
from tests.games import after, standings_after

FEEBLE = "C2 C3 C4 C5 D2 D3 D4 D5 H2 H3 H4 H6 S2 S3 S4 S6"
MIDDLING = "CA C9 C5 C3 DK D8 D4 D2 HQ H10 H6 H3 SA SJ S7 S4"
MIGHTY = "CA CK CQ CJ DA DK DQ DJ HA HK HQ H10 SA SK SQ S10"


def states(standings, seed, level=Level.CLUB):
    """Every state of one played deal between bots, the finished one last."""
    rng = Random(seed)
    while True:
        deals = [Deal.begin(standings, Dealt.shuffled(rng, standings.rules))]
        while (deal := deals[-1]).turn is not None:
            deals.append(deal.apply(choose_move(deal.view(deal.turn), level, seed)))
        if deal.tricks:
            return deals


def with_draws(**rules):
    """Seat 1 calls trumps. Seats 1 and 2 each draw from seat 0."""
    return standings_after("spades 5 7 4", **rules)


@cache
def three_deals(game):
    """The states of each of the game's first three deals between club bots. Two have draws."""
    standings, deals = Standings(Game(game).rules), []
    for seed, tricks in enumerate([(5, 7, 4), (6, 6, 4), (5, 5, 6)]):
        deals.append(states(standings, seed))
        standings = standings.add(Line(deals[-1][-1].standings.contract, tricks))
    return deals


def ending(announcement, hands, kupon, table, **rules):
    """A legal deal that has come down to these hands and this trick, with seat 0 on turn."""
    hands, kupon, table = (
        [list(parse_cards(h)) for h in hands],
        parse_cards(kupon),
        parse_cards(table),
    )
    leader = -len(table) % 3
    for seat, card in Trick(leader, table).plays:
        hands[seat].append(card)
    rest = [card for card in DECK if card not in sum(hands, list(kupon))]
    trump = Announcement(announcement).trump
    for seed in range(1000):
        # Make up tricks from the last to the first, each legal given the cards that come later.
        rng, gone, full, moves = Random(seed), list(rest), [list(hand) for hand in hands], []
        winner = leader
        while gone and (trick := _trick_before(gone, full, winner, trump, rng)):
            for seat, card in trick.plays:
                gone.remove(card)
                full[seat].append(card)
            moves[:0], winner = trick.cards, trick.leader
        if not gone and winner == 0:
            deal = Deal.begin(standings_after(**rules), Dealt(tuple(map(tuple, full)), kupon))
            deal = after(deal, f"announce {announcement}", "start")
            return deal.apply_all(map(Play, (*moves, *table)))
    raise ValueError("No play leads to this ending.")


def _trick_before(gone, hands, winner, trump, rng):
    for _ in range(300):
        trick = Trick(rng.randrange(3), tuple(rng.sample(gone, 3)))
        led = trick.cards[0].suit
        follows = all(c.suit is led or not of_suit(hands[seat], led) for seat, c in trick.plays)
        if follows and trick.winner(trump) == winner:
            return trick
    return None
