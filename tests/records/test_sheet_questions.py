"""Sheets that can be read in more than one way."""

import pytest

from matches.records import RecordError
from tests.games import NAMES
from tests.records.samples import read, reading, refusal, sheet_of

HEADER = "deal,announcer,announcement,Ayşe,Mehmet,Işıl"
DEALS = ["1,Ayşe,diamonds,10,3,3", "2,Mehmet,clubs,2,8,6"]
RUNNING = sheet_of(HEADER, "1,Ayşe,diamonds,2,-2,0", "2,Mehmet,clubs,1,-2,1")
UNNUMBERED = [row.partition(",")[2] for row in (HEADER, *DEALS)]


def totals(record):
    return record and dict(zip(record.players, record.position.standings.totals, strict=True))


def offered(sheet, **answers):
    question = reading(sheet, **answers).question
    return question.topic, {answer: totals(each) for answer, each in question.options.items()}


RIGHT = {"Ayşe": 1, "Mehmet": -2, "Işıl": 1}


@pytest.mark.parametrize(
    ("sheet", "topic", "answer", "code"),
    [
        *(
            (sheet, "numbers", "running", "running-totals")
            for sheet in (
                RUNNING,
                f"{RUNNING}Total,,,1,-2,1\n",
                sheet_of(HEADER, DEALS[0], "2,Mehmet,clubs,12,11,9"),
            )
        ),
        (
            sheet_of("Bidder,Trump,Ayşe,Işıl,Mehmet", "Ayşe,clubs,10,3,3", "Mehmet,clubs,2,6,8"),
            *("order", "other-seats", "wrong-announcer"),
        ),
        (
            sheet_of("Koz,Işıl,Mehmet,Ayşe", "karo,3,3,10", "sinek,6,8,2"),
            *("first", "210", "no-announcer-column"),
        ),
        (
            sheet_of("Oyuncu,Koz,Ayşe,Mehmet,Işıl", "Ayşe,H,10,3,3", "Mehmet,S,2,8,6"),
            *("letters", "en", "letter-unclear"),
        ),
        (
            sheet_of(*UNNUMBERED, "", *UNNUMBERED[1:]),
            *("gaps", "new-match", "wrong-announcer"),
        ),
    ],
)
def test_the_preview_asks_what_a_program_is_refused(sheet, topic, answer, code):
    asked, options = offered(sheet)
    assert (asked, options[answer]) == (topic, RIGHT)
    answered = reading(sheet, **{topic: answer})
    assert list(map(totals, answered.records)) == [RIGHT]
    assert topic in [question.topic for question in answered.settled]
    error = refusal(sheet)
    assert (error.code, error.question, list(error.answers)) == (code, topic, list(options))
    assert totals(read(sheet, **{topic: answer})) == RIGHT


def test_numbers_that_fit_both_ways_are_refused_where_the_readings_part():
    each_deal = {"Ayşe": 3, "Mehmet": -4, "Işıl": 1}
    error = refusal(RUNNING)
    assert (error.row, list(map(totals, error.readings))) == (3, [each_deal, RIGHT])
    assert totals(read(RUNNING, numbers="each-deal")) == each_deal


def with_numbers(*rows):
    calls = (f"{name},{trump}" for trump in ("clubs", "hearts") for name in NAMES)
    return sheet_of(UNNUMBERED[0], *map(",".join, zip(calls, rows, strict=False)))


@pytest.mark.parametrize(
    ("rows", "scores"),
    [
        (["2,-2,0", "1,,1"], [(2, -2, 0), (-1, 0, 1)]),
        (["2,-2,", "1,-,1", ",-1,0"], [(2, -2, 0), (-1, 0, 1), (0, 1, -1)]),
        (["2,-2,", ",,", "1,,1", ",,"], [(2, -2, 0), (0, 0, 0), (-1, 0, 1)]),
        (["10,3,3", ",12,10"], [(2, -2, 0), (-3, 1, 2)]),
        (["2,-2,", ",-1,1"], [(2, -2, 0), (-2, 1, 1)]),
    ],
    ids=["blank", "dash", "empty row", "tricks", "a blank that is a total of 0"],
)
def test_a_running_total_may_be_left_blank_where_it_has_not_changed(rows, scores):
    deals = read(with_numbers(*rows), numbers="running").position.standings.rows
    assert [deal.scores for deal in deals if deal.tricks] == scores


