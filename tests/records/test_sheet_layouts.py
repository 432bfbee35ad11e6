"""Sheets as people lay them out, which leave no doubt."""

from datetime import UTC, datetime

import pytest

from matches.records import read_file
from matches.rules import Announcement, Contracts
from tests.games import NAMES, standings_after
from tests.records.samples import reading, refusal, sheet_of

LINES = standings_after("diamonds 10 3 3", "clubs 0 9 7", "hearts 8 3 5").lines
DEALS = ["1,Ayşe,diamonds,10,3,3", "2,Mehmet,clubs,0,9,7", "3,Işıl,hearts,8,3,5"]
HEADER = "deal,announcer,announcement,Ayşe,Mehmet,Işıl"
OTHER_DEALS = ["1,Mehmet,spades,3,8,5", "2,Işıl,spades,4,4,8", "3,Ayşe,spades,8,5,3"]


def laid_out(header, row):
    """`row` places each deal's number, announcer, trump, tricks, scores and running totals."""
    rows = (
        row.format(
            n=each.number,
            by=NAMES[each.announcer],
            trump=each.announcement,
            letter=each.announcement[0],
            t=each.tricks,
            s=each.scores,
            blank=[score or "" for score in each.scores],
            sum=each.totals,
        )
        for each in standings_after().with_lines(LINES).rows
    )
    return sheet_of(header, *rows)


