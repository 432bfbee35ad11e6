from datetime import UTC, datetime
from importlib import import_module

from django.db import connection
from django.urls import reverse

from matches.models import Seat
from tests.core.helpers import make_sheet
from tests.notebook.helpers import end_early, upload, url

from .helpers import head_to_head, played_at, rename, short_match


def page_of(client, player, **query):
    return client.get(reverse("season:player"), {"player": player, **query})


def figures(tally):
    return tally and (tally.deals, tally.made, tally.total)


def test_a_players_head_to_head(client):
    for totals in [(1, 1, -2), (-3, 2, 1), (-3, 0, 3)]:
        short_match(client, totals=totals)
    assert head_to_head(client, player="Ayşe") == {"Mehmet": (0, 2, 1), "Işıl": (1, 2, 0)}


def test_deals_by_contract_and_target_and_the_best_and_worst(client):
    rules = {"contracts": "six", "deals": 3}
    first = make_sheet(client, "pas", "spades 11 3 2", "hearts 1 9 6", "misere 6 8 2", **rules)
    lines = ["spades 8 6 2", "spades 5 8 3", "hearts 4 3 9"]
    second = make_sheet(client, *lines, names=("Can", "Ayşecik", "Naz"), **rules)
    make_sheet(client, "clubs 16 0 0", **rules)
    make_sheet(client, "clubs 0 8 8", "clubs 3 8 5", "clubs 5 3 8", deals=3)
    client.post(reverse("season:people") + "?player=Ayşe", {"other": "Ayşecik"})

    deals = page_of(client, "Ayşe").context["deals"]
    assert {c: (figures(own), figures(others)) for c, own, others in deals.by_contract} == {
        "hearts": (None, (2, 1, -2)),
        "spades": ((2, 2, 3), (1, 1, 1)),
        "misere": (None, (1, 0, -1)),
    }
    assert [(*target, *figures(tally)) for target, tally in deals.by_target] == [
        (False, 8, 2, 2, 3),
        (False, 5, 1, 1, 1),
        (False, 3, 2, 1, -2),
        (True, 5, 1, 0, -1),
    ]
    assert [(e.hand.score, e.match_id) for e in deals.best] == [(3, first.pk), (1, second.pk)]
    assert [(e.hand.contract, e.hand.tricks) for e in deals.worst] == [("hearts", 1), ("misere", 6)]


def test_a_seat_keeps_its_hands_after_an_upload_and_an_upgrade(client, other):
    def hands(**which):
        return [sorted(seat.hands.split()) for seat in Seat.objects.filter(**which)]

    lines = "pas", "no-trump 11 3 2", "hearts 0 10 6", "misere 6 8 2"
    match = make_sheet(client, *lines, contracts="six")
    assert hands() == [[], [], []]
    end_early(match)
    right = [["N8:11", "h3:0", "m5:6"], ["H8:10", "m8:8", "n5:3"], ["M3:2", "h5:6", "n3:2"]]
    assert hands() == right

    upload(other, client.get(url("record", match)).content)
    assert hands(match__origin__gt="") == right

    Seat.objects.update(hands="")
    migration = import_module("matches.migrations.0015_hands_beside_totals")
    migration.work_out_hands(None, connection.schema_editor())
    assert hands(match=match) == right


def test_the_chart_adds_up_the_totals_of_the_span_by_date(client):
    for day, total in [(3, -3), (1, 3), (2, 2)]:
        played_at(datetime(2026, 3, day, tzinfo=UTC), client, total, 0, -total)
    points = page_of(client, "Ayşe", since="2026-03-02").context["chart"]
    heights = dict(points.ticks)
    assert [y for _x, y in points.dots] == [heights[2], heights[-1]]
    assert (points.total, points.since.day, points.dots[-1][0]) == (-1, 2, 100)
    assert "No matches to count here" in page_of(client, "Ayşe", since="2027-01-01").text


def test_a_link_outlives_a_rename_and_an_unknown_name_leads_to_the_table(client):
    short_match(client)
    rename(client, "Ayşe", "A/B & Co?")
    assert page_of(client, "Ayşe").context["player"].name == "A/B & Co?"
    assert "?player=A%2FB+%26+Co%3F" in client.get(url("statistics")).text
    assert page_of(client, "Ayşe", level="nonsense").url == url("statistics")
