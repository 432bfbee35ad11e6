"""A server in processes of its own, on a free loopback port."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from .browser import Browser, OverHttp

BATAK = (sys.executable, "-m", "batak_site", "--port", "0")
# As in docs/hosting.md.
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
                with suppress(ConnectionError):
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
