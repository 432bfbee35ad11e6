"""Real servers, set up as docs/operations.md says."""

import os
import re
import subprocess
from random import Random

import pytest

from batak_site.benchmark.players import next_move, open_lobby, three_friends
from batak_site.benchmark.server import BATAK, GUNICORN
from matches.models import Link

from .conftest import CHECKOUT

PUBLIC_URL = "https://batak.example"
needs_gunicorn = pytest.mark.skipif(os.name == "nt", reason="gunicorn does not run on Windows")


@needs_gunicorn
@pytest.mark.slow
def test_several_gunicorn_processes_serve_one_table_and_log_no_secret_link(new_server):
    logging = ("--access-logfile", "-", "--access-logformat", '%(p)s "%(r)s" %(s)s "%(f)s"')
    with new_server((*GUNICORN, *logging)) as server:
        players, rng = three_friends(server.browser), Random(0)
        for _ in range(200):
            player, press = next_move(players, rng)
            # A new connection, which either process may take.
            player.browser.transport = server.browser().transport
            assert player.press(press).status == 200
            if len(set(re.findall(r'<(\d+)> "POST /table/\S+/move/', server.output))) == 2:
                break
        else:
            pytest.fail("One process made every move.")

        watch = Link.objects.get(role="watch").get_absolute_url()
        guest = server.browser()
        guest.headers["Referer"] = f"http://{server.address}{watch}"
        assert guest.open(watch).status == 200
        guest.open(f"/language/setlang/?next={watch.replace('/', '%2F')}")
        log = server.output
    assert '"POST /l/[hidden] HTTP/1.1" 302' in log
    assert [link.token for link in Link.objects.all() if link.token in log] == []


@pytest.mark.parametrize("command", [BATAK, pytest.param(GUNICORN, marks=needs_gunicorn)])
@pytest.mark.slow
def test_behind_an_https_proxy_play_works_and_plain_http_is_sent_on(new_server, command):
    with new_server(command, BATAK_PUBLIC_URL=PUBLIC_URL) as server:
        browser = server.browser()
        browser.headers["Host"] = "batak.example"
        assert browser.fetch("/rules/").header("Location") == f"{PUBLIC_URL}/rules/?_https"

        browser.headers |= {"X-Forwarded-Proto": "https", "Origin": PUBLIC_URL}
        assert browser.fetch("/rules/?_https").header("Location") == f"{PUBLIC_URL}/rules/"
        lobby = open_lobby(browser)
    assert f"{PUBLIC_URL}/l/" in lobby.text
    assert lobby.header("Strict-Transport-Security") == "max-age=2592000; includeSubDomains"
    cookies = [value for name, value in lobby.headers if name.lower() == "set-cookie"]
    assert cookies
    assert all("Secure" in cookie for cookie in cookies)


@needs_gunicorn
def test_gunicorn_gives_up_over_a_bad_setting_even_without_preload(fresh_install):
    command = [word for word in GUNICORN if word != "--preload"]
    environment = {**os.environ, **fresh_install, "BATAK_PROXIES": "two"}
    result = subprocess.run(
        command, env=environment, cwd=CHECKOUT, capture_output=True, text=True, timeout=120
    )
    assert result.returncode != 0
    assert "BATAK_PROXIES must be a whole number" in result.stderr
