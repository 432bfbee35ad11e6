from datetime import UTC, datetime

import pytest
from django.test import Client

from matches.core.web.time_zone import ZONE_COOKIE
from matches.models import Match, Role
from tests.core.helpers import make_sheet

from .helpers import let_in, make_table, url


def opened(client, match):
    """Sends the form as it was shown, with another date."""
    page = client.get(url("date", match)).text
    seen = page.split('name="seen" value="')[1].split('"')[0]
    return lambda when: client.post(url("date", match), {"started_at": when, "seen": seen})


def date_of(match):
    return Match.objects.get(pk=match.pk).started_at


def test_the_date_is_read_in_the_senders_zone_and_a_repeat_is_success(client):
    table = make_table(client)
    client.cookies[ZONE_COOKIE] = "Europe/Istanbul"
    save = opened(client, table)
    for _ in range(2):
        assert save("2019-05-01T00:30").url == url("summary", table)
    assert date_of(table) == datetime(2019, 4, 30, 21, 30, tzinfo=UTC)
    assert 'value="2019-05-01T00:30"' in client.get(url("date", table)).text
    # Or the card that is on its way would be refused.
    assert Match.objects.get().version == table.version


def test_the_second_of_two_phones_is_told_and_may_insist(client, other):
    match = make_sheet(client)
    let_in(other, match, Role.KEEP)
    late = opened(other, match)
    opened(client, match)("2019-05-01T20:00")
    refused = late("2020-01-01T20:00")
    assert (refused.status_code, date_of(match).year) == (409, 2019)
    assert "1 May 2019, 20:00" in refused.text
    assert 'name="seen" value="2019-05-01T20:00:00+00:00"' in refused.text
    opened(other, match)("2020-01-01T20:00")
    assert date_of(match).year == 2020


def test_only_a_keeper_or_the_host_may(client, other):
    sheet, table = make_sheet(client), make_table(client, friend=other)
    let_in(other, sheet, Role.WATCH)
    for match in (sheet, table):
        sent = {"started_at": "2019-05-01T20:00", "seen": match.started_at.isoformat()}
        assert other.post(url("date", match), sent).status_code == 403
        assert Client().post(url("date", match), sent).status_code == 404
        assert url("date", match) not in other.get(url("summary", match)).text
        assert url("date", match) in client.get(url("summary", match)).text


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("", "Give the day"),
        ("2019-02-30T20:00", "Give the day"),
        ("0019-05-01T20:00", "four digits"),
        ("0001-01-01T00:00", "four digits"),
        ("9999-12-31T23:59", "still to come"),
    ],
)
def test_an_impossible_date_is_refused_with_the_cause(client, when, cause):
    match = make_sheet(client)
    client.cookies[ZONE_COOKIE] = "Europe/Istanbul"
    assert cause in opened(client, match)(when).text
    assert date_of(match) == match.started_at
