"""Sending an export while a worker is still writing it."""

import asyncio
import struct
import time
import zlib
from collections.abc import AsyncIterator, Iterator
from uuid import UUID

from asgiref.sync import sync_to_async
from django.db import close_old_connections

from matches.models import Export, Stage

# In seconds.
_PAUSE = 0.25
_LONGEST_SILENCE = 15
# RFC 1952, around the parts' deflate blocks.
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_EMPTY_BLOCK, _LAST_BLOCK = b"\0\0\0\xff\xff", b"\x03\0"


class BrokenExportError(Exception):
    """Cuts the connection, so that nobody takes half a file for the whole."""


class Delivery:
    """The parts are stored compressed, so for most clients the web process only passes them on."""

    def __init__(self, export_id: UUID, *, gzip: bool) -> None:
        self._export_id, self._gzip = export_id, gzip
        self._parts_sent = 0
        self._sent_at: float | None = None
        self._is_over = False

    def in_this_thread(self) -> Iterator[bytes]:
        while not self._is_over:
            if piece := self._next_piece():
                yield piece
            elif not self._is_over:
                time.sleep(_PAUSE)

    async def without_a_thread(self) -> AsyncIterator[bytes]:
        def look() -> bytes:
            try:
                return self._next_piece()
            finally:
                close_old_connections()

        while not self._is_over:
            # All downloads share one thread for this, and none of the requests'.
            if piece := await sync_to_async(look)():
                yield piece
            elif not self._is_over:
                await asyncio.sleep(_PAUSE)

    def _next_piece(self) -> bytes:
        now = time.monotonic()
        if self._sent_at is None:
            self._sent_at = now
            if self._gzip:
                return _GZIP_HEADER
        piece = self._written()
        if not piece and not self._is_over and now > self._sent_at + _LONGEST_SILENCE:
            # Proxies give up on a silent reply. Neither of these changes what the file says.
            piece = _EMPTY_BLOCK if self._gzip else b" "
        if piece:
            self._sent_at = now
        return piece

    def _written(self) -> bytes:
        going = Export.objects.filter(stage__in=[*Export.DUE, Stage.DONE])
        export = going.filter(pk=self._export_id).first()
        if export is None:
            raise BrokenExportError
        if self._parts_sent < export.done:
            data = bytes(export.parts.values_list("data", flat=True).get(index=self._parts_sent))
            self._parts_sent += 1
            return data if self._gzip else zlib.decompressobj(-zlib.MAX_WBITS).decompress(data)
        self._is_over = export.stage == Stage.DONE
        if self._is_over and self._gzip:
            return _LAST_BLOCK + struct.pack("<II", export.crc, export.size % 2**32)
        return b""
