from datetime import UTC, datetime, timedelta

import pytest

from matches.core.web.time_zone import ZONE_COOKIE
from matches.models import Match, Notebook
from matches.notebook.views import pages
from tests.core.helpers import make_sheet

from .helpers import finished_sheet, make_table, url

LATE_EVENING = datetime(2026, 3, 1, 22, 30, tzinfo=UTC)


def test_it_holds_both_kinds_and_nobody_elses(client, other):
    own = {make_sheet(client), make_table(client)}
    make_sheet(other)
    assert set(client.get(url("list")).context["page"]) == own


def test_it_is_paged_with_the_newest_first(client, django_assert_num_queries):
    matches = [make_sheet(client) for _ in range(21)]
    for age, match in enumerate(matches):
        Match.objects.filter(pk=match.pk).update(started_at=LATE_EVENING - timedelta(days=age))
    with django_assert_num_queries(6):
        assert list(client.get(url("list")).context["page"]) == matches[:20]
    assert list(client.get(url("list"), {"page": 2}).context["page"]) == matches[20:]
    assert list(client.get(url("list"), {"page": "x"}).context["page"]) == matches[:20]


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Europe/Istanbul", "2 March 2026, 01:30"),
        ("America/New_York", "1 March 2026, 17:30"),
        *((unknown, "1 March 2026, 22:30") for unknown in ("", "Europe", "Mars/Base", "x" * 300)),
        pytest.param("a/" * 400 + "a", "1 March 2026, 22:30", id="400 folders deep"),
        pytest.param("a." * 400 + "a/a", "1 March 2026, 22:30", id="400 packages deep"),
    ],
)
def test_dates_are_in_the_readers_time_zone(client, zone, shown):
    match = make_sheet(client)
    Match.objects.update(started_at=LATE_EVENING)
    client.cookies[ZONE_COOKIE] = zone
    assert shown in client.get(url("list")).text
    assert shown in client.get(url("summary", match)).text


def test_a_match_with_moves_taken_back_is_marked(client):
    finished_sheet(client, 1, 0, -1)
    assert "Moves taken back" not in client.get(url("list")).text
    Match.objects.update(taken_back=True)
    assert "Moves taken back" in client.get(url("list")).text


@pytest.mark.parametrize("page", ["list", "statistics", "upload", "devices", "download"])
def test_looking_stores_nothing(client, page):
    assert client.get(url(page)).status_code == 200
    assert not Notebook.objects.exists()


def test_old_sheets_are_offered_at_the_end_of_the_list(client, monkeypatch):
    monkeypatch.setattr(pages, "MATCHES_PER_PAGE", 1)
    offered = []
    for _ in range(3):
        offered.append('id="old-sheets"' in client.get(url("list")).text)
        make_sheet(client)
    assert offered == [True, True, False]


def test_names_that_begin_alike_stay_apart(client):
    make_sheet(client, names=("Abdurrahman Yıldırım", "Abdurrahman Yılmazer", "Can"))
    page = client.get(url("list")).text
    assert "<span>A. Yıl</span><span>dırım</span>" in page
    assert "<span>A. Yıl</span><span>mazer</span>" in page
