"""The line between a browser and the server, on loopback, for a test to cut."""

import re
import socket
from contextlib import suppress
from selectors import EVENT_READ, DefaultSelector
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

# A browser that takes the relay for a proxy puts the host into its request line.
HOST_IN_REQUEST = re.compile(rb"\A([A-Z]+ )http://[^/]+")


class Relay(ThreadingTCPServer):
    """While `is_cut`, every request is dropped unanswered."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.server_port, self.port, self.is_cut = server_port, self.server_address[1], False
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def server_close(self):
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
            while True:
                for ready, _ in selector.select():
                    data = ready.fileobj.recv(1 << 16)
                    if not data or relay.is_cut:
                        return
                    ready.data.sendall(HOST_IN_REQUEST.sub(rb"\1", data))
