"""A server in processes of its own, on a free loopback port."""

import mmap
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Self

from .browser import Browser, OverHttp

BATAK = (sys.executable, "-m", "batak_site", "--port", "0")
# As in docs/operations.md.
GUNICORN = (
    *(sys.executable, "-m", "gunicorn", "batak_site.wsgi", "--bind", "127.0.0.1:0"),
    *("--preload", "--workers", "2", "--threads", "4", "--no-control-socket"),
)
_PATIENCE = 120


@dataclass
class Server:
    """Runs within a `with` block. `environment` is laid over that of this process."""

    command: Sequence[str] = BATAK
    environment: Mapping[str, str] = field(default_factory=dict)
    folder: Path | None = None

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def browser(self, language: str = "tr") -> Browser:
        return Browser(OverHttp(self.address), language)

    @property
    def process_ids(self) -> list[int]:
        """Its own and its descendants', as far as Linux's /proc tells."""
        found = [self.process.pid]
        for pid in found:
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                with suppress(OSError):
                    found += map(int, children.read_text().split())
        return found

    @property
    def processor_seconds(self) -> float:
        """User and system time of all its processes so far, on Linux."""
        stats = (Path(f"/proc/{pid}/stat").read_text() for pid in self.process_ids)
        # utime, stime, cutime and cstime, counted from the end of the command's name.
        ticks = sum(int(each) for stat in stats for each in stat.rpartition(")")[2].split()[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")

    @contextmanager
    def watching_memory(self) -> Iterator[list[float]]:
        """Gathers the resident megabytes of all its processes, once a second, on Linux."""
        readings: list[float] = []
        done = Event()

        def watch() -> None:
            while not done.wait(1):
                with suppress(OSError):
                    sizes = (Path(f"/proc/{pid}/statm").read_text() for pid in self.process_ids)
                    pages = sum(int(each.split()[1]) for each in sizes)
                    readings.append(pages * mmap.PAGESIZE / 1e6)

        Thread(target=watch, daemon=True).start()
        try:
            yield readings
        finally:
            done.set()

    def wait_until_idle(self) -> None:
        """After more than it could hold, it turns new tables away for a while."""
        while self.browser().submit("/table/quick/").status == HTTPStatus.SERVICE_UNAVAILABLE:
            time.sleep(1)

    def __enter__(self) -> Self:
        self._scratch = TemporaryDirectory(prefix="batak-server-")
        self._log = Path(self._scratch.name) / "log"
        settings = {"DJANGO_SETTINGS_MODULE": "batak_site.settings", "PYTHONUTF8": "1"}
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command,
                env={**os.environ, **settings, **self.environment},
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + _PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            if found := re.search(r"http://(127\.[0-9.]+:[0-9]+)", self.output):
                self.address = found[1]
                with suppress(OSError):
                    if self.browser().fetch("/health/").status == HTTPStatus.OK:
                        return self
            time.sleep(0.05)
        output = self.output
        self.__exit__()
        raise RuntimeError(f"The server did not start:\n{output}")

    def __exit__(self, *error: object) -> None:
        self.process.terminate()
        self.process.wait()
        self._scratch.cleanup()
