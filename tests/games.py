"""Standings, deals and random play for tests."""

from contextlib import suppress
from itertools import product

from matches.rules import (
    Announcement,
    Deal,
    Dealt,
    HouseRules,
    Line,
    Phase,
    RuleError,
    Standings,
    Start,
)
from matches.rules.cards import DECK, HAND_SIZE, parse_cards
from matches.rules.house import EARLY_DRAWS_NEED, RULE_VALUES
from matches.rules.moves import parse_move

NAMES = ("Ayşe", "Mehmet", "Işıl")
ALL_HOUSE_RULES = [HouseRules(*values) for values in product(*[*RULE_VALUES.values()][:4])]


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


def random_rules(rng):
    """Any allowed mixture. Short matches are likelier, to keep tests quick."""
    while True:
        values = {rule: rng.choice(allowed) for rule, allowed in RULE_VALUES.items()}
        values["deals"] = rng.choice(["all", 3, 3, 6, 6, 9, 21])
        values["knockout"] = rng.choice([0, 12, values["knockout"]])
        values["race_to"] = rng.choice([0, 5, values["race_to"]])
        if values["draw_early"] and rng.random() < 0.7:
            values |= EARLY_DRAWS_NEED
        with suppress(RuleError):
            return HouseRules.parse(values)


def written(*hands, moves=(), kupon="", lines=(), first=0, **rules):
    """A position written down: the named cards, the sheet's lines before it, and its moves.

    written("SA SK", "SQ", moves=["announce spades", "start"], lines=["clubs 9 4 3"], repeat=True)
    """
    standings = standings_after(*lines, first=first, **rules)
    return after(Deal.begin(standings, dealt_with(*hands, kupon=kupon)), *moves)


def after(deal, *moves):
    return deal.apply_all(map(parse_move, moves))


def random_move(deal, rng):
    if Start() in deal.legal_moves[-1:] and rng.random() < 0.4:
        return Start()
    return rng.choice(deal.legal_moves)


def random_match(rng, rules=None):
    """Yield every state of every deal of a match played at random."""
    standings = Standings(rules or HouseRules(), rng.randrange(3))
    while not standings.finished:
        deal = Deal.begin(standings, Dealt.shuffled(rng, standings.rules))
        yield deal
        while deal.phase is not Phase.OVER:
            deal = deal.apply(random_move(deal, rng))
            yield deal
        standings = deal.outcome
