"""The list of devices, shutting one out, and what a former link says."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from matches.core.access.cookie import device_digest
from matches.models import Device, Link, Notebook, Role
from matches.notebook.actions import joining
from matches.notebook.screens.devices import describe_browser
from matches.table.actions.seating import offer_seat_move
from tests.core.helpers import make_sheet, notebook_of, visitor_by, write_conditions
from tests.evenings.helpers import start_evening, start_match
from tests.groups.helpers import make_group

from .helpers import make_table, matches_of, url
from .test_devices import link_of

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE_APP = f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) {WEBKIT} Mobile/15E148"
IPHONE = IPHONE_APP.replace("Mobile/", "Version/17.5 Mobile/") + " Safari/604.1"
ANDROID = f"Mozilla/5.0 (Linux; Android 10; K) {WEBKIT} Chrome/126.0.0.0 Mobile Safari/537.36"


def device_of(client):
    return Device.objects.get(digest=device_digest(client.get("/health/").wsgi_request))


def listed_for(client):
    summaries = re.findall(
        'class="device".*?<summary>(.*?)</summary>', client.get(url("devices")).text, re.S
    )
    return [" ".join(strip_tags(each).split()) for each in summaries]


def shut_out(client, device, **fields):
    return client.post(url("shut-out"), {"device": device.pk, **fields}, follow=True)


@pytest.mark.parametrize(
    ("user_agent", "described"),
    [
        (IPHONE, "iPhone · Safari"),
        (IPHONE_APP, "iPhone"),
        (f"{IPHONE_APP} Instagram 330.0.0.1", "iPhone · Instagram"),
        (ANDROID, "Android · Chrome"),
        (ANDROID.replace("; K", "; SM-A546B"), "Samsung SM-A546B · Chrome"),
        (
            "Mozilla/5.0 (Windows NT 10.0; rv:128.0) Gecko/20100101 Firefox/128.0",
            "Windows · Firefox",
        ),
        ("", ""),
    ],
)
def test_a_browser_is_described_as_people_call_it(user_agent, described):
    assert describe_browser(user_agent) == described


def test_each_device_sees_itself_first_and_can_name_any():
    iphone, android = (Client(headers={"User-Agent": each}) for each in (IPHONE, ANDROID))
    android.post(link_of(iphone))
    android.post(url("name-device"), {"device": device_of(iphone).pk, "name": " <Annem>  "})
    own, first = listed_for(android)
    assert own.startswith("Android · Chrome This device Joined by the link: ")
    assert first.startswith("&lt;Annem&gt; iPhone · Safari Started the notebook: ")
    assert first.endswith(f"Last saved something: {timezone.localdate():%-d %B %Y}")
    assert "This device" in listed_for(iphone)[0]
    long = android.post(url("name-device"), {"device": device_of(iphone).pk, "name": "x" * 41})
    assert "at most 40 characters" in long.text
    assert f'value="{"x" * 41}"' in long.text


def test_devices_of_release_1_0_are_numbered_until_they_write(client):
    old = Client(headers={"User-Agent": IPHONE})
    old.post(link_of(client))
    match = make_sheet(client)
    Device.objects.update(user_agent="", joined_at=None, wrote_at=None)
    Notebook.objects.update(created_at="2026-03-01T20:00Z")
    assert listed_for(client) == [
        "Device 1 This device Started the notebook: 1 March 2026, 20:00",
        "Device 2 Joined by the link You will see more about it once it saves something.",
    ]
    old.post(reverse("sheet:end", args=[match.pk]), write_conditions(match))
    assert listed_for(client)[1].startswith("iPhone · Safari Joined by the link Last saved")


def test_taps_are_noted_once_an_hour(client, monkeypatch):
    def tap():
        Device.objects.update(wrote_at=None)
        client.post(url("devices"), headers={"HX-Request": "true"})
        return Device.objects.get().wrote_at

    notebook_of(client)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert (tap(), tap()) == (now, None)
    now += timedelta(hours=1)
    assert tap() == now


@pytest.mark.parametrize("first_goes", [True, False])
def test_any_device_can_shut_out_any_other_which_cannot_come_back(client, other, first_goes):
    match, seen_link, third = make_sheet(client), link_of(client), Client()
    other.post(seen_link)
    third.post(seen_link)
    stays, goes = (other, client) if first_goes else (client, other)
    device = device_of(goes)
    assert "The device has been removed" in shut_out(stays, device).text
    new_link = Link.objects.get(match=None)
    assert goes.post(seen_link).status_code == 404
    assert (matches_of(stays), matches_of(third), matches_of(goes)) == ([match], [match], [])
    assert new_link.token not in goes.get(url("devices")).text

    assert "not in this notebook" in shut_out(stays, device).text  # A double tap.
    assert Link.objects.get(match=None) == new_link


def test_replacing_the_link_shuts_out_all_the_others_only_if_asked(client, other):
    match = make_sheet(client)
    other.post(link_of(client))
    other.post(url("replace-link"))
    assert matches_of(client) == [match]
    assert [each.link_id is None for each in Device.objects.order_by("pk")] == [True, False]
    other.post(url("replace-link"), {"shut_out": "on"})
    assert (matches_of(client), matches_of(other)) == ([], [match])


def test_nobody_names_or_shuts_out_a_device_of_another_notebook_or_shuts_out_itself(client, other):
    link_of(client), link_of(other)
    device = device_of(client)
    for sender in (other, Client()):
        sender.post(url("name-device"), {"device": device.pk, "name": "Mine"})
        shut_out(sender, device)
    shut_out(client, device)
    assert (device_of(client).name, Link.with_revoked.exclude(revoked_at=None).count()) == ("", 0)


def test_of_two_that_shut_each_other_out_at_once_the_first_stays(client, other):
    other.post(link_of(client))
    first, second = device_of(client), device_of(other)
    shut_out(client, second)
    assert "no longer has that notebook" in shut_out(other, first).text
    assert Device.objects.get() == first


def test_every_link_that_it_saw_goes_too_whoever_hosts_it_and_friends_stay_in(client, other):
    sheet = make_sheet(client)
    friend = visitor_by(sheet.links.get(role=Role.KEEP))
    table, kept, watched = make_table(client, friend=friend), make_sheet(friend), make_sheet(friend)
    client.post(kept.links.get(role=Role.KEEP).get_absolute_url())
    client.post(watched.links.get(role=Role.WATCH).get_absolute_url())
    for access in table.accesses.all():
        offer_seat_move(access)
    group = make_group(friend)
    start_match(friend, start_evening(friend, group))
    client.post(group.link_for(Role.KEEP))
    other.post(link_of(client))
    unseen = {watched.links.get(role=Role.KEEP).token, table.links.get(seat=1).token}
    before = set(Link.objects.values_list("token", flat=True))

    shut_out(client, device_of(other))
    assert before & set(Link.objects.values_list("token", flat=True)) == unseen
    assert [link.seat for link in table.links.exclude(seat=None)] == [1]
    assert sheet in matches_of(friend)
    assert kept in matches_of(client)
    new_link = sheet.links.get(role=Role.WATCH)
    assert matches_of(visitor_by(new_link)) == [sheet]
    pasted = Client().post(reverse("open-link"), {"text": new_link.get_absolute_url()})
    assert pasted.url == new_link.get_absolute_url()


def test_a_former_link_says_what_became_of_it_and_never_gives_the_new_one(client, other):
    replaced = link_of(other)
    other.post(url("replace-link"))
    merged, present = link_of(other), link_of(client)
    other.post(present)
    for link, words in (
        (replaced, "made a new link"),
        (merged, "was merged into another"),
        (merged[:-3] + "/", "A part of it may be missing"),
    ):
        for reply in (Client().get(link), Client().post(link)):
            assert (reply.status_code, words in reply.text) == (404, True)
            assert present not in reply.text
            assert "still has the notebook" not in reply.text
    assert "This device still has the notebook." in other.get(replaced).text
    assert Device.objects.count() == 2


def test_only_the_latest_former_links_are_kept(client, monkeypatch):
    monkeypatch.setattr(joining, "_REVOKED_LINKS_KEPT", 2)
    tokens = []
    for _ in range(3):
        tokens.append(link_of(client).split("/")[-2])
        client.post(url("replace-link"))
    assert {each.token for each in Link.with_revoked.exclude(revoked_at=None)} == set(tokens[1:])
