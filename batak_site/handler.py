"""Django under ASGI, with its middleware and views in one thread from start to end.

Django's own handler changes threads at every middleware, which costs more than a view, and opens a
database connection for each request. Bodies still arrive and leave on the event loop, so a slow
line holds no thread.
"""

import asyncio
import io
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from typing import IO, Any, TypeVar

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from matches.core.live import EVENT_STREAM, HEARD, StreamResponse
from matches.core.notices import EVERYTHING

from .body_size import LARGEST_BODY
from .capacity import BUSY, Load
from .streams import Streams

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Result = TypeVar("Result")

# For reading, and as many for writing, so that waiting for the write lock stops no reader. They
# take turns at one core: more would only keep the one that has the lock waiting longer.
THREADS = 2
_SMALL_FILE = 256 * 1024


class Handler(ASGIHandler):
    def __init__(self, most_streams: int) -> None:
        self.load_middleware(is_async=False)
        self.readers, self.writers = ThreadPoolExecutor(THREADS), ThreadPoolExecutor(THREADS)
        self.load = Load()
        self.streams = Streams(partial(self._run, self.writers), most_streams)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return
        headers = dict(scope["headers"])
        wants_stream = EVENT_STREAM.encode() in headers.get(b"accept", b"")
        if wants_stream and scope["method"] == "GET" and self.streams.have_room:
            await self._stream(scope, receive, send)
            return
        # Django makes nothing of a body without a length, and refuses a large one by its length.
        is_read = 0 < int(headers.get(b"content-length", 0)) <= LARGEST_BODY
        with suppress(RequestAborted):
            body = await self.read_body(receive) if is_read else io.BytesIO()
            await self._send(await self._respond(scope, body, {}), receive, send)

    async def _run(
        self, threads: Executor, function: Callable[..., Result], *arguments: Any
    ) -> Result:
        queued_at = time.monotonic()

        def run() -> Result:
            self.load.note_wait(time.monotonic() - queued_at)
            try:
                return function(*arguments)
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(threads, run)

    async def _stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Messages leave one by one, so they cannot be compressed as a whole.
        scope["headers"] = [each for each in scope["headers"] if each[0] != b"accept-encoding"]

        async def ask(seen: str | None, heard: set[str]) -> HttpResponseBase:
            extra = {HEARD: heard} | ({} if seen is None else {"HTTP_LAST_EVENT_ID": seen})
            return await self._respond(scope, io.BytesIO(), extra)

        response = await ask(None, {EVERYTHING})
        if isinstance(response, StreamResponse):
            await self.streams.hold(response, ask, send, _until_gone(receive))
        else:
            await self._send(response, receive, send)

    async def _respond(self, scope: Scope, body: IO[bytes], meta: Scope) -> HttpResponseBase:
        def respond() -> HttpResponseBase:
            signals.request_started.send(sender=type(self), scope=scope)
            request, response = self.create_request(scope, body)
            if request is not None:
                request.META.update(meta, **{BUSY: self.load.is_too_much})
                response = self.get_response(request)
            assert response is not None
            if response.streaming and 0 < int(response.get("Content-Length", "0")) <= _SMALL_FILE:
                response = _read_whole(response)
            if not response.streaming:
                response.close()
            return response

        return await self._run(self.writers if scope["method"] == "POST" else self.readers, respond)

    async def _send(self, response: HttpResponseBase, receive: Receive, send: Send) -> None:
        if not isinstance(response, StreamingHttpResponse):
            return await self.send_response(response, send)
        if isinstance(chunks := response.streaming_content, Iterator):
            response.streaming_content = self._in_threads(chunks)
        sending = asyncio.ensure_future(self.send_response(response, send))
        gone = asyncio.ensure_future(_until_gone(receive))
        try:
            await asyncio.wait([sending, gone], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            sending.cancel()
            gone.cancel()
            await self._run(self.readers, response.close)

    async def _in_threads(self, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
        while (chunk := await self._run(self.readers, next, chunks, None)) is not None:
            yield chunk


def _read_whole(file: HttpResponseBase) -> HttpResponse:
    """A page brings thirty small files, and each would change threads three more times."""
    assert isinstance(file, StreamingHttpResponse)
    with closing(file):
        return HttpResponse(file.getvalue(), status=file.status_code, headers=file.headers)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
