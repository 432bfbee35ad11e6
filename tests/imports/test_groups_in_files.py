"""People, groups and evenings travel in the notebook's file."""

import json
from datetime import UTC, datetime
from functools import reduce
from operator import getitem

import pytest

from matches.groups import serialization
from matches.models import Evening, Group, Link, Match, Role
from matches.notebook.actions.dating import redate
from matches.records import read_file, write_notebook
from matches.season.actions import mark_as_me, rename
from tests.core.helpers import let_workers_finish, make_sheet, notebook_of, write_conditions
from tests.evenings import helpers as evenings
from tests.groups import helpers as groups
from tests.hosting.test_kept_formats import facts_of, holding
from tests.notebook.helpers import confirm, matches_of, preview, sheets, upload, url, when_done
from tests.notebook.test_devices import link_of
from tests.season.helpers import careers

pytestmark = pytest.mark.slow

LONG_AGO = datetime(2020, 5, 17, 19, 30, tzinfo=UTC)


@pytest.fixture
def group(client):
    """An evening that is over, one under way, a match of no evening, and some renamed people."""
    earlier = evenings.finish(make_sheet(client, deals=3))
    redate(earlier.pk, LONG_AGO, seen=earlier.started_at.isoformat())
    group = groups.make_group(client, name="Salı <b>")
    groups.post(client, "earlier", group)
    evening = evenings.start_evening(client, group, turns="last-goes-out")
    evenings.play(client, evening, groups.FOUR[:3])
    evenings.play(client, evening, groups.FOUR[1:], first=-1, second=3)
    evenings.post(client, "end", evening)
    evenings.start_match(client, evenings.start_evening(client, group), groups.FOUR[:3])
    rename(group, "Deniz", "Deniz K.")
    rename(notebook_of(client).pk, "Mehmet", "Memo")
    mark_as_me(notebook_of(client).pk, "Işıl", is_me=True)
    return group


def download(client):
    return client.get(url("download")).getvalue()


def groups_of(client):
    return list(Group.objects.filter(members__notebook=notebook_of(client)))


def as_seen(client, group):
    states = map(evenings.state_of, group.evenings.order_by("started_at"))
    return (
        [(each.standings, each.winners, each.history, each.here, each.is_over) for each in states],
        careers(client, f"{group.get_absolute_url()}season/"),
        careers(client),
        [match.started_at for match in matches_of(client)],
    )


def test_a_fresh_notebook_gets_everything_back_once(client, other, group):
    file = download(client)
    previewed = preview(other, file)
    assert all(text in previewed.text for text in ("Salı &lt;b&gt;", "2 evenings · 4 matches"))
    assert "players and groups are in" in when_done(other, confirm(other, previewed)).text
    (copy,) = groups_of(other)
    assert as_seen(other, copy) == as_seen(client, group)
    assert as_seen(other, copy)[0][0][1] == ["Ayşe"]
    assert {"Memo", "Deniz K."} < careers(other).keys()
    for browser in (client, other):
        assert not preview(browser, file).context["has_news"]
        assert "stays as it was" in upload(browser, file).text
        assert download(browser) == file


def test_the_file_holds_no_secret_and_opens_nothing(client, other, group):
    groups.phone_in(group, Role.WATCH)
    file = download(client)
    tokens = Link.objects.values_list("token", flat=True)
    assert not any(token.encode() in file for token in tokens)
    source = json.loads(file)
    # It names the matches on the server, and holds none of them.
    upload(other, json.dumps(source | {"matches": []}).encode())
    assert [each.origin for each in groups_of(other)] == [group.pk]
    assert not matches_of(other)
    assert other.get(group.get_absolute_url()).status_code == 404
    assert download(client) == file


def test_without_people_and_groups_the_file_is_as_it_always_was(client):
    make_sheet(client, "spades 9 4 3")
    assert download(client) == write_notebook(read_file(download(client)))


def test_a_deleted_group_comes_back_though_every_match_is_there(client, group):
    file, before = download(client), as_seen(client, group)
    groups.post(client, "delete", group)
    assert preview(client, file).context["has_news"]
    upload(client, file)
    assert as_seen(client, Group.objects.get()) == before
    assert download(client) == file


@pytest.mark.parametrize("role", [Role.KEEP, Role.WATCH])
def test_only_a_keeper_puts_back_what_is_missing(client, group, role):
    phone, whole = groups.phone_in(group, role), download(client)
    source = json.loads(download(phone))
    source["groups"][0]["name"] = "Cuma"
    if role == Role.WATCH:
        source["groups"][0]["people"] += [{"name": "Kral", "spellings": ["Ayşe"], "me": False}]
    groups.post(client, "take-out", matches_of(client)[1])
    lacking = download(client)
    assert lacking != whole
    upload(phone, json.dumps(source).encode())
    assert Group.objects.count() == 1
    if role == Role.WATCH:
        assert download(client) == lacking
    else:
        assert json.loads(download(phone))["groups"] == json.loads(whole)["groups"]


def test_an_evening_that_comes_back_does_not_displace_tonights(client, group):
    file = download(client)
    running = matches_of(client)[-1]
    groups.post(client, "take-out", running)
    evenings.post(client, "end", running.evening)
    tonight = evenings.start_evening(client, group)
    upload(client, file)
    assert list(Evening.objects.filter(ended_at=None)) == [tonight]
    assert Match.objects.get(pk=running.pk).evening.origin == running.evening_id


