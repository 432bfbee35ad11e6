"""A table with one finished deal, and a made-up review of it."""

from matches.bots.review import Mistake
from matches.rules import Deal, Phase, Standings, parse_move
from matches.rules.cards import parse_cards
from tests.games import after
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
)
KUPON = Mistake(
    1,
    Phase.KUPON,
    parse_cards("CK DQ H4 S2"),
    parse_cards("C2 C6 D3 D7"),
    1.4,
    others=((parse_cards("C2 C6 C10 D3"), 0.1), (parse_cards("H3 H4 H5 H8"), 0.9)),
)
CONTRACT = Mistake(
    0,
    Phase.ANNOUNCE,
    parse_move("announce spades"),
    parse_move("announce hearts"),
    0.9,
    others=((parse_move("announce clubs"), 2.0),),
)


def party_after_a_deal(*mistakes, others=("club", "club"), **review):
    party = Party(*others)
    rig(party.match, MIXED, *map(str, MOVES))
    store_review(party.match.deals.first(), *mistakes, **review)
    return party
