import os
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import ifaddr
import pytest

from batak_site import cli
from batak_site.benchmark.players import against_bots, open_lobby
from batak_site.benchmark.server import BATAK, Server
from matches.management.network import network_addresses

from .conftest import CHECKOUT, only_complaint
from .test_live import is_running, play_a_turn, wait_for


@pytest.fixture
def unwritable_folder(tmp_path):
    """Even for root."""
    (tmp_path / "file").touch()
    return str(tmp_path / "file" / "data")


@pytest.fixture
def adapters(monkeypatch):
    def pretend(**addresses):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return pretend


def test_a_busy_port_gets_one_line(batak):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert only_complaint(batak("--port", port)).startswith(f"Port {port} is in use.")


def test_an_impossible_port_gets_one_line(batak):
    assert only_complaint(batak("--port", 70000)).startswith("--port must be a number")


def test_a_bad_setting_gets_one_line(batak):
    assert only_complaint(batak("--port", 0, BATAK_PROXIES="two")).startswith("BATAK_PROXIES must")


def test_an_unwritable_data_folder_gets_one_line(batak, unwritable_folder):
    result = batak("--port", 0, BATAK_DATA_DIR=unwritable_folder)
    assert only_complaint(result).startswith(f"Cannot write to the data folder {unwritable_folder}")


def test_migrating_by_hand_in_an_unwritable_data_folder_gets_one_line(batak, unwritable_folder):
    assert unwritable_folder in only_complaint(batak("migrate", BATAK_DATA_DIR=unwritable_folder))


def test_a_file_that_is_no_database_gets_one_line(batak, tmp_path):
    (tmp_path / "batak.sqlite3").write_text("Not a database. " * 100)
    result = batak("--port", 0, BATAK_DATA_DIR=str(tmp_path))
    assert only_complaint(result).startswith("Cannot use the database")


@pytest.mark.parametrize("command", ["referee", "advise"])
def test_records_are_answered_without_a_data_folder(batak, unwritable_folder, command):
    record = (CHECKOUT / "tests/hosting/kept/1.0/record.json").read_text(encoding="utf-8")
    result = batak(command, stdin=record.replace("\n", ""), BATAK_DATA_DIR=unwritable_folder)
    assert (result.returncode, result.stderr) == (0, "")
    assert '"valid": true' in result.stdout


def test_the_home_network_comes_before_containers_and_vpns(adapters):
    adapters(
        lo="127.0.0.1",
        docker0="172.17.0.1",
        virbr0="192.168.122.1",
        eth1="169.254.3.3",
        eth0="10.0.0.7",
        wlan0="192.168.1.20",
    )
    assert network_addresses() == ["192.168.1.20", "10.0.0.7", "192.168.122.1", "172.17.0.1"]
    assert cli.own_names(None, "0.0.0.0")[:4] == network_addresses()


def test_lan_says_so_when_there_is_no_network(adapters, monkeypatch):
    adapters(lo="127.0.0.1")
    monkeypatch.setattr(sys, "argv", ["batak", "--lan"])
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    with pytest.raises(SystemExit, match="on no network"):
        cli.main()


@pytest.mark.slow
def test_under_lan_links_use_the_printed_address_whatever_the_browser_typed(new_server):
    with new_server((*BATAK, "--lan", "--host", "127.0.0.1")) as server:
        browser = server.browser()
        browser.headers["Host"] = "localhost"
        lobby = open_lobby(browser)
        assert f"http://{server.address}/l/" in lobby.text
        assert "localhost" not in lobby.text
        assert "█ ▄▄▄▄▄ █" in server.output


@pytest.mark.slow
def test_runserver_needs_no_other_step_on_a_fresh_clone(fresh_install):
    command = (sys.executable, "-u", "manage.py", "runserver", "--noreload", "127.0.0.1:0")
    with Server(command, fresh_install, CHECKOUT) as server:
        player = against_bots(server.browser(), "expert")
        files = player.browser.load(player.url)
        stream = player.open_stream()
        for _ in range(3):
            play_a_turn(player, stream)
    assert "/static/core/base.css" in files
    assert {reply.status for reply in files.values()} == {200}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("processes", ["1", "2"])
def test_closing_the_terminal_stops_every_process(new_server, processes):
    with new_server(BATAK_PROCESSES=processes) as server:
        started = server.process_ids
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(60) == 0
        wait_for(lambda: not any(map(is_running, started)))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_dead_process_is_replaced_and_one_that_cannot_start_fails_the_command(fresh_install):
    def answering():
        lines = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in server.process_ids}
        return [pid for pid, line in lines.items() if "spawn_main" in line]

    with Server(BATAK, {**fresh_install, "BATAK_PROCESSES": "2"}, CHECKOUT) as server:
        for pid in answering():
            os.kill(pid, signal.SIGKILL)
        assert server.browser().fetch("/health/").status == 200
        database = Path(fresh_install["BATAK_DATA_DIR"]) / "batak.sqlite3"
        with closing(sqlite3.connect(database)) as opened, opened:
            opened.execute("INSERT INTO django_migrations VALUES (999, 'matches', 'newer', '')")
        os.kill(answering()[0], signal.SIGKILL)
        assert server.process.wait(60) == 1
        assert server.output.endswith("A server process could not start, so Batak stops.\n")


@pytest.mark.slow
def test_a_redirected_start_names_a_folder_that_its_code_page_cannot_spell(fresh_install, tmp_path):
    environment = {"BATAK_DATA_DIR": str(tmp_path / "Ayşe"), "PYTHONIOENCODING": "cp1252"}
    with Server(BATAK, fresh_install | environment, CHECKOUT) as server:
        assert f"{tmp_path / 'Ayşe'}." in server.output
