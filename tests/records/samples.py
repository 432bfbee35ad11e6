"""Small files of each kind, and ways to read them."""

import json

import pytest

from matches.records import Record, RecordError, read_file
from matches.records.files import open_file
from matches.records.sheet_games import Topic
from matches.records.sheet_reading import read_sheets
from matches.rules import Announcement, Line, Phase, Standings
from matches.rules.cards import format_cards
from matches.rules.replay import Played
from tests.games import NAMES, dealt_with, random_match, standings_after

SHEET = """\
deal,announcer,announcement,Ayşe,Mehmet,Işıl
1,Ayşe,pas,,,
1,Ayşe,spades,9,4,3
2,Mehmet,no-trump,1,12,3
3,Işıl,hearts,7,3,6
"""
BULGARIAN = """\
Блато, 28.12.2026 г.
№;Играч на 8;Игра;Йордан;Петя;Щерю
1;Йордан;пас;;;
1;ЙОРДАН;Пики;9;4;3
2;Петя;без коз;1;12;3
3;Щерю;спатия;7;3;6
Общо;;;1;3;-4
;;Място;2;1;3
"""
POLISH = """\
Data;Gra;Rozdanie;Rozgrywający;Atu;Łukasz (lewy);Żaneta (lewy);Staś (lewy)
28 grudnia 2026;1;1;Łukasz;pas;;;
;1;1;Lukasz;pik;9;4;3
;1;2;Żaneta;BA;1;12;3
;1;3;Stas;żołądź;7;3;6
;;;;Łącznie;17;19;12
;;;;Średnia;6;6;4
"""
SHEET_LINES = standings_after("pas", "spades 9 4 3", "no-trump 1 12 3", "hearts 7 3 6").lines


def source(*deals, **keys):
    required = {"format": "batak-record/1", "players": list(NAMES), "first_announcer": 0}
    return {**required, "deals": list(deals), **keys}


def with_cards(*moves):
    """Ayşe holds ♠A and ♥A, Mehmet ♥K and ♣2, Işıl ♥Q, and the kupon ♠K."""
    dealt = dealt_with("SA HA", "HK C2", "HQ", kupon="SK")
    hands = [format_cards(hand) for hand in dealt.hands]
    return {"hands": hands, "kupon": format_cards(dealt.kupon), "moves": list(moves)}


def random_record(rng, rules=None):
    """A whole match, played with cards."""
    deals = [deal for deal in random_match(rng, rules) if deal.phase is Phase.OVER]
    start = deals[0].standings
    entries = tuple(Played(deal.dealt, deal.moves) for deal in deals)
    return Record(NAMES, start.first_announcer, start.rules, entries)


def random_sheet(rng, rules):
    """A whole match, kept for real cards."""
    standings = Standings(rules, rng.randrange(3))
    while not standings.finished:
        announcement = rng.choice(standings.remaining(standings.announcer))
        takers = rng.choices(range(3), standings.targets, k=16)
        tricks = None if announcement is Announcement.PAS else tuple(map(takers.count, range(3)))
        standings = standings.add(Line(announcement, tricks))
    return Record(NAMES, standings.first_announcer, rules, standings.lines, kind="sheet")


def sheet_of(*rows):
    return "".join(f"{row}\n" for row in rows)


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def read(content, **answers):
    (record,) = read_file(as_bytes(content), **answers)
    return record


def reading(content, **answers):
    """As the preview reads a sheet."""
    way = {Topic(topic): answer for topic, answer in answers.items()}
    return read_sheets(open_file(as_bytes(content)).tabs, way)


def refusal(content, **answers):
    with pytest.raises(RecordError) as caught:
        read_file(as_bytes(content), **answers)
    return caught.value
