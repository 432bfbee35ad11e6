"""A group's season: who may read and write it, and that its queries do not grow."""

from random import Random

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from batak_site.benchmark.years import fill_with_years, links_of, pages_of
from matches.core.people import people_as_json
from matches.models import Role
from tests.core.helpers import notebook_of

from .helpers import edit, make_group, played, rename, short_match

PAGES = ("group", "group-player", "group-workbook", "group-people")


def test_members_read_keepers_edit_and_strangers_find_nothing(client, other):
    group = make_group(client, short_match(client))
    group.members.create(notebook=notebook_of(other), role=Role.WATCH)
    of_another_group = Client()
    make_group(of_another_group)

    def statuses(visitor):
        pages = [visitor.get(reverse(f"season:{page}", args=[group.pk])) for page in PAGES]
        people = reverse("season:group-people", args=[group.pk])
        pages.append(visitor.get(people, {"player": "Mehmet"}))
        return [each.status_code for each in (*pages, rename(visitor, "Ayşe", "Teyze", group))]

    assert statuses(Client()) == statuses(of_another_group) == [404] * 6
    assert statuses(other) == [200, 200, 200, 200, 403, 403]
    assert people_as_json(group) == []
    assert statuses(client) == [200] * 5 + [302]
    assert "Teyze" in played(other, reverse("season:group", args=[group.pk]))


def test_a_group_has_its_own_matches_and_people_and_no_me(client):
    group = make_group(client, short_match(client))
    group.players.create(name="Deniz", is_regular=True)
    short_match(client, "Ayşe", "Can", "Naz")
    rename(client, "Mehmet", "Patron")
    rename(client, "Ayşe", "Teyze", group)
    table = reverse("season:group", args=[group.pk])
    assert played(client, table) == {"Teyze": 1, "Mehmet": 1, "Işıl": 1}
    assert played(client) == {"Teyze": 2, "Patron": 1, "Işıl": 1, "Can": 1, "Naz": 1}
    assert reverse("groups:devices", args=[group.pk]) in client.get(table).text
    assert "Deniz" in client.get(reverse("season:group-people", args=[group.pk])).text
    assert edit(client, "Teyze", group, me="yes").status_code == 422


def test_the_number_of_queries_does_not_grow(client, other):
    def queries(visitor, matches):
        counts = {}
        years = fill_with_years(notebook_of(visitor), Random(0), matches)
        for reader, pages in (visitor, pages_of(years)), (Client(), links_of(years)):
            for name, address in pages.items():
                with CaptureQueriesContext(connection) as made:
                    assert reader.get(address).status_code == 200
                counts[name] = len(made)
        return counts

    # Django asks this of SQLite once in a process, with queries of its own.
    assert connection.features.supports_json_field
    assert queries(client, 6) == queries(other, 30)
