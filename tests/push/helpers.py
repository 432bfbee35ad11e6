from datetime import timedelta
from urllib.parse import urlencode

from django.db.models import F
from django.urls import reverse

from matches.core.background.dispatcher import finish_due_work
from matches.models import Match, PushState, PushSubscription
from matches.push.work import NOTIFICATIONS
from tests.table.party import MIXED, Party, rig

SUBSCRIPTION = "/notifications/subscription/"
# In seconds: past the delay after a start, and past a page's last report.
A_MOMENT = 16
YOUR_TURN = ("Your turn", "Deal 1 · Ayşe, Işıl")


def subscribe(client, service, language="en"):
    inbox = service.new_inbox()
    reply = client.post(SUBSCRIPTION, inbox.fields, headers={"Accept-Language": language})
    assert reply.text == "on"
    return inbox


def refresh(client, fields, language="en"):
    return client.put(SUBSCRIPTION, urlencode(fields), headers={"Accept-Language": language}).text


def look(client, topic):
    reply = client.put(reverse("push:looking", args=[topic]))
    assert reply.status_code == 200
    return reply.text


def wait(seconds):
    """All that notifications depend on happened that much earlier."""
    for model, fields in (
        (Match, ("started_at", "turn_since")),
        (PushSubscription, ("created_at", "retry_at")),
        (PushState, ("seen_at", "notified_of")),
    ):
        model.objects.update(**{field: F(field) - timedelta(seconds=seconds) for field in fields})


def send(after=A_MOMENT):
    wait(after)
    finish_due_work([NOTIFICATIONS])


def table_before_a_turn():
    """Ayşe is about to lead, and then it is the turn of Mehmet in seat 1."""
    party = Party()
    rig(party.match, MIXED, "announce spades", "start")
    wait(A_MOMENT)
    return party


def play(party):
    deal = party.deal
    assert party.move(deal.turn, deal.legal_moves[0]).status_code == 200


def awaited_player(service, language="en"):
    """A table that waits for Mehmet, and his device's inbox."""
    party = table_before_a_turn()
    inbox = subscribe(party.clients[1], service, language)
    play(party)
    return party, inbox
