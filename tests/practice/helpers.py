"""A table with one finished deal, and a made-up review of it."""

from itertools import combinations

from matches.bots.reasons import Explanation, Reason
from matches.bots.review import Mistake
from matches.rules import Announcement, Deal, Game, Line, Phase, Standings, Suit, parse_move
from matches.rules.cards import parse_cards
from matches.rules.seats import SEATS
from tests.games import NAMES, after
from tests.review.helpers import club_move, play_out, store_review
from tests.table.party import MIXED, Party, rig

OPENING = ("announce spades", "start", "play H3", "play HK", "play H6", "play CA", "play C3")
MOVES = play_out(after(Deal.begin(Standings(), MIXED), *OPENING, "play C10"), club_move).moves

# The 10 of clubs under the ace: the 2 was right, and the 6 about as good.
CARD = Mistake(
    7,
    Phase.PLAY,
    parse_move("play C10"),
    parse_move("play C2"),
    0.6,
    others=((parse_move("play C6"), 0.05),),
    explanation=Explanation(Reason.CANNOT_WIN, *parse_cards("C2 C10")),
)
KUPON = Mistake(
    1,
    Phase.KUPON,
    parse_cards("CK DQ H4 S2"),
    parse_cards("C2 C6 D3 D7"),
    1.4,
    others=((parse_cards("C2 C6 C10 D3"), 0.1), (parse_cards("H3 H4 H5 H8"), 0.9)),
    explanation=Explanation(Reason.TAKES_TRUMP, count=5, other_count=4),
)
CONTRACT = Mistake(
    0,
    Phase.ANNOUNCE,
    parse_move("announce spades"),
    parse_move("announce hearts"),
    0.9,
    others=((parse_move("announce clubs"), 2.0),),
    explanation=Explanation(
        Reason.LONGEST_SUIT, suit=Suit.HEARTS, other_suit=Suit.SPADES, count=6, other_count=4
    ),
)


def party_after_a_deal(*mistakes, others=("club", "club"), **review):
    party = Party(*others)
    rig(party.match, MIXED, *map(str, MOVES))
    store_review(party.match.deals.first(), *mistakes, **review)
    return party


def party_with_puzzle(phase, game=Game.BATAK, names=NAMES):
    """Seat 0 announces the second deal, in which it and seat 1 each draw a card from seat 2."""
    party = Party("club", "club", game=game, names=names)
    first = next(seat for seat in SEATS if _with_draws(game, seat).announcer == 0)
    standings = _with_draws(game, first)
    states = [Deal.begin(standings, MIXED)]
    while (deal := states[-1]).turn is not None:
        is_call = deal.phase is Phase.ANNOUNCE
        states.append(deal.apply(parse_move("announce spades") if is_call else club_move(deal)))
    lines = [f"clubs {' '.join(map(str, standings.lines[0].tricks))}"]
    rig(party.match, MIXED, *map(str, deal.moves), after=lines, first=first)
    at = next(each for each in states if (each.phase, each.turn) == (phase, 0))
    if phase is Phase.KUPON:
        choices = list(combinations(sorted(at.hands[0]), 4))[:3]
    else:
        choices = at.legal_moves[:3]
    others, why = ((choices[2], 0.9),), CONTRACT.explanation
    mistake = Mistake(len(at.moves), phase, *choices[:2], 0.6, others=others, explanation=why)
    store_review(party.match.deals.get(position=1), mistake, draws=(0.7, 0.5, -1.2))
    return party


def _with_draws(game, first):
    start = Standings(game.rules, first)
    one, two, three = start.targets
    return start.add(Line(Announcement.CLUBS, (one + 1, two + 1, three - 2)))
