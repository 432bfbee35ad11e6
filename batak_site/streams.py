"""Holding streams open. `matches/core/live.py` is the other half, and says what they carry."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import Error as DatabaseError
from django.http import HttpResponseBase
from django.utils import timezone

from matches.core import presence
from matches.core.live import StreamResponse, answered_topic, event
from matches.core.notices import EVERYTHING, Listener

# In seconds. static/core/live.js takes a longer silence for a dead line.
HEARTBEAT = 10
_ALIVE = event("alive")
# Heard in place of a topic when an answer has grown out of date.
_CLOCK = "clock"

# From what the page has seen and the topics that have news, to the view's answer.
Ask = Callable[[str, set[str]], Awaitable[HttpResponseBase]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]


@dataclass(eq=False)
class _Stream:
    latest: StreamResponse
    heard: set[str] = field(default_factory=set)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    alarm: asyncio.TimerHandle | None = None

    def hear(self, topics: list[str]) -> None:
        self.heard.update(topics)
        self.woken.set()

    def set_alarm(self, at: datetime | None) -> None:
        if self.alarm:
            self.alarm.cancel()
        if at:
            seconds = (at - timezone.now()).total_seconds()
            self.alarm = asyncio.get_running_loop().call_later(seconds, self.hear, [_CLOCK])


class Streams:
    """Those of one process. Past `most`, a page is left to ask again, as under WSGI."""

    def __init__(self, in_thread: Callable[..., Awaitable[Any]], most: int) -> None:
        self._in_thread, self._most = in_thread, most
        self._by_topic: defaultdict[str, set[_Stream]] = defaultdict(set)
        self._all: set[_Stream] = set()
        self.listener: Listener | None = None

    @property
    def have_room(self) -> bool:
        return len(self._all) < self._most

    async def hold(
        self, first: StreamResponse, ask: Ask, send: Send, gone: Coroutine[Any, Any, None]
    ) -> None:
        """Until the page has gone, or the view answers with anything but a stream."""
        self._start_listening()
        stream, has_gone = _Stream(first), asyncio.ensure_future(gone)
        has_gone.add_done_callback(lambda _: stream.woken.set())
        self._all.add(stream)
        for topic in first.topics:
            self._by_topic[topic].add(stream)
        try:
            del first["Content-Length"]
            headers = [(name.encode(), value.encode()) for name, value in first.items()]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await _send_part(send, first.content + _ALIVE)
            # Something may have happened between the first answer and now.
            stream.hear(list(first.topics))
            while await stream.woken.wait() and not has_gone.done():
                stream.woken.clear()
                heard, stream.heard = stream.heard, set()
                if not heard:
                    await _send_part(send, _ALIVE)
                    continue
                answer = await ask(str(stream.latest.seen), heard)
                if not isinstance(answer, StreamResponse):
                    break
                stream.latest = answer
                stream.set_alarm(answer.outdated_at)
                if answer.content:
                    await _send_part(send, answer.content)
            await send({"type": "http.response.body"})
        finally:
            has_gone.cancel()
            stream.set_alarm(None)
            self._all.remove(stream)
            for topic in first.topics:
                self._by_topic[topic].remove(stream)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]
            if first.is_present:
                with suppress(DatabaseError):
                    await self._in_thread(presence.leave, first.tab)

    def _start_listening(self) -> None:
        if self.listener is None:
            loop = asyncio.get_running_loop()

            def pass_on(topics: list[str]) -> None:
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(self._hear, topics)

            self.listener = Listener(pass_on)
            self.listener.start()
            self._beating = loop.create_task(self._beat())

    def _hear(self, topics: list[str]) -> None:
        listening = (self._by_topic.get(topic, ()) for topic in topics)
        for stream in self._all if EVERYTHING in topics else set().union(*listening):
            if answered_topic(stream.latest.tab) not in topics:
                stream.hear(topics)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            for stream in self._all:
                stream.woken.set()
            if tabs := [stream.latest.tab for stream in self._all if stream.latest.is_present]:
                with suppress(DatabaseError):
                    await self._in_thread(presence.stay, tabs)


async def _send_part(send: Send, content: bytes) -> None:
    await send({"type": "http.response.body", "body": content, "more_body": True})
