"""Uses every name of 1.0's public Python interface. output.txt is what 1.0 printed.

A later version may choose other moves, reword sentences and judge a deal differently, so of
those only the form is printed.
"""

import json
import os
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from matches.bots import Level, choose_move
from matches.bots.hints import Hint, Reason, hint_for
from matches.bots.review import DealReview, Mistake, SeatReview, run_slice, slice_count, summarise
from matches.records import (
    MAX_FILE_BYTES,
    MAX_NOTE_LENGTH,
    Flaw,
    Record,
    RecordError,
    Remark,
    clean_note,
    exact_fingerprint,
    fingerprint,
    parse_record,
    read_file,
    read_record,
    record_as_json,
    verdict,
    write_notebook,
    write_record,
    write_sheet,
)
from matches.rules import (
    Announce,
    Announcement,
    Card,
    Deal,
    Dealt,
    Draw,
    Entitlement,
    Fault,
    HouseRules,
    IllegalError,
    Line,
    Move,
    MustBeat,
    Passes,
    Phase,
    Play,
    RuleError,
    SeatView,
    Standings,
    Start,
    Stop,
    Suit,
    Swap,
    UnreadableError,
    parse_move,
)

HERE = Path(__file__).parent
NAMES = ("Ayşe", "Mehmet", "Işıl")
HANDS = (
    "SA SK SQ S9 S7 S5 H9 H8 H7 H6 DA D6 D5 C9 C8 C7",
    "SJ S10 S4 S3 DK DQ D10 D9 D4 D3 CA CQ C10 C6 C5 C4",
    "S8 S6 S2 HA H5 H4 H3 H2 DJ D8 D7 D2 CK CJ C3 C2",
)
KUPON = "H10 HJ HQ HK"


def show(label, *values):
    print(f"{label}:", *(json.dumps(each, ensure_ascii=False, default=str) for each in values))


def show_items(label, mapping):
    for key in sorted(mapping):
        if isinstance(mapping[key], dict):
            show_items(f"{label} {key}", mapping[key])
        else:
            show(f"{label} {key}", mapping[key])


def text(things):
    return " ".join(map(str, things))


