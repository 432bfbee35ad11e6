"""Django's test client, with a notebook and a write's hidden fields."""

import hashlib
import re
import secrets
from uuid import uuid4

import pytest
from django.test import Client

from matches.core.access.cookie import COOKIE_NAME
from matches.core.access.notebooks import open_notebook
from matches.core.background.dispatcher import finish_due_work
from matches.core.storage.creating import SeatPlan, create_match
from matches.core.storage.deals import StoredEntry, store_entries
from matches.core.storage.writing import writing
from matches.models import Match
from matches.work import KINDS
from tests.games import NAMES, standings_after


def notebook_of(client):
    if COOKIE_NAME not in client.cookies:
        client.cookies[COOKIE_NAME] = secrets.token_urlsafe(32)
    return open_notebook(hashlib.sha256(client.cookies[COOKIE_NAME].value.encode()).hexdigest())


def let_workers_finish():
    finish_due_work(KINDS)


def let_workers_give_up(error):
    """Every job that is due must fail with `error`. It is given up, as by the dispatcher."""
    jobs = [(work, job) for work in KINDS for job in work.due()]
    assert jobs
    for work, job in jobs:
        with pytest.raises(error):
            work.step(job)
        work.give_up(job)
    assert not [job for work in KINDS for job in work.due()]


class Listening:
    """A page's stream, as under WSGI: each call asks once, and carries on where the last ended."""

    def __init__(self, client, url, **query):
        self.client, self.url, self.query = client, url, query
        self.headers = {"Accept": "text/event-stream"}

    def ask(self):
        reply = self.client.get(self.url, self.query, headers=self.headers)
        for seen in re.findall("^id: (.*)", reply.text, re.MULTILINE):
            self.headers["Last-Event-ID"] = seen
        return reply

    def messages(self, event):
        reply = self.ask()
        assert reply["Content-Type"] == "text/event-stream"
        found = re.findall(rf"^event: {event}\ndata: (.*?)\n\n", reply.text, re.S | re.MULTILINE)
        return [data.replace("\ndata: ", "\n") for data in found]

    def updates(self):
        return self.messages("update")


def write_conditions(match=None):
    """The hidden fields of a form that was rendered just now."""
    version = Match.objects.get(pk=match.pk).version if match else ""
    return {"request_id": uuid4().hex, "version": version}


def visitor_by(link, **fields):
    """A new browser that has accepted the link."""
    client = Client()
    client.post(link.get_absolute_url(), {**write_conditions(), **fields})
    return client


def make_sheet(client, *lines, names=NAMES, first=0, **rules):
    """make_sheet(client, "pas", "spades 9 4 3", must_trump=True)"""
    standings = standings_after(*lines, first=first, **rules)
    plans = [SeatPlan(name) for name in names]
    match = create_match(
        notebook_of(client),
        uuid4(),
        Match.Kind.SHEET,
        plans,
        standings.rules,
        first_announcer=first,
    )
    with writing(match.pk) as write:
        store_entries(write.match, [StoredEntry(line) for line in standings.lines])
    return write.match
