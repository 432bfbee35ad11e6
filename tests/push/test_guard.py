"""Which addresses the server posts to. Nothing here can send: the posting is replaced."""

from unittest.mock import Mock

import pytest

from matches.models import PushSubscription
from matches.push import work
from matches.push.services import Answer, service_of

from .helpers import SUBSCRIPTION, play, send, table_before_a_turn
from .service import Inbox


@pytest.fixture(autouse=True)
def post_all(monkeypatch):
    replacement = Mock(return_value=[Answer(201)])
    monkeypatch.setattr(work, "post_all", replacement)
    return replacement


def test_the_known_services_are_accepted():
    known = {
        "https://fcm.googleapis.com/fcm/send/a-B_1:APA91b": "Google",
        "https://android.googleapis.com/gcm/send/abc": "Google",
        "https://web.push.apple.com/QGx-_1": "Apple",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%2fa%3d": "Microsoft",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA==": "Mozilla",
    }
    assert {endpoint: service_of(endpoint) for endpoint in known} == known


def test_every_other_address_is_refused():
    others = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com",
        "https://fcm.googleapis.com.example.invalid/a",
        "https://fcm.googleapis.com@example.invalid/a",
        "https://example.invalid@fcm.googleapis.com/a",
        "https://example.invalid\\@fcm.googleapis.com/a",
        "https://example.invalid\\.push.apple.com/a",
        "https://example.invalid/.push.apple.com/a",
        "https://example.invalid#.push.apple.com/a",
        "https://example.invalid?.notify.windows.com/a",
        "https://example.invalid/https://fcm.googleapis.com/a",
        "https://storage.googleapis.com/a",
        "https://notpush.apple.com/a",
        "https://fcmxgoogleapis.com/a",
        "https://wéb.push.apple.com/a",
        "https://web.push.apple.com/a\n",
        "https://web.push.apple.com/a b",
        "//web.push.apple.com/a",
        "",
    ]
    assert [endpoint for endpoint in others if service_of(endpoint)] == []


def test_an_unknown_service_is_refused_with_the_reason(client, db, https):
    reply = client.post(SUBSCRIPTION, Inbox("https://example.invalid").fields)
    assert reply.status_code == 422
    assert "does not send to this browser’s notification service" in reply.text
    assert not PushSubscription.objects.exists()


@pytest.mark.slow
def test_a_stored_address_is_checked_again_before_sending(db, https, post_all):
    party, fields = table_before_a_turn(), Inbox("https://web.push.apple.com").fields
    party.clients[1].post(SUBSCRIPTION, fields)
    play(party)
    PushSubscription.objects.update(endpoint="https://example.invalid/a")
    send()
    work.send_batch("Apple")
    post_all.assert_not_called()
    PushSubscription.objects.update(endpoint=fields["endpoint"])
    send()
    post_all.assert_called_once()
