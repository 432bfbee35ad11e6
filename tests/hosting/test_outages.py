"""A database that really refuses: what the health check and a player are told."""

import errno
import resource
import signal
from contextlib import closing, contextmanager
from unittest import mock

import pytest
from django.db import DatabaseError, connection
from django.test import Client

from batak_site import health
from matches.models import Match
from tests.core.helpers import make_sheet, write_conditions

pytestmark = pytest.mark.django_db(transaction=True)
IS_SQLITE = connection.vendor == "sqlite"
sqlite_only = pytest.mark.skipif(not IS_SQLITE, reason="needs a file")


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


@contextmanager
def connecting_with(**settings):
    """Holds for every new connection too, as a real fault would."""
    connection.close()
    with mock.patch.dict(connection.settings_dict, settings):
        yield
    connection.close()


def read_only():
    if IS_SQLITE:
        return connecting_with(NAME=f"file:{connection.settings_dict['NAME']}?mode=ro")
    return connecting_with(OPTIONS={"options": "-c default_transaction_read_only=on"})


def unreachable():
    return connecting_with(NAME=f"{connection.settings_dict['NAME']}-gone/batak")


@contextmanager
def full():
    sql("VACUUM")
    sql("PRAGMA max_page_count = 1")
    # So that no row fits into what is left of a page.
    sql(
        "CREATE TEMP TRIGGER padding AFTER INSERT ON matches_idempotencykey BEGIN "
        "INSERT INTO matches_notification (topics) VALUES (zeroblob(9000)); END"
    )
    yield
    connection.close()


@contextmanager
def files_cannot_grow():
    sql("PRAGMA wal_checkpoint(TRUNCATE)")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    def within_limit(get_response):
        def limited(*arguments):
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
            try:
                return get_response(*arguments)
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, limits)

        return limited

    # Only while it commits: pytest writes to files too.
    with mock.patch.object(connection, "commit", within_limit(connection.commit)):
        yield
    signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def locked():
    with closing(connection.copy()) as other:
        if IS_SQLITE:
            sql("PRAGMA busy_timeout = 0")
            other.cursor().execute("BEGIN IMMEDIATE")
        else:
            sql("SET lock_timeout = 1")
            tables = "matches_match, matches_ratelimitcounter, django_session"
            other.cursor().execute(f"BEGIN; LOCK {tables} IN EXCLUSIVE MODE")
        yield
    connection.close()


READABLE = [
    pytest.param(full, "disk full", "disk is full", marks=sqlite_only),
    pytest.param(files_cannot_grow, "disk error", "cannot write to its disk", marks=sqlite_only),
    (read_only, "database read-only", "read-only"),
    (locked, "database locked", "busy"),
]
FAULTS = [*READABLE, (unreachable, "no database", "cannot reach its database")]


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still until a test moves it."""
    clock = mock.Mock(return_value=0)
    monkeypatch.setattr(health, "monotonic", clock)
    monkeypatch.setattr(health, "monitor", health.HealthMonitor())
    return clock


def end(client, match, fields, **headers):
    return client.post(f"{match.get_absolute_url()}end/", fields, headers=headers)


@pytest.mark.parametrize(("fault", "cause", "_words"), FAULTS)
def test_health_names_the_cause_before_anyone_has_met_it_and_recovers(
    client, clock, fault, cause, _words
):
    with fault():
        reply = client.get("/health/")
    assert (reply.status_code, reply.text) == (503, f"{cause}\n")
    clock.return_value += health.TRUSTED_FOR
    assert client.get("/health/").text == "ok\n"


@pytest.mark.parametrize(("fault", "cause", "words"), FAULTS)
def test_a_player_is_told_the_cause_and_can_send_the_same_write_later(
    client, caplog, fault, cause, words
):
    match = make_sheet(client, "spades 9 4 3")
    fields = write_conditions(match)
    assert client.get("/health/").status_code == 200
    with fault():
        replies = [end(client, match, fields), end(client, match, fields, **{"HX-Request": "1"})]
        assert client.get("/health/").text == f"{cause}\n"
    for reply in replies:
        assert (reply.status_code, reply["Retry-After"]) == (503, "5")
        assert words in reply.text
        assert "Nothing that was saved before is lost." in reply.text
    assert ["<html" in reply.text for reply in replies] == [True, False]
    assert len(caplog.records) == 1
    assert not Match.objects.get().is_over
    assert end(client, match, fields).status_code == 302
    assert Match.objects.get().is_over


@pytest.mark.parametrize(("fault", "_cause", "_words"), READABLE)
def test_matches_can_still_be_read(client, fault, _cause, _words):
    sheet = make_sheet(client, "spades 9 4 3").get_absolute_url()
    table = client.post("/table/quick/", write_conditions()).url
    with fault():
        assert client.get("/health/").status_code == 503
        assert {client.get(page).status_code for page in (sheet, table, "/notebook/")} == {200}


@pytest.mark.parametrize("address", ["/table/quick/", "/admin/login/"])
def test_a_write_that_fails_at_the_rate_limit_is_explained_too(address):
    with read_only():
        assert "read-only" in Client().post(address, write_conditions()).text


def test_a_connection_that_was_opened_read_only_is_not_kept(client):
    match = make_sheet(client)
    fields = write_conditions(match)
    sql("PRAGMA query_only = ON" if IS_SQLITE else "SET default_transaction_read_only = on")
    assert [end(client, match, fields).status_code for _ in "12"] == [503, 302]


def test_an_upload_that_finds_no_room_on_the_disk_is_told_so():
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    client.get("/notebook/files/")
    no_room = OSError(errno.ENOSPC, "No space left on device")
    with mock.patch("django.http.request.MultiPartParser.parse", side_effect=no_room):
        reply = client.post("/notebook/files/", {"file": "x"})
    assert "disk is full" in reply.text


@sqlite_only
def test_a_disk_without_room_is_noticed_at_once(client):
    assert client.get("/health/").status_code == 200
    with mock.patch("shutil.disk_usage", return_value=mock.Mock(free=4096)):
        assert client.get("/health/").text == "disk full\n"


def test_health_writes_at_a_bounded_rate_and_leaves_nothing(client, django_assert_num_queries):
    client.get("/health/")
    with django_assert_num_queries(1):
        client.get("/health/")
    assert not health.Session.objects.exists()


def test_a_fault_in_our_own_sql_is_no_outage(client, monkeypatch):
    monkeypatch.setattr("matches.home.views.render", lambda *_: sql("SELECT * FROM nowhere"))
    with pytest.raises(DatabaseError, match="nowhere"):
        client.get("/")