def test_of_two_copies_that_were_both_kept_the_groups_own_stays_in_it(client, other, group):
    source = json.loads(download(client))
    source["matches"][1]["deals"][0]["tricks"] = [1, 1, 14]
    source["matches"][1]["started_at"] = LONG_AGO.replace(year=2019).isoformat()
    before = as_seen(client, group)[:2]
    upload(client, json.dumps(source).encode(), different="add")
    upload(other, download(client))
    assert len(matches_of(other)) == 5
    assert as_seen(client, group)[:2] == as_seen(other, *groups_of(other))[:2] == before


@pytest.mark.parametrize("by", ["the notebook's link", "the group's link"])
def test_a_copy_gives_way_to_its_group_and_nothing_counts_twice(client, other, group, by):
    upload(other, download(client))
    before = as_seen(client, group)
    other.post(
        link_of(client) if "notebook" in by else group.link_for(Role.WATCH), write_conditions()
    )
    let_workers_finish()
    assert list(Group.objects.all()) == [group]
    assert as_seen(other, group) == as_seen(client, group) == before


def test_the_matches_that_only_a_copy_has_stay_in_its_notebook(client, other, group):
    upload(other, download(client))
    (copy,) = groups_of(other)
    own = evenings.finish(make_sheet(other, deals=3))
    groups.post(other, "earlier", copy)
    other.post(group.link_for(Role.KEEP), write_conditions())
    let_workers_finish()
    assert groups_of(other) == [group]
    assert own in matches_of(other)
    assert (len(matches_of(client)), len(matches_of(other))) == (4, 5)


def test_a_corrected_date_is_offered_to_a_notebook_that_has_the_match(client, other):
    match = make_sheet(client, "spades 9 4 3")
    upload(other, download(client))
    redate(match.pk, LONG_AGO, seen=match.started_at.isoformat())
    upload(other, download(client), different="replace")
    assert [each.started_at for each in matches_of(other)] == [LONG_AGO]


ID = "00000000-0000-4000-8000-000000000000"
EVENING = {
    **{"id": ID, "started_at": "2020-01-01T18:00:00Z", "ended_at": None, "turns": "even"},
    **{"rules": {}, "here": ["A", "B", "C"], "matches": ["0"]},
}
GROUP = {
    **{"id": ID, "name": "Salı", "rules": {}, "regulars": ["A", "B", "C"], "people": []},
    **{"matches": [], "evenings": [EVENING]},
}
OF_THE_EVENING = ("groups", 0, "evenings", 0)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (("groups",), 7, "“groups”: This value is not of the kind"),
        (("groups",), [GROUP, GROUP], f"“groups”: Two of these have the id {ID}"),
        (("groups",), [GROUP] * 3, "“groups”: A file can hold at most 2 of these"),
        (("groups", 0), {"id": ID}, "“groups[0]”: “name” is missing"),
        (("groups", 0, "name"), "x" * 41, "from 1 to 40 characters"),
        (("groups", 0, "name"), "\ud800", "“groups[0].name”: "),
        (("groups", 0, "name"), "Sa\0lı", "“groups[0].name”: "),
        (("own_name",), "x" * 21, "“own_name”: "),
        (("seats",), [{"match": "0", "seat": 3}], "“seats[0].seat”: This value"),
        (("dailies",), [{"day": "2026-01-01", "total": 99}], "“dailies[0].total”: This value"),
        (("groups", 0, "rules"), {"jokers": 2}, "“groups[0].rules”: "),
        (("groups", 0, "regulars"), ["A\0"], "“groups[0].regulars”: "),
        ((*OF_THE_EVENING, "turns"), "never", "“groups[0].evenings[0].turns”: This value"),
        ((*OF_THE_EVENING, "ended_at"), "0001-01-01T00:00:00+03:00", "ended_at”: This value"),
        ((*OF_THE_EVENING, "here"), ["A"] * 61, "here”: A file can hold at most 60"),
        ((*OF_THE_EVENING, "tables"), 21, "evenings[0].tables”: This value"),
        (
            (*OF_THE_EVENING, "rounds"),
            [{"tables": [], "sitting_out": [""]}],
            "rounds[0].sitting_out",
        ),
        (("people",), [{"name": "x" * 21, "spellings": [], "me": True}], "at most 20"),
    ],
)
def test_a_malformed_part_is_refused_with_its_place_and_cause(
    client, monkeypatch, path, value, said
):
    monkeypatch.setattr(serialization, "MAX_GROUPS", 2)
    source = json.loads(write_notebook(sheets(1))) | json.loads(json.dumps({"groups": [GROUP]}))
    reduce(getitem, path[:-1], source)[path[-1]] = value
    file = json.dumps(source).encode()
    assert said in preview(client, file).text
    assert len(read_file(file)) == 1


@pytest.mark.parametrize("kept", holding("groups.json"), ids=lambda path: path.name)
def test_a_released_versions_file_brings_its_group_back(client, kept):
    when_done(client, confirm(client, preview(client, (kept / "groups.json").read_bytes())))
    (group,) = groups_of(client)
    table = evenings.state_of(group.evenings.earliest("started_at")).standings
    then = facts_of(kept)["regulars"]["table"]
    assert [[each.place, each.name, each.points] for each in table] == then
