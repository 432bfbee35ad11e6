"""Every pair of writes to one group, sent at the same moment to two server processes."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from matches.core.access.cookie import COOKIE_NAME
from matches.core.access.locks import lock_groups, lock_matches, lock_notebooks
from matches.models import (
    Access,
    Daily,
    DailyAttempt,
    Group,
    Guest,
    Link,
    Match,
    Notebook,
    Notification,
)
from matches.notebook.actions.joining import get_or_create_link
from tests.core.helpers import let_workers_finish, make_sheet, notebook_of
from tests.evenings import helpers as evenings
from tests.groups import helpers as groups
from tests.groups.helpers import FOUR, url
from tests.notebook.helpers import upload
from tests.sheet.posts import line_fields

CSRF_SECRET = "x" * 32
# Long enough for both requests to have done all that they do before their first lock.
GATE_SECONDS = 0.03
REMOVED = ("The device is out", "The links are new")


def build_world():
    """A group with two hosts, a keeper who has two devices, and a watcher."""
    host, tablet, newcomer = Client(), Client(), Client()
    group = groups.make_group(host)
    cohost, keeper, watcher = (groups.phone_in(group, role) for role in ("keep", "keep", "watch"))
    member = {each: notebook_of(each).memberships.get().pk for each in (host, cohost, keeper)}
    groups.post(host, "make-host", group, member=member[cohost])
    person = reverse("season:group-people", args=[group.pk])
    host.post(f"{person}?player=Deniz", {"rename": "", "name": "Deniz K."})
    assert group.players.filter(name="Deniz K.")
    running = make_sheet(host, names=FOUR[:3])
    groups.post(host, "earlier", group)
    evening = evenings.start_evening(keeper, group)
    played, own = evenings.play(keeper, evening), make_sheet(keeper, names=FOUR[:3])
    make_sheet(tablet)
    # These two have the evening's match from a file, so a merge or a join could double it.
    for each in (tablet, newcomer):
        upload(each, host.get(reverse("notebook:record", args=[played.pk])).content)
    copies = set(Match.objects.exclude(origin=""))
    assert len(copies) == 2
    link_of = {
        each: get_or_create_link(notebook_of(each)).get_absolute_url()
        for each in (keeper, tablet, watcher)
    }
    Client().post(link_of[keeper])
    Daily.objects.create(day=timezone.localdate(), experts_total=0)

    next_match = evenings.url("next-round", evening), evenings.round_fields(evening)
    guest, scanner = evenings.guest_called(played.names[0], evening), Client()
    notebook_of(scanner)
    guest.post(evenings.url("guest-sheet", evening))
    undo = {"number": 3, "passes": 0, **line_fields(played, "clubs 5 3 8")}
    deal = {"number": 1, "version": running.version + 1, **line_fields(running, "spades 9 4 3")}
    device = {"device": notebook_of(keeper).devices.latest("pk").pk}
    writes = {
        "keeper starts a match": (keeper, *next_match),
        "host starts a match": (host, *next_match),
        "reopen the last match": (host, reverse("sheet:undo", args=[played.pk]), undo),
        "a guest arrives": (scanner, evening.link_for("keep"), {"name": played.names[1]}),
        "a guest opens their sheet": (guest, evenings.url("guest-sheet", evening), {}),
        "remove the guests": (
            host,
            evenings.url("replace-link", evening),
            {"role": "keep", "shut_out": "on"},
        ),
        "enter a deal": (keeper, reverse("sheet:enter", args=[running.pk]), deal),
        "add a match": (keeper, url("earlier", group), {}),
        "delete that match": (keeper, reverse("notebook:delete", args=[own.pk]), {}),
        "keeper takes out": (keeper, url("take-out", played), {}),
        "host takes out": (host, url("take-out", played), {}),
        "end the evening": (keeper, evenings.url("end", evening), {}),
        "rename a player": (keeper, f"{person}?player=Mehmet", {"rename": "", "name": "Memo"}),
        "join": (newcomer, group.link_for("keep"), {}),
        "open a match's link": (keeper, played.links.get(role="keep").get_absolute_url(), {}),
        "leave": (keeper, url("leave", group), {}),
        "remove the keeper": (host, url("remove", group), {"member": member[keeper]}),
        "hand over": (host, url("make-host", group), {"member": member[keeper]}),
        "step down": (host, url("step-down", group), {}),
        "other host leaves": (cohost, url("leave", group), {}),
        "remove the host": (cohost, url("remove", group), {"member": member[host]}),
        "keeper merges into a tablet": (keeper, link_of[tablet], {}),
        "tablet merges into the keeper": (tablet, link_of[keeper], {}),
        "keeper merges into a watcher": (keeper, link_of[watcher], {}),
        "remove a device": (keeper, reverse("notebook:shut-out"), device),
        "start the daily match": (keeper, reverse("daily:start"), {}),
        "delete the group": (host, url("delete", group), {}),
    }
    shown = Link.objects.filter(notebook=None).exclude(match__accesses__isnull=False)
    seen = [*shown, *running.links.all()]
    return SimpleNamespace(
        writes=writes,
        keeper=keeper,
        group=group,
        own=own,
        copies=copies,
        played=played,
        running=running,
        matches=set(Match.objects.all()),
        seen_tokens=[link.token for link in seen],
    )


def snapshot():
    """Returns a function that puts every row back as it is now."""
    tables = apps.get_app_config("matches").get_models(include_auto_created=True)
    models = [model for model in tables if model is not Notification]
    rows = {model: list(model._base_manager.all()) for model in models}

    @transaction.atomic
    def restore():
        for model in (Match, Group, Notebook, *models):
            model._base_manager.all().delete()
        for model, instances in rows.items():
            model._base_manager.bulk_create(instances)

    return restore


def race(pool, servers, writes):
    """Both wait behind the test's own locks, which are then released. Returns their last pages."""

    def send(server, client, path, fields):
        browser = server.browser("en")
        browser.cookies[COOKIE_NAME] = client.cookies[COOKIE_NAME].value
        browser.cookies[settings.CSRF_COOKIE_NAME] = CSRF_SECRET
        sent = {"csrfmiddlewaretoken": CSRF_SECRET, "request_id": uuid4().hex, **fields}
        return browser.open(path, sent)

    with transaction.atomic():
        lock_notebooks(*Notebook.objects.all())
        lock_groups(Group.objects.all())
        lock_matches(Match.objects.all())
        pairs = zip(servers, writes, strict=True)
        replies = [pool.submit(send, server, *write) for server, write in pairs]
        time.sleep(GATE_SECONDS)
    return [reply.result() for reply in replies]


