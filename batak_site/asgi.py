"""What `batak` serves: Django's WSGI application in thread pools, and the streams beside it."""

import asyncio
import re
import time
from collections.abc import Callable, Iterable
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from matches.core.live.streams import EVENT_STREAM

from .asgi_types import ENVIRON, Receive, Scope, Send
from .buffering import RequestBuffer, with_send_timeout
from .capacity import BUSY, Load
from .streams import Streams

# Threads take turns at one core, so more would only keep the holder of the write lock waiting.
THREADS, UPDATE_THREADS = 2, 1
_QUEUED_AT = "batak.queued_at"
_FILE_PATH = re.compile(r"(/download/|\.xlsx)$")


class Application:
    """Each kind of request has its own threads, so that it never waits for a slower kind."""

    def __init__(self, most_streams: int, is_stopping: Callable[[], bool]) -> None:
        self._django = get_wsgi_application()
        self._load = Load()
        self.pages, self.writes = self._pool(THREADS), self._pool(THREADS)
        self.updates = self._pool(UPDATE_THREADS)
        # A download may be too large for memory, so its thread waits for the client.
        self.files = self._pool(THREADS, send_queue_size=10)
        self.streams = Streams(
            self._update, self._run_update, self.writes.executor, most_streams, is_stopping
        )
        self._buffered = RequestBuffer(self._route)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # WSGI cannot tell X_Forwarded_For from the proxy's X-Forwarded-For.
        scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        scope[ENVIRON] = {}
        await self._buffered(scope, receive, send)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        is_upload = headers.get(b"content-type", b"").startswith(b"multipart/")
        if is_upload or _FILE_PATH.search(scope["path"]):
            await self.files(scope, receive, with_send_timeout(send))
        elif scope["method"] == "POST":
            await self.writes(scope | {_QUEUED_AT: time.monotonic()}, receive, send)
        elif EVENT_STREAM.encode() not in headers.get(b"accept", b""):
            await self.pages(scope | {_QUEUED_AT: time.monotonic()}, receive, send)
        elif self.streams.have_room:
            await self.streams(scope, receive, send)
        else:
            await self._update(scope, receive, send)

    async def _update(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.updates(scope | {_QUEUED_AT: time.monotonic()}, receive, send)

    async def _run_update(self, update: Callable[[], Any]) -> Any:
        queued_at = time.monotonic()

        def run() -> Any:
            self._load.note_wait(time.monotonic() - queued_at)
            return update()

        return await asyncio.get_running_loop().run_in_executor(self.updates.executor, run)

    def _pool(self, threads: int, send_queue_size: int = 0) -> Any:
        return WSGIMiddleware(self._call_django, threads, send_queue_size)

    def _call_django(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        scope = environ["asgi.scope"]
        if _QUEUED_AT in scope:
            self._load.note_wait(time.monotonic() - scope[_QUEUED_AT])
        environ |= scope[ENVIRON] | {BUSY: self._load.is_too_much}
        return self._django(environ, start_response)
