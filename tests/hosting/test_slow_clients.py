"""Whatever one visitor's line or the database does, others get their pages."""

import socket
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse
from threading import Event

import pytest
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from batak_site import buffering, limits
from batak_site.asgi import THREADS
from batak_site.benchmark.browser import Browser, OverHttp
from batak_site.benchmark.players import against_bots
from batak_site.urls import urlpatterns as site_urls

download_ended = Event()


def long_download(request):
    def chunks():
        yield from [b"x" * 100_000] * 1000
        download_ended.set()

    return StreamingHttpResponse(chunks())


urlpatterns = [
    path("long/download/", long_download),
    path("my-address/", lambda request: HttpResponse(limits.client_network(request))),
    *site_urls,
]


@pytest.fixture
def send(live_site):
    """Opens a connection, sends the bytes, and leaves it open."""
    with ExitStack() as held:

        def open_and_send(data):
            line = held.enter_context(socket.create_connection(("127.0.0.1", live_site.port), 30))
            line.sendall(data)
            return line

        yield open_and_send


def half_an_upload(size):
    head = (
        "POST /notebook/files/ HTTP/1.1\r\nHost: localhost\r\nAccept-Language: en\r\n"
        f"Content-Type: multipart/form-data; boundary=x\r\nContent-Length: {2 * size}\r\n\r\n"
    )
    return head.encode() + b" " * size


def reply_on(line):
    reply = HTTPResponse(line)
    reply.begin()
    return reply.status, reply.read().decode()


def browser_at(site):
    return Browser(OverHttp(f"localhost:{site.port}"), "en")


def test_stalled_uploads_hold_no_thread(live_site, send):
    for _ in range(4 * THREADS):
        send(half_an_upload(10))
    assert browser_at(live_site).fetch("/notebook/files/template.xlsx").status == 200


def test_a_stalled_upload_is_ended_with_its_cause(send, monkeypatch):
    monkeypatch.setattr(buffering, "STALL_TIMEOUT", 0.05)
    status, text = reply_on(send(half_an_upload(10)))
    assert (status, "The connection stalled" in text) == (408, True)


def test_uploads_share_a_limited_room_on_disk_which_taps_do_not_need(live_site, send, monkeypatch):
    monkeypatch.setattr(buffering, "ON_DISK", 0)
    send(half_an_upload(buffering.IN_MEMORY))
    status, text = reply_on(send(half_an_upload(buffering.IN_MEMORY + 1)))
    assert (status, "Too many files are arriving" in text) == (503, True)
    assert against_bots(browser_at(live_site)).match_id


@pytest.mark.urls(__name__)
def test_a_download_that_nobody_reads_gives_its_thread_back(send, monkeypatch):
    monkeypatch.setattr(buffering, "STALL_TIMEOUT", 0.05)
    send(b"GET /long/download/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert download_ended.wait(20)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="locks the file")
def test_pages_are_served_while_open_tables_wait_for_a_locked_database(live_site, send):
    player = against_bots(browser_at(live_site))
    cookies = "; ".join(f"{name}={value}" for name, value in player.browser.cookies.items())
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as lock:
        lock.execute("BEGIN IMMEDIATE")
        streams = [
            send(
                f"GET {player.url}?tab=0000000{tab} HTTP/1.1\r\nHost: localhost\r\n"
                f"Accept: text/event-stream\r\nCookie: {cookies}\r\n\r\n".encode()
            )
            for tab in range(THREADS)
        ]
        assert browser_at(live_site).fetch("/rules/").status == 200
        for still_waiting in streams:
            still_waiting.setblocking(False)
            with pytest.raises(BlockingIOError):
                still_waiting.recv(1)


@pytest.mark.urls(__name__)
def test_a_header_with_underscores_cannot_pose_as_the_proxys(live_site, settings):
    settings.PROXIES = 1
    headers = {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "192.0.2.2"}
    with closing(HTTPConnection("localhost", live_site.port)) as line:
        line.request("GET", "/my-address/", headers=headers)
        assert line.getresponse().read() == b"192.0.2.1"