def check_invariants(world, names, replies):
    assert max(reply.status for reply in replies) < 500

    matches = set(Match.objects.all())
    gone = world.matches - world.copies - matches
    assert gone <= ({world.own} if "delete that match" in names else set())
    notebooks = Notebook.objects.exclude(devices=None)
    lists = [list(Match.objects.held_by(notebook)) for notebook in notebooks]
    assert {match for each in lists for match in each} == matches, "a match is lost"
    assert not Group.objects.exclude(members__is_host=True), "a group has no host"

    assert all(len(each) == len(set(each)) for each in lists)
    assert all(len({world.played, *world.copies} & set(each)) <= 1 for each in lists), "a double"
    new = matches - world.matches
    assert len(new) == len({match.purpose for match in new}), "a match was started twice"
    assert world.running.deals.count() <= 1
    assert not Match.objects.filter(evening__isnull=False, group=None)
    assert Match.objects.filter(status="running", evening__isnull=False).count() <= 1, "two tables"
    kept_by_guests = Access.objects.filter(role="keep", guest__isnull=False)
    of_the_last_round = kept_by_guests.filter(match=world.played)
    assert not of_the_last_round.filter(match__evening__rounds__number=2), "an old sheet is kept"
    assert not kept_by_guests.filter(match__evening__ended_at__isnull=False)
    assert not kept_by_guests.filter(match__evening=None)
    if "remove the guests" in names and replies[names.index("remove the guests")].status == 200:
        assert not Guest.objects.exists(), "a guest is in"
    for name, reply in zip(names, replies, strict=True):
        if name == "start the daily match":
            assert reply.status == 200
            assert DailyAttempt.objects.get().notebook == notebook_of(world.keeper)
        if name == "remove the keeper" and "The device is out" in reply.text:
            kept = set(Match.objects.kept_by(notebook_of(world.keeper)).exclude(group=None))
            assert kept <= {world.own}, "the removed keeper is in"
        if name == "remove the keeper" and any(words in reply.text for words in REMOVED):
            assert not Link.objects.filter(token__in=world.seen_tokens), "an old link works"


@pytest.mark.slow
def test_no_pair_of_writes_breaks_a_group(new_server, subtests):
    world = build_world()
    restore, effective = snapshot(), set()
    with new_server() as one, new_server() as other, ThreadPoolExecutor(2) as pool:
        for names in combinations_with_replacement(world.writes, 2):
            with subtests.test(" | ".join(names)):
                restore()
                replies = race(pool, (one, other), [world.writes[name] for name in names])
                let_workers_finish()
                check_invariants(world, names, replies)
                effective |= {n for n, r in zip(names, replies, strict=True) if r.status == 200}
        assert "Traceback" not in one.output + other.output
    assert effective == set(world.writes), "a write was always refused"
