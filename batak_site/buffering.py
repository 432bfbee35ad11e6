"""Slow clients: a request gets a thread only once its body is here, and no wait is endless."""

import asyncio
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO

from .asgi_types import ENVIRON, ASGIApp, Message, Receive, Scope, Send
from .body_size import BODY_ERROR, LARGEST_BODY

# In seconds: with no progress, and for a whole body.
STALL_TIMEOUT, BODY_TIMEOUT = 30, 15 * 60
# In bytes: of one body in memory, and of all bodies of a process on disk.
IN_MEMORY, ON_DISK = 64 * 1024, 4 * LARGEST_BODY


class RequestBuffer:
    """A body that cannot be taken is left out, and `BODY_ERROR` has Django say why."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._bytes_held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        length = int(dict(scope["headers"]).get(b"content-length", 0))
        # Django reads no body without a length, and refuses a large one by its length.
        if not 0 < length <= LARGEST_BODY:
            return await self._app(scope, _no_body if length else receive, send)
        with SpooledTemporaryFile(IN_MEMORY) as body:
            try:
                error = await self._read(receive, body)
            except ConnectionAbortedError:
                return None
            else:
                if error:
                    scope[ENVIRON][BODY_ERROR] = error
                else:
                    body.seek(0)
                    scope[ENVIRON]["wsgi.input"] = body
                await self._app(scope, _no_body, send)
            finally:
                self._bytes_held -= body.seek(0, 2)

    async def _read(self, receive: Receive, body: IO[bytes]) -> HTTPStatus | None:
        try:
            async with asyncio.timeout(BODY_TIMEOUT):
                while True:
                    async with asyncio.timeout(STALL_TIMEOUT):
                        message = await receive()
                    if message["type"] == "http.disconnect":
                        raise ConnectionAbortedError
                    self._bytes_held += body.write(message["body"])
                    if body.tell() > IN_MEMORY and self._bytes_held > ON_DISK:
                        return HTTPStatus.SERVICE_UNAVAILABLE
                    if not message.get("more_body"):
                        return None
        except TimeoutError:
            return HTTPStatus.REQUEST_TIMEOUT


def with_send_timeout(send: Send) -> Send:
    """Once the client stops reading, the rest of the reply is dropped. That frees its thread."""
    has_stalled = False

    async def send_or_drop(message: Message) -> None:
        nonlocal has_stalled
        if not has_stalled:
            try:
                await asyncio.wait_for(send(message), STALL_TIMEOUT)
            except TimeoutError:
                has_stalled = True

    return send_or_drop


async def _no_body() -> Message:
    return {"type": "http.request"}
