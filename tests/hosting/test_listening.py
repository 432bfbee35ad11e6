"""Live pages rest on a connection that listens, and `/health/` knows when that is lost."""

import ctypes
import socket
import struct
import sys
from queue import SimpleQueue

import pytest
from django.db import OperationalError, connection

from matches.core.live import notifications
from matches.core.live.notifications import EVERYTHING, Subscriber, publish

from .test_live import wait_for

SO_ATTACH_FILTER = 26


def drop_incoming_packets(descriptor):
    """As a router does that has forgotten the connection. Only this one socket is affected."""
    accept_nothing = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(accept_nothing))
    with socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM) as duplicate:
        duplicate.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


@pytest.mark.slow
@pytest.mark.skipif(
    connection.vendor != "postgresql" or sys.platform != "linux", reason="needs PostgreSQL on Linux"
)
def test_a_listener_whose_connection_is_silently_dropped_listens_again(transactional_db):
    heard = SimpleQueue()
    subscriber = Subscriber(lambda topics: heard.put((topics, connection.connection.fileno())))
    subscriber.start()
    try:
        drop_incoming_packets(heard.get(timeout=60)[1])
        publish("lost")
        assert heard.get(timeout=60)[0] == [EVERYTHING]
        publish("news")
        assert heard.get(timeout=60)[0] == ["news"]
    finally:
        subscriber.stop()


def test_health_is_not_ok_while_a_listener_cannot_listen(transactional_db, client, monkeypatch):
    def refuse(self):
        raise OperationalError("too many connections")

    monkeypatch.setattr(notifications, "_RETRY_AFTER", 0.01)
    subscriber = Subscriber(lambda topics: None)
    try:
        with monkeypatch.context() as patch:
            patch.setattr(Subscriber, "_notified", refuse)
            patch.setattr(Subscriber, "_polled", refuse)
            subscriber.start()
            wait_for(lambda: client.get("/health/").text == "no live updates\n")
            assert client.get("/health/").status_code == 503
    finally:
        subscriber.stop()
    assert client.get("/health/").text == "ok\n"
