import zoneinfo
from datetime import UTC, date, datetime

import pytest
from django.utils import timezone

from matches.core.web import time_zone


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
