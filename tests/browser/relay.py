"""The line between a browser and the server, on loopback, for a test to spoil."""

import re
import socket
import time
from contextlib import suppress
from enum import Enum
from selectors import EVENT_READ, DefaultSelector
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

# A browser that takes the relay for a proxy puts the host into its request line.
HOST_IN_REQUEST = re.compile(rb"\A([A-Z]+ )http://[^/]+")
BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\nContent-Length: 3\r\n\r\n502"
# In seconds: how soon an idle connection notices that the line has changed.
TICK = 0.05


class Line(Enum):
    GOOD = "good"
    # As with a paused server: nothing moves, and what was sent arrives once the line is good.
    HANGS = "hangs"
    # As with a stopped server: every connection is closed.
    DROPS = "drops"
    # As with a stopped server behind a proxy.
    BAD_GATEWAY = "502"
    # A write reaches the server, but its reply never comes back. Reads and streams work.
    LOSES_REPLIES = "loses replies"

    @property
    def is_dead(self):
        return self in (Line.HANGS, Line.DROPS, Line.BAD_GATEWAY)


class Relay(ThreadingTCPServer):
    """Set `line` at any time. It applies to open connections too."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.server_port, self.port, self.line = server_port, self.server_address[1], Line.GOOD
        # Replies to requests that contain these bytes end after their headers, and are counted.
        self.cut_off, self.replies_cut = None, 0
        Thread(target=self.serve_forever, args=[TICK], daemon=True).start()

    def server_close(self):
        self.line = Line.DROPS
        self.shutdown()
        super().server_close()


class _Connection(BaseRequestHandler):
    def handle(self):
        browser, relay = self.request, self.server
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", relay.server_port)) as server,
            DefaultSelector() as selector,
        ):
            for source, sink in ((browser, server), (server, browser)):
                source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(source, EVENT_READ, sink)
            method, is_cut = None, False
            while True:
                ready = selector.select(TICK)
                while (line := relay.line) is Line.HANGS:
                    time.sleep(TICK)
                if line is Line.BAD_GATEWAY and method is None:
                    return self.answer_as_a_gateway()
                if line.is_dead:
                    return None
                for key, _ in ready:
                    data = key.fileobj.recv(1 << 16)
                    if key.fileobj is browser:
                        method = (re.match(rb"GET|POST|", data)[0]) or method
                        is_cut = relay.cut_off and relay.cut_off in data
                    elif line is Line.LOSES_REPLIES and method == b"POST":
                        return None
                    elif is_cut:
                        relay.replies_cut += 1
                        return browser.sendall(b"".join(data.partition(b"\r\n\r\n")[:2]))
                    if not data:
                        return None
                    key.data.sendall(HOST_IN_REQUEST.sub(rb"\1", data))

    def answer_as_a_gateway(self):
        browser = self.request
        if browser.recv(1 << 16) and self.server.line.is_dead:
            browser.sendall(BAD_GATEWAY)
            # Closing with a request's body unread would reset the connection.
            while browser.recv(1 << 16):
                pass
