"""A virtual screen, for the one engine that cannot run without a window."""

import struct
import subprocess
import zlib
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

WIDTH, HEIGHT = 1400, 1100


@dataclass
class Display:
    name: str
    pixels: Path

    def picture(self, top, width, height):
        """A part of the screen from its left edge, as a PNG."""
        # The file is a header, then blue, green, red and a spare byte for each pixel.
        screen = np.fromfile(self.pixels, np.uint8)[-WIDTH * HEIGHT * 4 :].reshape(HEIGHT, WIDTH, 4)
        lines = b"".join(b"\0" + row.tobytes() for row in screen[top : top + height, :width, 2::-1])
        header = struct.pack(">II5B", width, height, 8, 2, 0, 0, 0)
        chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines, 1), b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in chunks
        )


@contextmanager
def virtual_display(xvfb):
    with TemporaryDirectory() as folder:
        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
        # It takes a free number, and prints that when it is ready.
        command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-nocursor", *screen]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield Display(f":{server.stdout.readline().strip()}", Path(folder, "Xvfb_screen0"))
            finally:
                server.terminate()
