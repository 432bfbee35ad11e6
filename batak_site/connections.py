"""How many connections a process can hold, and which one goes when there are too many."""

import asyncio
import sys
import time
from contextlib import suppress
from functools import cache

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# For the database, templates, static files and uploads.
_FILES_SET_ASIDE = 64
_FILES_WANTED = 10240
_LARGEST_HEAD = 256 * 1024


@cache
def most_connections() -> int:
    """Raises the limit on open files first: macOS starts a program with 256."""
    if sys.platform == "win32":
        return 500  # It can watch only 512 sockets.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        soft = wanted
    return max(soft - _FILES_SET_ASIDE, 8)


def most_streams() -> int:
    """The rest of the connections stay free for taps."""
    return most_connections() * 2 // 3


class Connection(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.active_at, self._head_size = time.monotonic(), 0
        if len(self.connections) > most_connections():
            # A browser takes the end of an idle connection in its stride.
            ours = (each for each in self.connections if isinstance(each, Connection))
            first_to_go = min(ours, key=lambda each: (each.is_being_answered, each.active_at))
            self.connections.discard(first_to_go)
            first_to_go.transport.abort()

    @property
    def is_being_answered(self) -> bool:
        return bool(self.cycle) and not self.cycle.response_complete

    def data_received(self, data: bytes) -> None:
        self.active_at = time.monotonic()
        if self._head_size > _LARGEST_HEAD:
            self.send_400_response("The request's headers are too large.")
            return
        if not (self.cycle and self.cycle.scope is self.scope):
            self._head_size += len(data)
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_size = 0
        super().on_headers_complete()

    def shutdown(self) -> None:
        """A stream never ends by itself. Other requests in hand are finished."""
        if self.is_being_answered and b"text/event-stream" in dict(self.headers).get(
            b"accept", b""
        ):
            self.transport.close()
        super().shutdown()
