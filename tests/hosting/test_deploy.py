"""The files of docs/deploy/."""

import re
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from batak_site.benchmark.browser import OverHttp
from batak_site.benchmark.players import open_lobby
from matches.models import Link
from matches.records import write_notebook
from tests.notebook.helpers import lines_ending_at, sheets

from .caddy import DEPLOY, NAME, SITE, free_ports, program, running_caddy
from .test_long_files import wait_for

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the files are for Linux"),
]


def test_batak_works_behind_the_shipped_caddyfile(new_server, tmp_path):
    environment = {"BATAK_PUBLIC_URL": SITE, "BATAK_RATE_LIMITS": "matches=1"}
    with new_server(**environment) as server, running_caddy(tmp_path, server.address) as caddy:
        plain = OverHttp(f"127.0.0.1:{caddy.http_port}")("GET", "/rules/?a=1", {"Host": NAME}, b"")
        assert (plain.status, plain.header("Location")) == (308, f"{SITE}/rules/?a=1")

        host = caddy.browser()
        lobby = open_lobby(host)
        cookies = [value for name, value in lobby.headers if name.lower() == "set-cookie"]
        assert {cookie.partition("=")[0] for cookie in cookies} >= {"batak_notebook", "csrftoken"}
        assert all("Secure" in cookie for cookie in cookies)
        assert lobby.header("Strict-Transport-Security")

        check_stream(caddy, host, invitation=re.search(rf"{SITE}/l/[\w-]+/", lobby.text)[0])

        # The host has used up the limit of one address, whatever address they claim.
        host.headers["X-Forwarded-For"] = "192.0.2.1"
        refusal = host.submit("/table/quick/")
        assert (refusal.status, "BATAK_PROXIES" in refusal.text) == (429, False)
        assert caddy.browser("127.0.0.2").submit("/table/quick/").status == 200

        check_upload(caddy.browser("127.0.0.3"))
        logs = server.output + caddy.log
    assert "WARNING" not in logs
    assert [link for link in Link.objects.all() if link.token in logs] == []


def check_stream(caddy, host, invitation):
    """A friend's arrival reaches the lobby on a reply that is still open."""
    with closing(caddy.connect()) as connection:
        headers = host.usual_headers | {"Accept": "text/event-stream"}
        connection.request("GET", f"{host.location}?tab={'a' * 32}", headers=headers)
        stream = connection.getresponse()
        assert any(line == b"event: alive\n" for line in stream)
        caddy.browser().submit(invitation, name="Mehmet")
        assert any(b"Mehmet" in line for line in stream)


def check_upload(browser):
    """Of more than a megabyte, at which some proxies stop."""
    address = reverse("notebook:upload")
    browser.open(address)
    content = write_notebook(sheets(1, *lines_ending_at(1, 0, -1))) + b" " * 3_000_000
    fields = {
        "file": ContentFile(content, "notebook.json"),
        "csrfmiddlewaretoken": browser.cookies["csrftoken"],
    }
    headers = browser.usual_headers | {"Content-Type": MULTIPART_CONTENT}
    reply = browser.transport("POST", address, headers, encode_multipart(BOUNDARY, fields))
    browser.keep_cookies(reply)
    wait_for(lambda: "New to the notebook" in browser.open(reply.header("Location")).text)


def test_caddy_logs_no_secret_link_while_batak_is_down(tmp_path):
    with running_caddy(tmp_path, f"127.0.0.1:{free_ports(1)[0]}") as caddy:
        # A script's request also names its page in a header.
        browser = caddy.browser()
        assert browser.open("/l/t0ken/").status == browser.fetch("/rules/").status == 502
        wait_for(lambda: caddy.log.count("connection refused") == 2)
    assert "t0ken" not in caddy.log


def test_systemd_accepts_the_unit(tmp_path):
    """It requires the program to exist, and only warns of a line that it does not understand."""
    unit = (DEPLOY / "batak.service").read_text()
    (tmp_path / "batak.service").write_text(unit.replace("/opt/batak/bin/batak", sys.executable))
    result = subprocess.run(
        [program("systemd-analyze"), "verify", tmp_path / "batak.service"],
        capture_output=True,
        text=True,
    )
    complaints = [line for line in result.stderr.splitlines() if "batak" in line]
    assert (result.returncode, complaints) == (0, []), result.stderr
