"""Caddy with the shipped Caddyfile, on loopback and with its own certificate authority."""

import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from batak_site.benchmark.browser import Browser, OverHttp

from .conftest import CHECKOUT

DEPLOY = CHECKOUT / "docs" / "deploy"
NAME = "batak.test"
SITE = f"https://{NAME}"
# It asks no public authority for a certificate, and installs none on this machine.
_OFFLINE = "local_certs\nskip_install_trust\ndefault_bind 127.0.0.1\n"
_PROXY_LINE = "reverse_proxy {$BATAK_UPSTREAM:127.0.0.1:8000}"


def program(name):
    path = shutil.which(name)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in listeners]
    for each in listeners:
        each.close()
    return ports


@dataclass
class Caddy:
    folder: Path
    http_port: int
    https_port: int

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def connect(self, source="127.0.0.1"):
        """As if NAME led to this machine, and its port 443 to Caddy's."""
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        tls = ssl.create_default_context(cafile=root)
        connection = HTTPConnection(NAME, timeout=60)
        connection.auto_open = False
        plain = socket.create_connection(("127.0.0.1", self.https_port), 60, (source, 0))
        connection.sock = tls.wrap_socket(plain, server_hostname=NAME)
        return connection

    def browser(self, source="127.0.0.1"):
        """It names its origin in a POST, as real ones do."""

        def send(method, url, headers, body):
            transport = OverHttp(NAME)
            transport.connection = self.connect(source)
            assert urlsplit(url).netloc in ("", NAME)
            if method == "POST":
                headers = {"Origin": SITE, "Sec-Fetch-Site": "same-origin"} | headers
            return transport(method, url.removeprefix(SITE), headers, body)

        return Browser(send, "en")


@contextmanager
def running_caddy(folder, upstream, proxy_line="PROXY"):
    """In `proxy_line`, PROXY stands for the Caddyfile's own `reverse_proxy` line."""
    caddy = Caddy(folder, *free_ports(2))
    options = f"{_OFFLINE}http_port {caddy.http_port}\nhttps_port {caddy.https_port}\n"
    shipped = (DEPLOY / "Caddyfile").read_text()
    assert shipped.count("admin off\n") == shipped.count(_PROXY_LINE) == 1
    (folder / "Caddyfile").write_text(
        shipped.replace("admin off\n", f"admin off\n{options}")
        .replace(_PROXY_LINE, proxy_line.replace("PROXY", _PROXY_LINE))
        .replace("batak.example.org", NAME)
    )
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            [program("caddy"), "run"],
            cwd=folder,
            env=homes | {"BATAK_UPSTREAM": upstream},
            stdout=log,
            stderr=log,
        )
    try:
        _wait_for_certificate(caddy, process)
        yield caddy
    finally:
        process.kill()
        process.wait()


def _wait_for_certificate(caddy, process):
    for _ in range(1200):
        assert process.poll() is None, caddy.log
        with suppress(OSError):
            return caddy.connect().close()
        time.sleep(0.05)
    pytest.fail(f"Caddy did not start:\n{caddy.log}")
