"""Standings, deals and random play for tests."""

from itertools import product

from matches.rules import Announcement, Deal, Dealt, HouseRules, Line, Phase, Standings, Start
from matches.rules.cards import DECK, HAND_SIZE, parse_cards
from matches.rules.house import RULE_VALUES
from matches.rules.moves import parse_move

NAMES = ("Ayşe", "Mehmet", "Işıl")
ALL_HOUSE_RULES = [HouseRules(*values) for values in product(*RULE_VALUES.values())]


def standings_after(*lines, first=0, **rules):
    """standings_after("pas", "spades 9 4 3", "hearts", must_trump=True)"""
    standings = Standings(HouseRules.parse(rules), first)
    for line in lines:
        announcement, *tricks = line.split()
        standings = standings.add(Line(Announcement(announcement), tuple(map(int, tricks)) or None))
    return standings


def dealt_with(*hands, kupon=""):
    """The named cards in their places, and the rest of the deck filled in from the lowest up."""
    piles = [list(parse_cards(text)) for text in (*hands, *[""] * (3 - len(hands)), kupon)]
    rest = [card for card in DECK if not any(card in pile for pile in piles)]
    for pile, size in zip(piles, (HAND_SIZE,) * 3 + (4,), strict=True):
        while len(pile) < size:
            pile.append(rest.pop(0))
    return Dealt(tuple(map(tuple, piles[:3])), tuple(piles[3]))


def after(deal, *moves):
    return deal.apply_all(map(parse_move, moves))


def random_move(deal, rng):
    if deal.phase is Phase.KUPON and rng.random() < 0.4:
        return Start()
    return rng.choice(deal.legal_moves)


def random_match(rng, rules=None):
    """Yield every state of every deal of a match played at random."""
    standings = Standings(rules or HouseRules(), rng.randrange(3))
    while not standings.finished:
        deal = Deal.begin(standings, Dealt.shuffled(rng))
        yield deal
        while deal.phase is not Phase.OVER:
            deal = deal.apply(random_move(deal, rng))
            yield deal
        standings = deal.outcome