def test_empty_cells_among_scores_are_confirmed_unless_a_totals_row_does_that():
    sheet = with_numbers("6,-4,-2", "-1,1,", "1,-2,1")
    error = refusal(sheet)
    assert (error.code, error.row, list(error.answers)) == ("blank-unclear", 3, ["each-deal"])
    assert read(sheet, numbers="each-deal") == read(f"{sheet}Total,,6,-5,-1\n")
    assert refusal(sheet, numbers="running").code == "score-range"


def test_a_slip_among_running_totals_is_named_at_its_own_row():
    error = refusal(with_numbers("10,3,3", "12,11,9", "17,14,18"))
    assert (error.code, error.row) == ("row-sum", 4)


@pytest.mark.parametrize(
    ("answers", "kind"),
    [
        ({"number": "running"}, TypeError),
        ({"numbers": "yes"}, ValueError),
        ({"columns": "announcement,player,player"}, ValueError),
    ],
)
def test_a_mistyped_answer_is_not_passed_over(answers, kind):
    with pytest.raises(kind, match=next(iter(answers))):
        read(RUNNING, **answers)


def test_a_totals_row_settles_that_they_are_scores():
    assert reading(f"{RUNNING}Total,,,3,-4,1\n").question is None


def test_a_slip_is_named_rather_than_the_way_of_keeping_score():
    sheet = sheet_of(HEADER, "1,Ayşe,clubs,8,5,3", "2,Işıl,clubs,3,5,8", "3,Mehmet,clubs,5,8,4")
    with pytest.raises(RecordError) as caught:
        reading(sheet)
    assert (caught.value.code, caught.value.row, refusal(sheet).row) == ("row-sum", 4, 3)


def test_an_answer_holds_only_for_the_matches_that_raise_its_question():
    sheet = sheet_of(HEADER, *DEALS, "1,Ayşe,clubs,8,5,3", "2,Işıl,clubs,3,5,8")
    records = reading(sheet, order="other-seats").records
    assert [each.players[1] for each in records] == ["Mehmet", "Işıl"]


def test_a_faulty_match_is_left_out_and_the_others_are_read():
    read = reading(sheet_of(HEADER, "1,Ayşe,clubs,8,5,3", "2,Mehmet,clubs,9,9,9", *DEALS))
    assert [(error.code, error.row) for error in read.left_out] == [("row-sum", 3)]
    assert list(map(totals, read.records)) == [RIGHT]


def dated(*days):
    return sheet_of(f"date,{HEADER}", *(f"{day},{row}" for day in days for row in DEALS))


def days(sheet, **answers):
    return [
        each.started_at and f"{each.started_at:%m-%d}" for each in reading(sheet, **answers).records
    ]


def test_day_and_month_are_asked_about_unless_another_date_shows_their_order():
    assert list(offered(dated("3/4/2019"))[1]) == ["day-first", "month-first"]
    assert days(dated("3/4/2019"), dates="month-first") == ["03-04"]
    assert days(dated("3/4/2019", "13/4/2019")) == ["04-03", "04-13"]
    assert days(dated("3/4/2019", "4/13/2019")) == ["03-04", "04-13"]


def test_a_program_is_refused_an_unclear_date_until_it_gives_the_order():
    error = refusal(dated("3/4/2019"))
    assert (error.code, error.row) == ("date-unclear", 2)
    assert error.answers == {"day-first": "2019-04-03", "month-first": "2019-03-04"}
    assert read(dated("3/4/2019"), dates="month-first").started_at.month == 3


def test_what_is_no_date_is_reported():
    assert (days(dated("31.02.2019")), reading(dated("31.02.2019")).not_dates) == (
        [None],
        ["31.02.2019"],
    )


@pytest.mark.parametrize("header", ["Nr.,Wer,Farbe", "Nr.,Wer,Trump"])
def test_columns_with_unknown_headers_are_guessed_and_can_be_pointed_at(header):
    sheet = sheet_of("Skatclub", f"{header},Ayşe,Mehmet,Işıl", *DEALS)
    roles = reading(sheet).question.table.guessed_roles
    assert roles == ["deal", "announcer", "announcement", "player", "player", "player"]
    assert list(map(totals, reading(sheet, columns=",".join(roles)).records)) == [RIGHT]
    assert (refusal(sheet).code, refusal(sheet).row) == ("columns-unclear", 2)
    assert totals(read(sheet, columns=",".join(roles))) == RIGHT

    again = reading(sheet, columns="player,announcer,announcement,player,player,").question
    assert (again.topic, again.cause.row) == ("columns", 3)