def refusal(kind, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except kind as error:
        return error
    raise SystemExit(f"{function.__name__} refused nothing")


def members():
    for kind in (Announcement, Suit, Passes, MustBeat, Phase, Fault, Flaw, Level, Reason):
        show_items(kind.__name__, {member.name: member.value for member in kind})


def show_standings(label, standings):
    show(f"{label} lines", [(line.announcement, line.tricks) for line in standings.lines])
    show(f"{label} result", standings.totals, standings.places)
    show(f"{label} progress", standings.deals_played, standings.finished)
    show(f"{label} remaining", [text(standings.remaining(seat)) for seat in range(3)])
    if not standings.finished:
        show(f"{label} next", standings.announcer, standings.dealer, standings.targets)
        show(f"{label} draws", [(draw.by, draw.source, draw.cards) for draw in standings.draws])


def keep_score():
    show_items("usual rules", HouseRules().as_dict())
    rules = HouseRules(
        passes=Passes.UNLIMITED, draw_first=True, must_trump=True, must_beat=MustBeat.TRUMPS
    )
    show("rules", rules.passes, rules.draw_first, rules.must_trump, rules.must_beat)
    show("rules parse", HouseRules.parse(rules.as_dict()) == rules)

    standings = Standings(rules, first_announcer=1).announce(Announcement.PAS)
    standings = standings.announce(Announcement.CLUBS).score([6, None, 7])
    standings = standings.add(Line(Announcement.NO_TRUMP, (1, 9, 6)))
    show_standings("running", standings)
    first = standings.draws[0]
    same = Entitlement(by=first.by, source=first.source, cards=first.cards)
    show("values", standings.rules == rules, first == same)
    while not standings.finished:
        contract = min(set(standings.remaining(standings.announcer)) - {Announcement.PAS})
        standings = standings.announce(contract).score([standings.deals_played % 7, 5, None])
    show_standings("finished", standings)


def show_view(label, view):
    show(f"{label} is", isinstance(view, SeatView), view.seat, view.phase, view.turn, view.trump)
    show(f"{label} cards", text(view.hand), text(view.kupon), text(view.played))
    show(f"{label} score", view.won, view.standings.targets)
    show(f"{label} moves", sorted(map(str, view.legal_moves)))


def play():
    """Returns the deal at each of its phases."""
    card = Card.parse("HA")
    show("card", card.suit, card.rank, str(card), Card.parse("C2").rank)
    shuffled = Dealt.shuffled(Random(1))
    show("shuffled", [len(hand) for hand in shuffled.hands], len(shuffled.kupon))
    dealt = Dealt.parse(HANDS, KUPON)
    show("dealt", [sorted(map(str, hand)) for hand in dealt.hands], text(dealt.kupon))

    moves = (
        Announce(Announcement.SPADES),
        Swap(Card.parse("HK"), Card.parse("C7")),
        Start(),
        Draw(1, Suit.DIAMONDS),
        Stop(),
        Play(Card.parse("SA")),
    )
    for move in moves:
        show("move", str(move), parse_move(str(move)) == move, isinstance(move, Move))
    start = Deal.begin(Standings(first_announcer=2).add(Line(Announcement.CLUBS, (7, 1, 8))), dealt)
    deals = [start.apply_all(moves[:count]) for count in (0, 2, 4, 6)]
    for deal in deals:
        for seat in (0, 1, None):
            show_view(f"{deal.phase} view {seat}", deal.view(seat))
    while deal.phase is not Phase.OVER:
        deal = deal.apply(min(deal.legal_moves, key=str), by=deal.turn)
    show("over", deal.turn, text(deal.moves))
    show_standings("outcome", deal.outcome)

    for kind, error in (
        (UnreadableError, refusal(RuleError, parse_move, "play Z9")),
        (UnreadableError, refusal(RuleError, HouseRules.parse, {"jokers": True})),
        (IllegalError, refusal(RuleError, start.apply, moves[0], by=2)),
        (IllegalError, refusal(RuleError, deals[-1].apply, Play(Card.parse("CA")))),
    ):
        show("refused", isinstance(error, kind), error.fault)
        show_items("refused with", error.details)
    return [*deals, deal]


def files():
    """Returns a refusal."""
    clubs, hearts = Line(Announcement.CLUBS, (6, 3, 7)), Line(Announcement.HEARTS, (2, 10, 4))
    record = Record(
        NAMES,
        first_announcer=1,
        rules=HouseRules(must_trump=True),
        entries=(Line(Announcement.PAS), clubs, hearts, Line(Announcement.SPADES)),
        remarks=(Remark(), Remark(note=clean_note("  çay \n molası "), was=hearts)),
        id="kept",
        started_at=datetime(2026, 3, 1, 22, 30, tzinfo=UTC),
    )
    show("remark", record.remarks[1].note, record.remarks[1].was == hearts)
    show("limits hold", MAX_NOTE_LENGTH >= 140, MAX_FILE_BYTES >= 67_108_864)
    show_items("as json", record_as_json(record))
    show("read", read_record(write_record(record)) == record)
    show("parse", parse_record(record_as_json(record)) == record)
    both = (record, replace(record, id="other"))
    show("notebook", read_file(write_notebook(both)) == both)
    for language in ("en", "tr"):
        sheet = write_sheet(record, language)
        show(f"sheet {language}", sheet.decode(), fingerprint(read_file(sheet)[0]))
    for each in (record, *read_file((HERE / "notebook.json").read_bytes())):
        show(f"{each.id} fingerprints", fingerprint(each), exact_fingerprint(each))
        show_items(f"{each.id} verdict", verdict(each))

    with_cards = {"hands": list(HANDS), "kupon": KUPON, "moves": ["announce spades", "start"]}
    running = record_as_json(Record(NAMES)) | {"deals": [with_cards]}
    position = parse_record(running).position
    show("position", position.standings.deals_played, position.deal.phase, position.deal.turn)
    with_cards["moves"].append("play CA")
    for data in (
        b"",
        json.dumps({"format": "batak-notebook/1", "matches": [running]}).encode(),
        write_sheet(record, "en").replace(b";10;", b";11;"),
    ):
        error = refusal(RecordError, read_file, data)
        show("refused file", error.code, error.row, error.match, error.entry, error.move)
    return error


def bots(deals):
    """Returns a hint."""
    for deal in deals:
        view = deal.view(deal.turn)
        chosen = [choose_move(view, level, seed=1) for level in ("beginner", "club", Level.EXPERT)]
        show(f"{deal.phase} bots", [move in view.legal_moves for move in chosen])
    hint = hint_for(view, seed=1)
    show("hint", isinstance(hint, Hint), isinstance(hint.reason, Reason), hint.move == chosen[-1])
    show("hint has", [hasattr(hint, name) for name in ("suit", "card", "seat", "count")])
    return hint


def reviews():
    deal = Deal.begin(Standings(), Dealt.parse(HANDS, KUPON)).apply(Announce(Announcement.PAS))
    review = summarise(deal, [run_slice(deal, index) for index in range(slice_count(deal))])
    show("review", DealReview.from_json(review.as_json()) == review)
    show("review seats", [(seat.par, seat.decisions) for seat in review.seats])

    stored = json.loads((HERE / "facts.json").read_text())["finished_table"]["first_review"]
    review = DealReview.from_json(stored)
    show("stored review", review.as_json() == stored)
    for seat in review.seats:
        show("seat", isinstance(seat, SeatReview), seat.par, seat.decisions)
        for each in seat.mistakes:
            show("mistake", isinstance(each, Mistake), each.index, each.phase, each.cost)
            show("choice", str(each.chosen), str(each.preferred))


def sentences(hint, error):
    """The one part that needs Django's settings."""
    import django
    from django.utils import translation

    from matches.wording.hints import explain_hint
    from matches.wording.records import explain_file

    os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
    django.setup()
    said = set()
    for language in ("en", "tr"):
        with translation.override(language):
            said |= {explain_hint(hint, NAMES), explain_file(error)}
            show(f"{language} names the row", str(error.row) in explain_file(error))
    show("different sentences", len(said))


if __name__ == "__main__":
    members()
    keep_score()
    *running, _finished = play()
    error = files()
    hint = bots(running)
    reviews()
    sentences(hint, error)
