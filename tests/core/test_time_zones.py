import zoneinfo
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from matches.core.web import time_zone
from tests.core.helpers import make_sheet
from tests.groups.helpers import FOUR, make_group, post


@pytest.fixture
def host_without_zone_files():
    def look_in(*paths):
        zoneinfo.reset_tzpath(*paths)
        zoneinfo.ZoneInfo.clear_cache()
        time_zone._known_zones.cache_clear()

    look_in([])
    yield
    look_in()


@pytest.mark.parametrize("name", ["Europe/Istanbul", "Europe/Kiev", "Asia/Calcutta"])
def test_new_and_old_zone_names_work_without_the_hosts_files(
    db, client, host_without_zone_files, monkeypatch, name
):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 1, 1, 23, tzinfo=UTC))
    client.cookies[time_zone.ZONE_COOKIE] = name
    assert client.get("/").status_code == 200
    assert client.get("/daily/").context["today"].day == date(2026, 1, 2)


@pytest.mark.parametrize(
    ("zone", "day", "added"),
    [("Asia/Tokyo", "0001-01-01", "1 match was"), ("Pacific/Honolulu", "9999-12-31", "0 matches")],
)
def test_the_calendars_first_and_last_days_are_handled(db, client, zone, day, added):
    group, match = make_group(client), make_sheet(client, "spades 9 4 3", names=FOUR[:3])
    client.cookies[time_zone.ZONE_COOKIE] = zone
    assert f"{added} " in post(client, "earlier", group, since=day).text
    for season in (reverse("notebook:statistics"), reverse("season:group", args=[group.pk])):
        assert client.get(season, {"since": day, "until": day}).status_code == 200
    for time in ("00:00", "23:59"):
        moment = {"started_at": f"{day}T{time}"}
        assert client.post(reverse("notebook:date", args=[match.pk]), moment).status_code == 422
