"""A table with a test client in each person's seat."""

import json
import re
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

from django.db.models import F
from django.test import Client
from django.urls import reverse

from matches.bots import Level
from matches.core.forms.house_rules import initial_for
from matches.core.live import presence
from matches.core.storage.deals import StoredEntry, store_entries
from matches.core.storage.writing import writing
from matches.models import Match, Role, SeatRequest
from matches.rules import Game, parse_move
from matches.rules.replay import Played
from matches.table.actions.opening import open_table
from matches.table.state import load_table
from matches.table.views.replies import enter_table
from tests.core.helpers import Listening, notebook_of, visitor_by, write_conditions
from tests.games import NAMES, dealt_with, standings_after

LIVE = {"HX-Request": "true", "HX-Current-URL": "http://testserver/"}

# Seat 0 holds every spade and the three top hearts, so with spades as trumps it cannot lose.
CERTAIN = dealt_with("SA SK SQ SJ S10 S9 S8 S7 S6 S5 S4 S3 S2 HA HK HQ")
MIXED = dealt_with(
    "SA SK S9 S4 HA HQ HJ H8 H5 H3 C10 C6 C2 DK D7 D3",
    "SQ SJ S8 S3 HK H10 H7 H2 CA CQ C9 C4 DA D10 D6 D2",
    kupon="S2 H4 CK DQ",
)
# With seat 1 announcing first, this leaves seat 0 to announce spades in the last deal.
ALL_BUT_THE_LAST = [
    f"{contract} {tricks}"
    for contract in ("clubs", "diamonds", "hearts", "no-trump", "spades")
    for tricks in ("3 8 5", "5 3 8", "8 5 3")
][:-1]


def rig(match, dealt, *moves, after=(), first=0):
    """Put a known deal on the table, after the sheet lines `after`, their results seen."""
    lines = standings_after(*after, first=first, **match.rules.as_dict()).lines
    entries = [*lines, Played(dealt, tuple(map(parse_move, moves)))]
    with writing(match.pk) as write:
        write.match.first_announcer = first
        standings = store_entries(write.match, [StoredEntry(entry) for entry in entries])
        write.match.turn = load_table(write.match).deal.turn
    match.accesses.update(results_seen=standings.deals_played)


def let_time_pass(match, seconds):
    """Everything that is stored of the table happened that much earlier."""
    for rows, fields in (
        (Match.objects.filter(pk=match.pk), ("changed_at", "active_at", "asked_until")),
        (Match.objects.filter(pk=match.pk), ("turn_since", "pace_proposed_at")),
        (match.seats, ("gone_at",)),
        (match.table_events, ("made_at",)),
        (match.seat_requests, ("until",)),
    ):
        rows.update(**{field: F(field) - timedelta(seconds=seconds) for field in fields})


def cards_in(html):
    """Every card that the text names, in the notation of records."""
    html = re.sub(
        r'(?s)<svg.*?</svg>|name="(csrfmiddlewaretoken|request_id)" value="\w+"', "", html
    )
    return set(re.findall(r"(?<![A-Za-z0-9_])[CDHS](?:10|[2-9JQKA])(?![\w])", html))


def rule_fields(rules):
    """What the game picker sends."""
    return {name: value for name, value in initial_for(rules).items() if value is not False}


class Party:
    """Seats 1 and 2 are "friend" or a bot's level. Friends sit down unless `seated` is off."""

    def __init__(self, *others, seated=True, names=NAMES, game=Game.BATAK, pace="live", **rules):
        self.clients, others = {0: Client()}, [*others, "friend", "friend"][:2]
        rules = replace(game.rules, **rules)
        levels = [None if who == "friend" else Level(who) for who in others]
        self.id = open_table(
            notebook_of(self.clients[0]), uuid4(), names[0], levels, rules, pace
        ).pk
        enter_table(self.id)
        for seat, who in enumerate(others, 1):
            if seated and who == "friend":
                self.clients[seat] = visitor_by(self.link(Role.PLAY), name=names[seat])

    @classmethod
    def at(cls, match_id, client):
        """For a table that came about in another way, with `client` in whichever seat."""
        party = cls.__new__(cls)
        party.id, party.clients = match_id, dict.fromkeys(range(3), client)
        return party

    @property
    def match(self):
        return Match.objects.get(pk=self.id)

    @property
    def deal(self):
        return load_table(self.match).deal

    @property
    def moves(self):
        return [str(move) for move in self.deal.moves]

    def link(self, role, seat=None):
        return self.match.links.get(role=role, seat=seat)

    def url(self, route="page"):
        return reverse(f"table:{route}", args=[self.id])

    def get(self, seat, route="page", **query):
        return self.clients[seat].get(self.url(route), query, headers=LIVE)

    def post(self, seat, route, /, **fields):
        return self.clients[seat].post(
            self.url(route), {**write_conditions(self.match), **fields}, headers=LIVE
        )

    def move(self, seat, move, **fields):
        swaps = len(self.deal.view(seat).swaps)
        return self.post(seat, "move", **{"move": str(move), "swaps": swaps, **fields})

    def open_page(self, who):
        """Returns a function that closes the page, and lets it count as gone."""
        tab = uuid4().hex
        Listening(self.clients[who], self.url(), tab=tab).ask()

        def close():
            presence.leave(tab)
            let_time_pass(self.match, presence.GONE_AFTER.seconds)

        return close

    def ask(self, who="new", **fields):
        """A new browser asks for a seat. Returns the request's id."""
        self.clients[who] = visitor_by(self.link(Role.PLAY), **fields)
        return SeatRequest.objects.latest("pk").pk

    def vouch(self, seat, who="new", by=1):
        """Another player lets a new browser into a seat whose page is gone."""
        asked = self.ask(who, seat=seat)
        let_time_pass(self.match, presence.GONE_AFTER.seconds)
        self.post(by, "answer", allow=asked)
        assert self.seat_of(who) == seat

    def seat_of(self, who):
        access = notebook_of(self.clients[who]).accesses.filter(match=self.id).first()
        return access and access.seat

    def ears(self, seat):
        """A function that gives what a page opened just now has been called out since."""
        page = Listening(
            self.clients[seat], self.url(), last_event_id=self.screen(seat).friends.last_event_id
        )
        return lambda: [
            told["text"]
            for data in page.messages("table-events")
            for told in json.loads(data)["messages"]
        ]

    def screen(self, seat, **query):
        return self.get(seat, **query).context["screen"]
