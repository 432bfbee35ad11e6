"""What goes to a push service, and how each of its answers is followed."""

import subprocess
import sys
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import timezone
from django.utils.http import http_date

from matches.core.background.dispatcher import Dispatcher
from matches.core.background.workers import end_workers
from matches.models import Match, PushSubscription, VapidKey
from matches.notebook.actions.joining import get_or_create_link
from matches.push import work
from matches.push.work import NOTIFICATIONS
from tests.core.helpers import notebook_of
from tests.marks import slow

from .helpers import (
    SUBSCRIPTION,
    YOUR_TURN,
    awaited_player,
    play,
    refresh,
    send,
    subscribe,
    table_before_a_turn,
)

pytestmark = pytest.mark.django_db
# In seconds.
PATIENCE = 60


def assert_tells_no_secret(log, inbox):
    assert log
    for secret in (inbox.path, inbox.fields["auth"], inbox.fields["p256dh"]):
        assert secret not in log


@pytest.mark.parametrize(("pace", "hours"), [("live", 1), slow("correspondence", 72)])
def test_a_message_is_signed_encrypted_and_kept_by_the_service(service, pace, hours):
    _party, inbox = awaited_player(service)
    Match.objects.update(pace=pace)
    send()
    (message,) = inbox.received
    assert message.server_key == VapidKey.objects.get().public_key
    assert message.claims["sub"] == "https://batak.example.org"
    assert message.claims["aud"] == service.origin
    assert message.headers["content-encoding"] == "aes128gcm"
    assert message.headers["ttl"] == str(hours * 60 * 60)


@pytest.mark.slow
def test_the_longest_names_fit_into_3_kb(service):
    party, inbox = awaited_player(service, "bg")
    seats = party.match.seats
    seats.update(name="🂡" * seats.model._meta.get_field("name").max_length)
    send()
    assert 0 < inbox.received[0].size < 3000


@pytest.mark.parametrize("status", [slow(404), 410])
def test_a_subscription_that_its_service_has_ended_is_deleted(service, status):
    party, inbox = awaited_player(service)
    service.status = status
    send()
    assert not PushSubscription.objects.exists()
    assert refresh(party.clients[1], inbox.fields) == "off"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("status", "retry_after", "pauses"),
    [
        (429, "120", [120]),
        (429, timedelta(minutes=5), [300]),
        (429, "9" * 400, [24 * 60 * 60]),
        (429, "soon", [15, 30]),
        (503, None, [15, 30, 60]),
    ],
    ids=["seconds", "date", "huge", "unreadable", "none"],
)
def test_a_busy_service_is_tried_again_later(service, caplog, status, retry_after, pauses):
    _party, inbox = awaited_player(service)
    if isinstance(retry_after, timedelta):
        retry_after = http_date((timezone.now() + retry_after).timestamp())
    service.status, service.headers = status, {"Retry-After": retry_after} if retry_after else {}
    send()
    for pause in pauses:
        assert inbox.take() == [YOUR_TURN]
        send(after=pause - 7)
        assert inbox.take() == []
        service.status = status if pause != pauses[-1] else 201
        send(after=7)
    send(after=3600)
    assert inbox.take() == [YOUR_TURN]
    assert len(caplog.records) == 1
    assert_tells_no_secret(caplog.text, inbox)


@pytest.mark.parametrize("status", [slow(301), 307, slow(400), slow(403), slow(413)])
def test_a_refused_message_is_not_repeated_and_no_redirect_is_followed(service, caplog, status):
    _party, inbox = awaited_player(service)
    service.status, service.headers = status, {"Location": f"{service.origin}/elsewhere"}
    send()
    send(after=3600)
    assert service.paths == [inbox.path]
    assert PushSubscription.objects.exists()
    assert f"refused a notification ({status})" in caplog.text
    assert_tells_no_secret(caplog.text, inbox)


@pytest.mark.slow
def test_a_service_that_does_not_answer_times_out_and_is_tried_again(service, caplog, monkeypatch):
    _party, inbox = awaited_player(service)
    service.answering.clear()
    with monkeypatch.context() as patch:
        patch.setattr(work, "TIMEOUT", 0.2)
        send()
    assert "Timeout" in caplog.text
    assert_tells_no_secret(caplog.text, inbox)
    assert inbox.has_received.wait(PATIENCE)
    service.answering.set()
    send()
    assert inbox.take() == [YOUR_TURN] * 2


@pytest.mark.slow
def test_a_device_with_a_false_key_keeps_no_other_from_its_message(service, caplog):
    party = table_before_a_turn()
    inbox = subscribe(party.clients[1], service)
    other = Client()
    other.post(get_or_create_link(notebook_of(party.clients[1])).get_absolute_url())
    other.post(SUBSCRIPTION, service.new_inbox().fields | {"p256dh": "B" + "A" * 86})
    play(party)
    send()
    assert service.paths == [inbox.path]
    assert "ValueError" in caplog.text


@pytest.mark.slow
def test_a_message_outlives_a_crash_and_is_not_sent_while_nothing_can_be_stored(
    service, monkeypatch
):
    _party, inbox = awaited_player(service)
    for name, error in (("_postpone", OperationalError), ("post_all", OSError)):
        with monkeypatch.context() as patch:
            patch.setattr(work, name, Mock(side_effect=error))
            with pytest.raises(error):
                send()
    assert inbox.take() == []
    send()
    assert inbox.take() == [YOUR_TURN]


@pytest.mark.slow
def test_work_that_is_given_up_rests_for_an_hour(service):
    _party, inbox = awaited_player(service)
    (job,) = NOTIFICATIONS.due()
    NOTIFICATIONS.give_up(job)
    send(after=3500)
    assert inbox.take() == []
    send(after=100)
    assert inbox.take() == [YOUR_TURN]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_dispatcher_sends_from_workers_past_a_service_that_hangs(
    new_service, settings, monkeypatch
):
    """It starts after the first turn has come, as after a restart."""
    settings.WORKERS = True
    monkeypatch.setattr(work, "TIMEOUT", 3 * PATIENCE)
    hanging, working = new_service(), new_service()
    hanging.answering.clear()
    party, stuck = awaited_player(hanging)
    inbox = subscribe(party.clients[2], working)
    dispatcher = Dispatcher([NOTIFICATIONS], cleanups=())
    dispatcher.start()
    try:
        assert stuck.has_received.wait(PATIENCE)
        play(party)
        assert inbox.has_received.wait(PATIENCE)
        assert inbox.take() == [("Your turn", "Deal 1 · Ayşe, Mehmet")]
    finally:
        hanging.answering.set()
        dispatcher.stop()
        dispatcher.join()
        end_workers()


@pytest.mark.slow
def test_a_web_process_loads_no_library_for_sending():
    script = (
        "import sys, django; django.setup(); import batak_site.urls, matches.work;"
        "print({'pywebpush', 'requests', 'aiohttp', 'cryptography'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
