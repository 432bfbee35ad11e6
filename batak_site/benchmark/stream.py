"""A page's stream, read as a browser's EventSource does."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from threading import Event
from typing import NamedTuple

from .browser import Browser, OverHttp


class Message(NamedTuple):
    event: str
    data: str


class Stream:
    """Iterating asks again after each `pause`, and ends when the server or `close` ends it."""

    def __init__(self, browser: Browser, url: str) -> None:
        assert isinstance(browser.transport, OverHttp)
        self._connection = HTTPConnection(browser.transport.address, timeout=60)
        headers = {"Accept": "text/event-stream", "Accept-Encoding": "identity"}
        self._url, self._headers = url, browser.usual_headers | headers
        self._closed, self._pause = Event(), 0.0
        self.requests = 0
        self._messages = self._listen()

    def __iter__(self) -> Iterator[Message]:
        return self._messages

    def next(self, event: str = "update") -> Message | None:
        return next((message for message in self._messages if message.event == event), None)

    def close(self) -> None:
        """From any thread."""
        self._closed.set()
        with suppress(OSError, AttributeError):
            self._connection.sock.shutdown(socket.SHUT_RDWR)

    def _listen(self) -> Iterator[Message]:
        try:
            while not self._closed.wait(self._pause):
                self._pause = 0
                yield from self._one_reply()
                if not self._pause:
                    return
        except (OSError, HTTPException):
            if not self._closed.is_set():
                raise
        finally:
            self._connection.close()

    def _one_reply(self) -> Iterator[Message]:
        self.requests += 1
        self._connection.request("GET", self._url, headers=self._headers)
        response, unread = self._connection.getresponse(), b""
        while response.status == HTTPStatus.OK and (chunk := response.read1()):
            *blocks, unread = (unread + chunk).split(b"\n\n")
            for block in blocks:
                head, _, data = block.decode().partition("\ndata: ")
                fields = dict(line.split(": ") for line in head.split("\n"))
                if "id" in fields:
                    self._headers["Last-Event-ID"] = fields["id"]
                if "retry" in fields:
                    self._pause = int(fields["retry"]) / 1000
                yield Message(fields["event"], data.replace("\ndata: ", "\n"))
        response.close()
