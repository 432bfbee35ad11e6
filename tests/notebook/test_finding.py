"""`batak find_notebook`: the server's host finds a lost notebook by its players' names."""

import re
from io import StringIO

import pytest
import segno
from django.core.management import CommandError, call_command

from matches.management import network
from matches.management.commands import find_notebook
from matches.models import Device, Link, Role
from tests.core.helpers import make_sheet, notebook_of
from tests.season.helpers import make_group

from .helpers import let_in, make_table

NAMES = ("Işık", "İlker", "Ali")


def find(*arguments):
    out = StringIO()
    call_command("find_notebook", *map(str, arguments), stdout=out)
    return out.getvalue()


def listed(output):
    return [int(number) for number in re.findall(r"^Notebook (\d+)", output, re.MULTILINE)]


def test_the_printed_link_and_code_open_a_notebook_that_never_had_a_link(client, other):
    match = make_sheet(client, names=NAMES)
    output = find("IŞIK", "ilker", "ALI")
    url = re.search(r"http://127\.0\.0\.1:8000(/l/\S+)", output)
    other.post(url[1])
    assert other.get(match.get_absolute_url()).status_code == 200
    code = StringIO()
    segno.make_qr(url[0]).terminal(code, border=2)
    assert output.endswith(code.getvalue())


def test_several_are_told_apart_and_get_no_link_until_one_is_chosen(client, other):
    match = make_sheet(client, names=NAMES)
    make_group(client, match)
    let_in(other, match, Role.WATCH)
    Device.objects.filter(notebook=notebook_of(other)).update(name="Telefon\x1b[2J")
    own, watcher = notebook_of(client).pk, notebook_of(other).pk
    output = find("Ali")
    # The group's own notebook has the match too.
    assert listed(output) == [watcher, own]
    theirs, ours, _ = output.split("\n\n")
    assert all(each in ours for each in ("Salı (host)", "1 (1 as host)", "Ali, Işık, İlker"))
    assert all(each in theirs for each in ("1 (0 as host)", "Telefon[2J"))
    assert not Link.objects.exclude(notebook=None).exists()
    output = find("Ali", "--id", own)
    assert Link.objects.get(match=None, notebook=own).get_absolute_url() in output


def test_a_groups_people_and_a_renamed_player_count(client):
    make_group(client).players.create(name="Łukasz", is_regular=True)
    notebook_of(client).players.create(name="Стоян", is_edited=True)
    assert listed(find("łukasz", "СТОЯН")) == [notebook_of(client).pk]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Ayse"], "No notebook has a player named 'Ayse'. Similar names: Ayşe."),
        (["Bot Ada"], "No notebook has a player named 'Bot Ada'."),
        (["Ayşe", "Ali"], "No notebook has all of these players: Ayşe, Ali."),
        (["Ali", "--id", 10**30], "No notebook with id"),
        (["Ali", "--port", 0], "--port must be"),
    ],
)
def test_a_miss_names_its_cause(client, other, arguments, cause):
    make_table(client)
    make_sheet(other, names=NAMES)
    with pytest.raises(CommandError, match=re.escape(cause)):
        find(*arguments)


@pytest.mark.parametrize(
    ("options", "public_url", "site"),
    [
        ("--lan", "", "http://192.168.1.20:8000"),
        ("--host 0.0.0.0 --port 81", "", "http://192.168.1.20:81"),
        ("--lan --host 10.0.0.7", "", "http://10.0.0.7:8000"),
        ("--host ::1", "", "http://[::1]:8000"),
        ("--lan", "https://batak.example.org", "https://batak.example.org"),
    ],
)
def test_the_link_has_the_servers_address(client, settings, monkeypatch, options, public_url, site):
    for module in (network, find_notebook):
        monkeypatch.setattr(module, "network_addresses", lambda: ["192.168.1.20"])
    settings.PUBLIC_URL = public_url
    make_sheet(client, names=NAMES)
    assert f"\n{site}/l/notebook/" in find("Ali", *options.split())