TRICKS, SUMS = "{t[0]},{t[1]},{t[2]}", "{sum[0]},{sum[1]},{sum[2]}"
PLAYERS = ",".join(NAMES)
LAYOUTS = {
    "other words": laid_out(f"#,Declarer,Trumps,{PLAYERS}", "{n},{by},{trump}," + TRICKS),
    "Turkish words": laid_out(f"El No,Kozu söyleyen,Koz,{PLAYERS}", "{n},{by},{trump}," + TRICKS),
    "players first": laid_out(f"{PLAYERS},Suit,Caller", TRICKS + ",{trump},{by}"),
    "columns among the players": laid_out(
        "Bidder,Contract,Dealer,Ayşe,Tea,Mehmet,Işıl,Sum",
        "{by},{trump},x,{t[0]},2,{t[1]},{t[2]},16",
    ),
    "totals before tricks": laid_out(
        f"Bidder,Trump,Ayşe total,Mehmet total,Işıl total,{PLAYERS}",
        "{by},{trump}," + f"{SUMS},{TRICKS}",
    ),
    "tricks and scores in pairs": laid_out(
        "Oyuncu,Koz," + ",".join(f"{name} (puan),{name} (el)" for name in NAMES),
        "{by},{trump},{s[0]},{t[0]},{s[1]},{t[1]},{s[2]},{t[2]}",
    ),
    "names merged above": laid_out(
        ",,Ayşe,,Mehmet,,Işıl,\nBidder,Trump" + ",Tricks,Score" * 3,
        "{by},{trump},{t[0]},{s[0]},{t[1]},{s[1]},{t[2]},{s[2]}",
    ),
    "names below": laid_out(f"Bidder,Trump,Tricks,,\n,,{PLAYERS}", "{by},{trump}," + TRICKS),
    "a bid beside the trump": laid_out(f"Bidder,Bid,Suit,{PLAYERS}", "{by},8,{trump}," + TRICKS),
    "letters": laid_out(f"Bidder,Trump,{PLAYERS}", "{by},{letter}," + TRICKS),
    "blanks for zeros": laid_out(
        f"Bidder,Trump,{PLAYERS}", "{by},{trump},{blank[0]},{blank[1]},{blank[2]}"
    )
    + "Total,,2,-1,-1\n",
    "a game for each deal": laid_out(f"Oyun,Oyuncu,Koz,{PLAYERS}", "{n},{by},{trump}," + TRICKS),
    "a round of three deals": laid_out(f"Round,Bidder,Trump,{PLAYERS}", "1,{by},{trump}," + TRICKS),
    "one sits out": laid_out(f"Bidder,Trump,Can,{PLAYERS}", "{by},{trump},-," + TRICKS),
    "a match's label typed unevenly": sheet_of(
        f"Game,{HEADER}", *map(",".join, zip(["Game 1", "1", "n/a"], DEALS, strict=True))
    ),
    "summary rows": sheet_of(
        HEADER, *DEALS, "Average,,,6,5,5", ",,Place,1,2,2", "Winner,,Ayşe", "Tea money,,,5,0,-5"
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_same_match_unasked_and_in_the_preview(layout):
    for records in (read_file(LAYOUTS[layout].encode()), reading(LAYOUTS[layout]).records):
        assert [(each.players, each.entries) for each in records] == [(NAMES, LINES)]


def test_s_is_sinek_under_turkish_headers():
    for header, trump in (("Bidder,Trump", "spades"), ("Oyuncu,Koz", "clubs")):
        (record,) = read_file(sheet_of(f"{header},{PLAYERS}", "Ayşe,S,8,5,3").encode())
        assert record.entries[0].announcement is Announcement(trump)


def test_an_empty_row_among_scores_without_zeros_is_three_zeros():
    sheet = sheet_of(HEADER, "1,Ayşe,clubs,,,", "2,Mehmet,clubs,1,,-1", "3,Işıl,clubs,,,")
    (record,) = read_file(sheet.encode())
    assert [line.tricks for line in record.entries] == [(8, 5, 3), (4, 8, 4), None]


def unnumbered(rows):
    return [row.partition(",")[2] for row in rows]


def after(prefix, rows):
    return [f"{prefix},{row}" for row in rows]


BARE = unnumbered([HEADER, *DEALS, *OTHER_DEALS])
TWO_MATCHES = {
    "numbers begin again": sheet_of(HEADER, *DEALS, *OTHER_DEALS),
    "each with its total": sheet_of(
        HEADER, *DEALS, "Total,,,2,-1,-1", *OTHER_DEALS, "Total,,,-1,1,0", "Total,,,1,0,-1"
    ),
    "one total for both": sheet_of(HEADER, *DEALS, *OTHER_DEALS, "Total,,,1,0,-1"),
    "a header each": sheet_of("First", *BARE[:4], "", "Second", BARE[0], *BARE[4:]),
    "a match column": sheet_of(f"Maç,{BARE[0]}", *after(1, BARE[1:4]), *after(2, BARE[4:])),
    "merged dates": sheet_of(
        f"Date,{BARE[0]}",
        *(
            f"{day},{row}"
            for day, row in zip(["3.4.19", "", "", "10.4.19", "", ""], BARE[1:], strict=True)
        ),
    ),
    "numbered right through": sheet_of(
        f"Game,{HEADER}", *(f"{n // 3 + 1},{n + 1},{row}" for n, row in enumerate(BARE[1:]))
    ),
    "side by side": sheet_of(
        f"Bidder,Trump,{PLAYERS},,Bidder,Trump,{PLAYERS}",
        *map(",,".join, zip(BARE[1:4], BARE[4:], strict=True)),
    ),
}


@pytest.mark.parametrize("form", TWO_MATCHES)
def test_a_file_holds_several_matches(form):
    for records in (read_file(TWO_MATCHES[form].encode()), reading(TWO_MATCHES[form]).records):
        assert [each.position.standings.totals for each in records] == [(2, -1, -1), (-1, 1, 0)]


def test_a_whole_match_ends_though_nothing_marks_it():
    trumps = ("clubs", "diamonds", "hearts", "spades", "no trump")
    whole = [f"{name},{trump},6,5,5" for trump in trumps for name in NAMES]
    records = read_file(sheet_of(BARE[0], *whole, *BARE[4:]).encode())
    assert [len(each.entries) for each in records] == [15, 3]


FOUR = ["Bidder,Trump,Ayşe,Mehmet,Işıl,Can", *(f"{row}," for row in BARE[1:4])]


def test_a_new_match_begins_where_another_sits_out():
    records = read_file(sheet_of(*FOUR, "Can,clubs,5,,3,8", "Ayşe,clubs,8,,4,4").encode())
    assert [(each.players, each.position.standings.totals) for each in records] == [
        (NAMES, (2, -1, -1)),
        (("Ayşe", "Işıl", "Can"), (0, -1, 1)),
    ]


def test_a_rules_line_holds_until_the_next_header():
    misere = "1,Ayşe,misere,3,5,8"
    rows = ("batak-rules: contracts=six", HEADER, *DEALS, misere, HEADER, *OTHER_DEALS)
    contracts = [each.rules.contracts for each in read_file(sheet_of(*rows).encode())]
    assert contracts == [Contracts.SIX, Contracts.SIX, Contracts.FIVE]


@pytest.mark.parametrize(
    "text",
    [
        *("2019-04-23", "23.04.2019", "23.4.19", "23/04/2019", "4/23/2019", "23-Apr-19", "43578"),
        *("23 Nisan 2019 Salı", '"April 23rd, 2019"', "20190423", "2019-04-23 00:00:00"),
    ],
)
def test_a_date_is_understood_as_people_type_it(text):
    (record,) = read_file(sheet_of(f"Tarih,{HEADER}", *after(text, DEALS)).encode())
    assert record.started_at == datetime(2019, 4, 23, 12, tzinfo=UTC)


def test_a_title_dates_the_matches_below_it_which_keep_their_order():
    rows = ("Batak 3-5-8 on 5.1.2020 9:30 pm", "Printed on,1.1.2025", HEADER, *DEALS, *OTHER_DEALS)
    times = [str(each.started_at) for each in read_file(sheet_of(*rows).encode())]
    assert times == ["2020-01-05 21:30:00+00:00", "2020-01-05 21:30:01+00:00"]


def counted(headers, *columns, rows=BARE[1:]):
    numbered = (",".join(map(str, cells)) for cells in zip(*columns, rows, strict=True))
    return sheet_of(f"{headers},{BARE[0]}", *numbered)


@pytest.mark.parametrize(
    "headers", ["Round,Game", "Game,Round", "Tur,El", "Oyun,Parti", "Set,Hand", "Hand,Spiel", "A,B"]
)
@pytest.mark.parametrize("matches", [[1, 1, 1, 2, 2, 2], [7, "", "", 8, "", ""]])
def test_the_run_of_the_numbers_tells_matches_from_deals_whatever_the_headers(headers, matches):
    deals = [1, 2, 3, 1, 2, 3]
    for sheet in (counted(headers, matches, deals), counted(headers, deals, matches)):
        totals = [each.position.standings.totals for each in read_file(sheet.encode())]
        assert totals == [(2, -1, -1), (-1, 1, 0)]


def test_matches_of_two_deals_are_told_apart_too():
    sheet = counted("Round,Game", [1, 1, 2, 2], [1, 2, 1, 2], rows=[*BARE[1:3], *BARE[4:6]])
    assert [len(each.entries) for each in read_file(sheet.encode())] == [2, 2]


def test_rounds_of_three_deals_are_no_matches_where_the_deals_count_on():
    rows = [f"{name},{trump},6,5,5" for trump in ("clubs", "hearts", "spades") for name in NAMES]
    threes, longer = ([1 + index // size for index in range(9)] for size in (3, 6))
    for rounds, lengths in ((threes, [9]), (longer, [6, 3])):
        sheet = counted("Round,Game", rounds, range(1, 10), rows=rows)
        assert [len(each.entries) for each in read_file(sheet.encode())] == lengths


def test_a_match_column_counts_though_the_rows_could_be_one_match():
    sheet = counted("Game", "aaab", rows=[*BARE[1:4], "Ayşe,spades,8,5,3"])
    assert [len(each.entries) for each in read_file(sheet.encode())] == [3, 1]


@pytest.mark.parametrize(
    ("rows", "code", "row"),
    [
        ([PLAYERS, "2,-2,0", "-3,1,2"], "no-announcement-column", None),
        ([f"Oyuncu,Koz,{PLAYERS}", "Ayşe,K,8,5,3"], "letter-unclear", 2),
        ([*FOUR[:3], "Can,clubs,5,,3,8"], "fourth-player", 4),
        ([f"{PLAYERS},Bidder,Trump", "8,5,3,Ayşe,clubs", "3,8,5,Can,clubs"], "unknown-player", 3),
        ([f"{PLAYERS},Bidder,Trump,Tea", "8,5,4,Ayşe,clubs,2"], "row-sum", 2),
        ([BARE[0], BARE[1], "Mehmet,minimum,5,3,8"], "unknown-announcement", 3),
        ([HEADER, DEALS[0], *DEALS], "wrong-announcer", 3),
        ([HEADER, *DEALS, *OTHER_DEALS[:2], "3,Ayşe,spades,8,5,4"], "row-sum", 7),
    ],
)
def test_a_refusal_names_the_true_cause(rows, code, row):
    error = refusal(sheet_of(*rows))
    assert (error.code, error.row) == (code, row)
