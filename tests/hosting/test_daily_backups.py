import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.core.files import locks
from django.core.management import call_command
from django.utils import timezone

from batak_site import startup
from batak_site.health import HealthMonitor
from matches.core.live import presence
from matches.core.live.notifications import EVERYTHING, publish
from matches.management import daily_backups
from matches.management.daily_backups import DailyBackup
from matches.models import Access, Match, RateLimitCounter, Seat
from tests.core.helpers import make_sheet, write_conditions

from .test_backup import sql, sqlite_only
from .test_long_files import wait_for

pytestmark = [sqlite_only, pytest.mark.slow]


@pytest.fixture
def site(client, transactional_db, settings, tmp_path, monkeypatch):
    """`site.run(day)` is a server that starts on that day, after a change unless told otherwise."""
    settings.DATA_DIR, folder = tmp_path, tmp_path / "backups"
    make_sheet(client, "spades 9 4 3")

    def run(day, change=True, backup=None):
        if change:
            Seat.objects.filter(index=0).update(name=f"Ada {day}")
        now = datetime.fromisoformat(str(day)).replace(tzinfo=UTC)
        monkeypatch.setattr(daily_backups, "timezone", SimpleNamespace(now=lambda: now))
        (backup or DailyBackup())()
        return sorted(path.stem.removeprefix("daily-") for path in folder.glob("*"))

    return SimpleNamespace(run=run, folder=folder)


def days(first, count):
    return [str(date.fromisoformat(first) + timedelta(each)) for each in range(count)]


def test_one_private_copy_a_day_which_restores(site):
    site.run("2030-01-01")
    assert site.run("2030-01-01T23:00") == ["2030-01-01"]
    copy = site.folder / "daily-2030-01-01.sqlite3"
    assert copy.stat().st_mode & 0o077 == 0
    call_command("restore", copy)
    assert Seat.objects.get(index=0).name == "Ada 2030-01-01"


def test_housekeeping_is_no_change(site, client):
    client.post("/table/quick/", write_conditions())
    site.run("2030-01-01")
    presence.arrive(Access.objects.get(seat=0), "tab", in_view=True, lasts=presence.HELD_FOR)
    presence.leave("tab")
    assert HealthMonitor().check() is None
    publish(EVERYTHING)
    Session.objects.create(session_key="admin", expire_date=timezone.now())
    RateLimitCounter.objects.create(key="someone", ends_at=timezone.now())
    assert site.run("2030-01-02", change=False) == ["2030-01-01"]


@pytest.mark.parametrize("change", [make_sheet, lambda client: Match.objects.all().delete()])
def test_an_added_or_deleted_match_is_a_change(site, client, change):
    site.run("2030-01-01")
    change(client)
    assert site.run("2030-01-02", change=False) == ["2030-01-01", "2030-01-02"]


def test_a_running_server_looks_once_an_hour(site, monkeypatch):
    backup, counts = DailyBackup(), []
    for day, seconds in zip(days("2030-01-01", 3), (0, 3599, 3600), strict=True):
        monkeypatch.setattr(daily_backups, "monotonic", lambda seconds=seconds: seconds)
        counts.append(len(site.run(day, backup=backup)))
    assert counts == [1, 1, 2]


def test_seven_days_and_the_last_of_each_month_are_kept(site):
    for day in ["2029-01-10", "2029-01-20", *days("2030-01-29", 12)]:
        kept = site.run(day)
    assert kept == ["2029-01-20", "2030-01-31", *days("2030-02-03", 7)]


def test_a_clock_that_jumps_neither_expires_the_week_nor_stops_the_backups(site):
    for day in days("2030-01-01", 7):
        site.run(day)
    assert site.run("1970-01-01") == ["1970-01-01", *days("2030-01-01", 7)]
    assert site.run("2099-01-01") == ["1970-01-01", *days("2030-01-02", 6), "2099-01-01"]
    for day in days("2099-01-02", 6):
        site.run(day)
    site.run("2030-01-08")
    assert {"2030-01-08", "2030-01-09"} < set(site.run("2030-01-09"))


def test_only_its_own_copies_are_ever_deleted(site, monkeypatch):
    monkeypatch.setattr(daily_backups, "DAYS_KEPT", 1)
    site.run("2030-01-04")
    own = site.folder / "daily-2030-01-04.sqlite3"
    call_command("backup")
    call_command("backup", site.folder / "daily-2030-01-01.sqlite3")
    shutil.copy(own, site.folder / "daily-2030-01-02.sqlite3")
    shutil.copy(own, site.folder / "before-upgrade-20300101-000000.sqlite3")
    (site.folder / "daily-2030-01-03.sqlite3").write_text("no database")
    before = site.run("2030-01-04")
    assert set(before) ^ set(site.run("2030-01-05")) == {"2030-01-04", "2030-01-05"}


def test_a_damaged_database_pushes_no_copy_out(site, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(daily_backups, "DAYS_KEPT", 1)
    site.run("2030-01-01")
    live = shutil.copy(site.folder / "daily-2030-01-01.sqlite3", tmp_path / "live.sqlite3")
    ((page,),) = sql(live, "SELECT rootpage FROM sqlite_master WHERE name = 'matches_seat'")
    with live.open("r+b") as file:
        file.seek((page - 1) * sql(live, "PRAGMA page_size")[0][0])
        file.write(b"\xff" * 100)
    for module in ("database", "daily_backups"):
        monkeypatch.setattr(f"matches.management.{module}.sqlite_file", lambda: live)
    assert site.run("2030-01-02") == ["2030-01-01"]
    assert "The database is damaged" in caplog.text


def test_a_copy_that_has_gone_bad_is_followed_by_a_good_one(site):
    site.run("2030-01-01")
    with (site.folder / "daily-2030-01-01.sqlite3").open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 200_000)
    assert "2030-01-02" in site.run("2030-01-02", change=False)


def test_an_empty_database_pushes_no_copy_out(site):
    site.run("2030-01-01")
    call_command("flush", interactive=False)
    assert site.run("2030-01-02") == ["2030-01-01"]


def test_it_leaves_the_last_room_on_the_disk_to_the_players(site, monkeypatch, caplog):
    site.run("2030-01-01")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100_000_000))
    assert site.run("2030-01-02") == ["2030-01-01"]
    assert "MB free in" in caplog.text


def test_what_a_crash_left_is_cleared_away(site):
    (site.folder / ".daily-draft").mkdir(parents=True)
    (site.folder / ".daily-draft" / "draft.sqlite3").write_text("half a copy")
    assert site.run("2030-01-01") == ["2030-01-01"]


def test_it_stands_back_while_another_process_is_at_it(site, tmp_path):
    with (tmp_path / "backup.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        assert site.run("2030-01-01") == []


def test_it_needs_no_write_lock(site, settings):
    site.run("2030-01-01")
    Seat.objects.filter(index=0).update(name="Bora")
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as tap:
        tap.execute("BEGIN IMMEDIATE")
        assert site.run("2030-01-02", change=False) == ["2030-01-01", "2030-01-02"]


def test_a_servers_dispatcher_makes_it(site, monkeypatch):
    monkeypatch.setattr("matches.core.background.dispatcher.SWEEP_EVERY", 0.05)
    dispatcher = startup.dispatcher.__wrapped__()
    try:
        wait_for(lambda: list(site.folder.glob("daily-*")))
    finally:
        dispatcher.stop()
        dispatcher.join()
