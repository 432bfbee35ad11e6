"""A match, or a whole group, that reaches friends both from a file and through a group."""

import pytest
from django.test import Client

from matches.imports import duplicates, pipeline
from matches.models import Group, Import, Match, Role
from matches.records.sheet_writer import write_sheet_workbook
from tests.core.helpers import (
    let_workers_finish,
    let_workers_give_up,
    notebook_of,
    write_conditions,
)
from tests.evenings import helpers as evenings
from tests.groups import helpers as groups
from tests.notebook.helpers import let_in, lines_ending_at, matches_of, preview, upload, url
from tests.notebook.test_devices import link_of

from .test_counted_once import choose
from .test_groups_in_files import download, groups_of
from .test_uploading_again import lines_in, record_of

pytestmark = pytest.mark.slow

LINES = lines_ending_at(1, 0, -1)
CORRECTED = [*LINES[:4], "diamonds 2 9 5", *LINES[5:]]


def workbook(lines=LINES):
    return write_sheet_workbook(record_of(*lines), "en", None)


def join(client, group, role=Role.KEEP):
    return client.post(
        group.links.get(role=role).get_absolute_url(), write_conditions(), follow=True
    )


@pytest.fixture
def group(client, other):
    """The client's. Both have uploaded the same workbook."""
    file = workbook()
    upload(client, file)
    upload(other, file)
    return groups.make_group(client)


@pytest.mark.parametrize("workers_keep_up", [True, False])
@pytest.mark.parametrize("steps", ["host joins friend", "joins host friend", "joins friend host"])
def test_two_friends_add_the_same_workbook_and_it_counts_once(
    client, other, group, steps, workers_keep_up
):
    for step in steps.split():
        if step == "joins":
            join(other, group)
        else:
            groups.post(client if step == "host" else other, "earlier", group)
        if workers_keep_up:
            let_workers_finish()
    let_workers_finish()
    assert matches_of(client) == matches_of(other) == list(group.matches.all())
    assert Match.objects.count() == 1
    assert not Import.objects.filter(kind="duplicates").exclude(notebook=None).exists()

    groups.post(other, "leave", group)
    assert not groups_of(other)
    assert len(matches_of(other)) == 1


def test_a_match_with_a_restored_seat_outlasts_the_group_whose_copy_replaced_it(
    client, other, group
):
    notebook_of(other).accesses.update(restored_seat=1)
    groups.post(client, "earlier", group)
    join(other, group)
    let_workers_finish()
    groups.post(other, "leave", group)
    assert matches_of(other) == list(group.matches.all())
    assert notebook_of(other).accesses.get().own_seat == 1


def test_a_small_notebook_needs_no_worker(client, other, group, django_capture_on_commit_callbacks):
    groups.post(client, "earlier", group)
    with django_capture_on_commit_callbacks(execute=True):
        join(other, group)
    assert matches_of(other) == matches_of(client)


def test_a_copy_that_somebody_else_follows_stays_with_them(client, other, group):
    (theirs,), follower = matches_of(other), Client()
    let_in(follower, theirs, Role.WATCH)
    groups.post(client, "earlier", group)
    join(other, group)
    groups.post(other, "earlier", group)
    let_workers_finish()
    assert matches_of(other) == matches_of(client) == list(group.matches.all()) != [theirs]
    assert matches_of(follower) == [theirs]


def test_a_copy_that_differs_waits_in_its_owners_preview(client, other):
    upload(client, workbook())
    upload(other, workbook(CORRECTED))
    group = groups.make_group(client)
    groups.post(client, "earlier", group)
    join(other, group)
    groups.post(other, "earlier", group)
    let_workers_finish()
    assert lines_in(other) == lines_in(client) == [record_of(*LINES).entries]
    assert 'id="conflicts"' not in client.get(url("list")).text
    choose(other, other.get(url("conflicts")), "replace")
    assert lines_in(other) == lines_in(client) == [record_of(*CORRECTED).entries]


def test_a_check_that_keeps_failing_says_so_and_can_be_tried_again(
    client, other, group, monkeypatch
):
    other.post(link_of(client))
    assert 'id="checking"' in other.get(url("list")).text
    with monkeypatch.context() as patch:
        patch.setattr(duplicates, "_replace_in_notebook", lambda *_, **__: 1 / 0)
        let_workers_give_up(ZeroDivisionError)
    assert 'id="check-failed"' in other.get(url("list")).text
    other.post(url("conflicts"), {"retry": ""})
    pipeline.IMPORTS.step(*pipeline.IMPORTS.due())
    assert len(matches_of(other)) == 1
    assert 'id="check' not in other.get(url("list")).text


@pytest.fixture
def played(client, other):
    """The client's group after an evening, with the other as a member."""
    group = groups.make_group(client)
    join(other, group)
    evening = evenings.start_evening(client, group)
    evenings.play(client, evening, groups.FOUR[:3])
    evenings.post(client, "end", evening)
    return group


@pytest.mark.parametrize("friend_has_restored", [False, True])
def test_on_another_server_the_host_restores_and_invites(
    client, other, played, friend_has_restored
):
    files, host, friend = (download(client), download(other)), Client(), Client()
    Match.objects.all().delete()
    played.delete()
    if friend_has_restored:
        upload(friend, files[1])
    assert "Invite the others with its new link" in preview(host, files[0]).text
    upload(host, files[0])
    (restored,) = groups_of(host)
    join(friend, restored)
    let_workers_finish()
    assert list(Group.objects.all()) == groups_of(friend) == [restored]
    assert matches_of(friend) == matches_of(host) == [restored.evenings.get().matches.get()]


def test_after_deleting_the_group_the_host_restores_it_elsewhere_and_invites(client, other, played):
    file, host = download(client), Client()
    groups.post(client, "delete", played)
    upload(host, file)
    (restored,) = groups_of(host)
    join(other, restored)
    let_workers_finish()
    assert groups_of(other) == [restored]
    assert matches_of(other) == matches_of(host)


def test_where_the_group_lives_on_the_host_is_sent_to_it(client, other, played):
    file, host = download(client), Client()
    assert "Ask one of them for the group’s link" in preview(host, file).text
    upload(host, file)
    assert "leads to another copy of it" in join(other, *groups_of(host)).text
    join(host, played)
    let_workers_finish()
    assert list(Group.objects.all()) == groups_of(other) == groups_of(host) == [played]
    assert matches_of(host) == matches_of(other) == list(Match.objects.all())
