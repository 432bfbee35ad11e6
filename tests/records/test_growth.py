"""The work on a match grows no faster than its passes."""

from matches.core.storage.deals import NO_CARDS, deal_rows
from matches.models import Match
from matches.records import write_sheet
from tests.records.counting import growth
from tests.records.samples import read, source


def passes(count):
    deals = [{"announcement": "spades", "tricks": [9, 4, 3]}, *[{"announcement": "pas"}] * count]
    return source(*deals, rules={"passes": "unlimited"})


def test_reading_a_record():
    assert growth(lambda count: lambda: read(passes(count)), 100) < 4.2


def test_reading_a_sheet():
    def reading(count):
        sheet = write_sheet(read(passes(count)))
        return lambda: read(sheet)

    assert growth(reading, 100) < 4.2


def test_making_the_rows_to_store():
    def making(count):
        record = read(passes(count))
        cards = [NO_CARDS] * len(record.remarks)
        entries = record.position.standings, record.remarks, cards, [()] * len(cards)
        return lambda: list(deal_rows(Match(), *entries))

    assert growth(making, 100) < 4.2
