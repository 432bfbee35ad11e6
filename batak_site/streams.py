"""Holding streams open. `matches/core/live/streams.py` says what they carry."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.http import Http404, HttpRequest
from django.utils import timezone, translation

from matches.core.live import presence
from matches.core.live.notifications import EVERYTHING, Subscriber
from matches.core.live.streams import (
    CHANGED_TOPICS,
    EVENT_STREAM,
    NOTIFIED_AT,
    ON_STREAM,
    StreamResponse,
    answered_topic,
    event,
)

from .asgi_types import ENVIRON, ASGIApp, Message, Receive, Scope, Send

# In seconds. static/core/live.js takes a longer silence for a dead line.
HEARTBEAT = 10
_STOP_CHECK = 0.1
_ALIVE = event("alive")
# Stands in for a topic when the clock alone has outdated a page.
_CLOCK = "clock"
# A topic with more subscribers than this is a broadcast, such as to all of an evening's players.
_BROADCAST = 8


@dataclass(eq=False)
class _Stream:
    request: HttpRequest
    latest: StreamResponse
    changed_topics: set[str] = field(default_factory=set)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    timer: asyncio.TimerHandle | None = None
    notified_at: float = 0

    def notify(self, topics: list[str]) -> None:
        self.changed_topics.update(topics)
        self.notified_at = time.monotonic()
        self.woken.set()

    def call_view(self, topics: set[str], notified_at: float) -> StreamResponse | None:
        """The view checks the reader's access each time. The middleware need not run again.

        `None` ends the stream, and the page then finds out why with a plain request.
        """
        request, route = self.request, self.request.resolver_match
        assert route is not None
        request.META |= {
            CHANGED_TOPICS: topics,
            NOTIFIED_AT: notified_at,
            "HTTP_LAST_EVENT_ID": str(self.latest.seen),
        }
        close_old_connections()
        try:
            with translation.override(request.LANGUAGE_CODE):
                response = route.func(request, *route.args, **route.kwargs)
        except (Http404, PermissionDenied, DatabaseError):
            return None
        return response if isinstance(response, StreamResponse) else None

    def set_timer(self, at: datetime | None) -> None:
        if self.timer:
            self.timer.cancel()
        if at:
            seconds = (at - timezone.now()).total_seconds()
            self.timer = asyncio.get_running_loop().call_later(seconds, self.notify, [_CLOCK])


class Streams:
    """An ASGI application that passes a request to `app`, and holds the stream that it answers.

    Whenever one of the stream's topics changes, the view is called again through `run_update`.
    """

    def __init__(
        self,
        app: ASGIApp,
        run_update: Callable[[Callable[[], Any]], Awaitable[Any]],
        writers: Executor,
        most: int,
        is_stopping: Callable[[], bool],
    ) -> None:
        self._app, self._run_update, self._writers = app, run_update, writers
        self._most, self._is_stopping = most, is_stopping
        self._by_topic: defaultdict[str, set[_Stream]] = defaultdict(set)
        self._all: set[_Stream] = set()
        # A broadcast's updates enter the queue one at a time, so that others can get between them.
        self._broadcasting = asyncio.Lock()
        self.subscriber: Subscriber | None = None

    @property
    def have_room(self) -> bool:
        """Without room, a page is left to ask again, as under WSGI."""
        return len(self._all) < self._most

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Messages leave one by one, so they cannot be compressed as a whole.
        scope["headers"] = [each for each in scope["headers"] if each[0] != b"accept-encoding"]
        start, body, stream = await self._open(scope)
        if stream is None:
            await send(start)
            return await send({"type": "http.response.body", "body": body})
        headers = [each for each in start["headers"] if each[0] != b"content-length"]
        await send(start | {"headers": headers})
        await _send_part(send, body + _ALIVE)
        response = stream.latest
        self._subscribe(stream)
        disconnected = asyncio.ensure_future(_until_disconnected(receive))
        disconnected.add_done_callback(lambda _: stream.woken.set())
        try:
            while await stream.woken.wait() and not (disconnected.done() or self._is_stopping()):
                if not await self._send_update(stream, send) or disconnected.done():
                    break
            await send({"type": "http.response.body"})
        finally:
            disconnected.cancel()
            self._unsubscribe(stream)
            if response.is_present:
                await self._write(presence.leave, response.tab)

    async def _send_update(self, stream: _Stream, send: Send) -> bool:
        """Returns whether the view still answers with a stream."""
        if not stream.changed_topics:
            stream.woken.clear()
            await _send_part(send, _ALIVE)
            return True
        async with self._broadcasting if self._is_broadcast(stream) else nullcontext():
            stream.woken.clear()
            topics, stream.changed_topics = stream.changed_topics, set()
            response = await self._run_update(partial(stream.call_view, topics, stream.notified_at))
        if response is None:
            return False
        self._change_topics(stream, stream.latest.topics, response.topics)
        stream.latest = response
        stream.set_timer(response.outdated_at)
        if response.content:
            await _send_part(send, response.content)
        return True

    def _is_broadcast(self, stream: _Stream) -> bool:
        own = stream.changed_topics & stream.latest.topics
        return bool(own) and all(len(self._by_topic[topic]) > _BROADCAST for topic in own)

    async def _open(self, scope: Scope) -> tuple[Message, bytes, _Stream | None]:
        """The reply's start and body, and its stream if it is one."""
        messages: list[Message] = []
        streams: list[_Stream] = []

        def on_stream(request: HttpRequest, response: StreamResponse) -> None:
            streams.append(_Stream(request, response))

        async def no_body() -> Message:
            return {"type": "http.request"}

        async def collect(message: Message) -> None:
            messages.append(message)

        environ = {CHANGED_TOPICS: {EVERYTHING}, ON_STREAM: on_stream}
        await self._app(scope | {ENVIRON: environ}, no_body, collect)
        start, *parts = messages
        is_stream = (b"content-type", EVENT_STREAM.encode()) in start["headers"]
        body = b"".join(part["body"] for part in parts)
        return start, body, streams[-1] if is_stream else None

    def _subscribe(self, stream: _Stream) -> None:
        if self.subscriber is None:
            self._start_listening()
        self._all.add(stream)
        self._change_topics(stream, frozenset(), stream.latest.topics)

    def _unsubscribe(self, stream: _Stream) -> None:
        stream.set_timer(None)
        self._all.remove(stream)
        self._change_topics(stream, stream.latest.topics, frozenset())

    def _change_topics(self, stream: _Stream, old: frozenset[str], new: frozenset[str]) -> None:
        """A view may name other topics each time, as when a player moves to another table."""
        for topic in new - old:
            self._by_topic[topic].add(stream)
            # Something may have happened since the view answered.
            stream.notify([topic])
        for topic in old - new:
            self._by_topic[topic].discard(stream)
            if not self._by_topic[topic]:
                del self._by_topic[topic]

    def _start_listening(self) -> None:
        loop = asyncio.get_running_loop()

        def pass_on(topics: list[str]) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._notify, topics)

        self.subscriber = Subscriber(pass_on)
        self.subscriber.start()
        self._tasks = loop.create_task(self._heartbeat()), loop.create_task(self._end_on_stop())

    def _notify(self, topics: list[str]) -> None:
        subscribers = (self._by_topic.get(topic, ()) for topic in topics)
        streams = self._all if EVERYTHING in topics else set[_Stream]().union(*subscribers)
        for stream in sorted(streams, key=lambda each: not each.latest.goes_first):
            if answered_topic(stream.latest.tab) not in topics:
                stream.notify(topics)

    async def _heartbeat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            self._wake_all()
            if tabs := [stream.latest.tab for stream in self._all if stream.latest.is_present]:
                await self._write(presence.stay, tabs)

    async def _end_on_stop(self) -> None:
        """A server that is stopping waits for every reply, and a stream never ends by itself."""
        while not self._is_stopping():
            await asyncio.sleep(_STOP_CHECK)
        self._wake_all()

    def _wake_all(self) -> None:
        for stream in self._all:
            stream.woken.set()

    async def _write(self, function: Callable[[Any], None], argument: Any) -> None:
        def call() -> None:
            with suppress(DatabaseError):
                function(argument)
            close_old_connections()

        await asyncio.get_running_loop().run_in_executor(self._writers, call)


async def _send_part(send: Send, content: bytes) -> None:
    await send({"type": "http.response.body", "body": content, "more_body": True})


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
