"""Every phase of the table from seat 0, each with as much on the screen as it can have."""

from matches.rules import Game
from tests.games import dealt_with

from .party import ALL_BUT_THE_LAST, CERTAIN, MIXED, Party, rig

PLAYING = ("announce spades", "start")
ONE_TRICK = (*PLAYING, "play H3", "play HK", "play H6", "play CA", "play C3")
LOW_CARDS = dealt_with(
    "SA SK S9 S4 H2 H3 H4 H5 C2 C3 C4 C5 D2 D3 D4 D5",
    "HA HQ H9 H8 CA CQ C9 C8 DA DQ D9 D8 SQ SJ S8 S3",
    kupon="S2 H6 C6 D6",
)
SEVEN_DRAWS = (
    *("draw 1 hearts", "draw 1 clubs"),
    *("draw 2 hearts", "draw 2 clubs", "draw 2 diamonds", "draw 2 diamonds", "draw 2 hearts"),
)
DRAWN = (*SEVEN_DRAWS, "stop")
DRAWN_FROM = (
    *PLAYING,
    *(f"draw 0 {suit}" for suit in ["hearts"] * 3 + ["diamonds"] * 2 + ["clubs"] * 2),
    *("play CA", "play C3"),
)

# Seat 0 calls next, and may draw three cards from seat 1 and eight from seat 2.
OWED = {"after": ["clubs 16 0 0"], "first": 2}
OWING = {"after": ["hearts 5 3 8", "pas", "clubs 3 8 5", "clubs 9 0 7", "diamonds 2 4 10"]}
EARLY_DRAWS = {"game": Game.SERGEANT_MAJOR, "knockout": 0, "race_to": 20, "contracts": "six"}

# The cards, the moves, the sheet before them, and the rules.
POSITIONS = {
    "announce": (MIXED, (), {**OWING, "first": 2}, {}),
    "seven announcements": (MIXED, (), {**OWING, "first": 2}, {"contracts": "six"}),
    "announce on six": (MIXED, (), {}, {"game": Game.POLISH}),
    "announce after draws": (LOW_CARDS, DRAWN, OWED, EARLY_DRAWS),
    "kupon": (MIXED, ("announce spades", "swap CK C2"), OWED, {}),
    "kupon after draws": (LOW_CARDS, ("announce spades", *DRAWN), OWED, {"draw_first": True}),
    "bury after draws": (LOW_CARDS, (*DRAWN, "announce spades"), OWED, EARLY_DRAWS),
    "draw": (LOW_CARDS, (*PLAYING, *SEVEN_DRAWS), OWED, {}),
    "lead after draws": (LOW_CARDS, (*PLAYING, *DRAWN), OWED, {}),
    "drawn from": (MIXED, DRAWN_FROM, {"after": ["clubs 1 12 3"]}, {}),
    "lead in a knockout": (MIXED, PLAYING, {}, {"knockout": 12}),
    "follow": (MIXED, ONE_TRICK, {}, {}),
    "claim": (CERTAIN, PLAYING, {}, {}),
    "result": (CERTAIN, PLAYING, {}, {}),
    "final": (CERTAIN, PLAYING, {"after": ALL_BUT_THE_LAST, "first": 1}, {}),
}


def party_at(name, other="club"):
    dealt, moves, sheet, rules = POSITIONS[name]
    party = Party(other, other, **rules)
    rig(party.match, dealt, *moves, **sheet)
    if name in ("result", "final"):
        party.post(0, "claim")
    if name == "final":
        party.post(0, "tap-on", number=party.match.deals_played)
    return party
