"""The lessons' fixed cards. The rules play each deal from the dealing to where it is taken up."""

from matches.rules import Announcement, Deal, Dealt, Line, Play, Standings, parse_move
from matches.rules.cards import DECK, parse_cards

YOU, ADA, EFE = 0, 1, 2
NAMES = ("", "Ada", "Efe")


def _ending(caller: int, call: str, hands: tuple[str, str, str], kupon: str, played: str) -> Deal:
    """A first deal with only its last tricks left."""
    deal = Deal.begin(Standings(first_announcer=caller), Dealt.parse(hands, kupon))
    return _after(deal, f"announce {call}", "start").apply_all(map(Play, parse_cards(played)))


def _opening(standings: Standings, hand: str, kupon: str) -> Deal:
    """The cards that are not the learner's or the kupon's go to Ada and Efe by turns."""
    own, left_over = parse_cards(hand), parse_cards(kupon)
    rest = tuple(card for card in DECK if card not in own + left_over)
    return Deal.begin(standings, Dealt((own, rest[::2], rest[1::2]), left_over))


def _after(deal: Deal, *moves: str) -> Deal:
    return deal.apply_all(map(parse_move, moves))


# Left in the hands: SA SK S7 H9 H4, HK HJ SJ S9 C8, and H5 SQ DA D6 C3.
FOLLOWING_SUIT = _ending(
    ADA,
    "no-trump",
    (
        "CJ C5 C4 DQ D9 D5 D3 H10 H9 H6 H4 SA SK S7 S6 S3",
        "CA CQ C10 C8 C7 DK DJ D7 HK HJ H8 H2 SJ S10 S9 S2",
        "C9 C6 C3 C2 DA D10 D8 D6 D4 D2 HQ H7 H5 SQ S8 S4",
    ),
    "S5 HA CK H3",
    "DK D8 D9 DJ D2 D3 C10 C2 C5 H8 H7 H10 DQ D7 D4 H6 H2 HQ S4 S3 S2 D10 D5 CQ C9 CJ CA S10 S8 "
    "S6 C7 C6 C4",
)
# Left: H9 H4 C7 DQ D3, CA C4 S9 S6 D8, and H6 SA SJ DK D5.
TRUMPING = _ending(
    ADA,
    "hearts",
    (
        "CK CJ C10 C7 C6 C5 DQ D4 D3 D2 HA H9 H5 H4 H3 S5",
        "CA C9 C8 C4 C3 C2 D10 D9 D8 HK HJ SK S9 S8 S6 S2",
        "CQ DA DK D7 D6 D5 HQ H10 H8 H7 H6 SA SQ SJ S4 S3",
    ),
    "H2 S7 S10 DJ",
    "D10 D6 D2 HK H8 H3 C8 CQ CJ S4 S5 S2 H5 HJ H7 C3 DA C5 HA S8 H10 C6 C2 SQ C10 C9 HQ S3 CK SK "
    "D9 D7 D4",
)
# Left: DK D5, D8 C4, and D10 C9. The tricks stand at 4, 3 and 7.
LAST_TRICKS = _ending(
    EFE,
    "spades",
    (
        "CJ C8 C3 DK DQ D7 D5 D2 HK H10 H4 SK S9 S8 S7 S2",
        "CK C7 C6 C5 C4 C2 DJ D8 D4 D3 HJ H9 H2 SA S5 S3",
        "CA CQ C10 C9 DA D10 D9 D6 HQ H8 H6 H3 SQ SJ S6 S4",
    ),
    "S10 HA H5 H7",
    "H8 HK HJ SK S3 SQ C3 C5 CA D6 DQ D3 H4 H9 H3 CK C10 C8 C7 CQ CJ HQ H10 H2 DA D2 DJ S4 S8 SA "
    "S5 SJ S7 D9 D7 D4 H6 S9 C2 S2 C6 S6",
)

FIRST_CALL = _opening(
    Standings(), "SA SK SQ S9 S7 S5 S3 HK H8 H3 CQ C7 C4 D9 D6 D2", kupon="D4 SJ C5 HA"
)
# Everyone has made their target exactly, so there are no draws to explain yet.
SECOND_CALL = _opening(
    Standings()
    .add(Line(Announcement.SPADES, (8, 5, 3)))
    .add(Line(Announcement.CLUBS, (3, 8, 5)))
    .add(Line(Announcement.DIAMONDS, (5, 3, 8))),
    "SA SJ S10 S8 S6 S2 HA HQ H10 H7 H4 C9 C5 DK D8 D3",
    kupon="H2 C3 D5 S4",
)
KUPON = _after(FIRST_CALL, "announce spades")

_ONE_OVER = Standings(first_announcer=EFE).add(Line(Announcement.SPADES, (6, 3, 7)))
DRAWING = _after(
    _opening(_ONE_OVER, "SQ S8 S3 HA HK HJ H9 H6 H4 CA CK DJ D10 D7 D5 D2", kupon="S2 C2 C3 D3"),
    "announce hearts",
    "start",
)
DRAWN_FROM = _after(
    _opening(
        _ONE_OVER.add(Line(Announcement.HEARTS, (7, 6, 3))),
        "SK S10 S7 S4 HQ H9 H8 H5 H2 CJ C6 C3 DA D9 D6 D4",
        kupon="S2 S3 H3 C2",
    ),
    "announce clubs",
    "start",
)
