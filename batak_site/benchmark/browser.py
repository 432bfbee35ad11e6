"""A browser without a screen: it keeps cookies, finds a page's buttons, and presses them."""

import gzip
import io
import re
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from http import HTTPStatus
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from time import perf_counter, thread_time
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin
from wsgiref.util import setup_testing_defaults

# Not `html.parser`: under load, that would take as much of the machine as the server does.
_CONTROL = re.compile(r"<(/form|form|input|button)\b([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
_ASSET = re.compile(
    r'<link rel="(?:stylesheet|icon|manifest|modulepreload)" href="([^"]+)"'
    r'|<(?:script|img)[^>]* src="([^"]+)"|<use href="([^"#]+)'
    r'|^import\b[^"]*"([^"]+)"|url\("?([./][^")]+)',
    re.MULTILINE,
)


class Press(NamedTuple):
    """What a button posts."""

    url: str
    fields: dict[str, str]
    id: str = ""


@dataclass
class Reply:
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    seconds: float

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key.lower() == name.lower()), "")

    @property
    def content(self) -> bytes:
        packed = self.header("Content-Encoding") == "gzip"
        return gzip.decompress(self.body) if packed else self.body

    @cached_property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    def attribute(self, name: str) -> str:
        """Its value on the first element that has it."""
        found = re.search(rf'\s{name}="([^"]*)"', self.text)
        return unescape(found[1]) if found else ""

    @cached_property
    def presses(self) -> list[Press]:
        """The usable submit buttons, with the fields as they stand. A blank `url` is the page's."""
        forms: dict[str, Press] = {}
        controls, inside = [], ""
        for tag, text in _CONTROL.findall(self.text):
            attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(text)}
            if tag == "form":
                inside = attributes.get("id", str(len(forms)))
                forms[inside] = Press(attributes.get("action", ""), {})
            elif tag == "/form":
                inside = ""
            elif "disabled" not in attributes and attributes.get("aria-disabled") != "true":
                controls.append((tag, attributes.get("form", inside), attributes))
        owned = [(tag, forms[form], each) for tag, form, each in controls if form in forms]
        for tag, form, each in owned:
            is_set = each.get("type") not in ("radio", "checkbox") or "checked" in each
            if tag == "input" and is_set:
                form.fields.update(_field(each))
        return [
            Press(each.get("formaction", form.url), form.fields | _field(each), each.get("id", ""))
            for tag, form, each in owned
            if tag == "button" and each.get("type") != "button"
        ]


def _field(attributes: Mapping[str, str]) -> dict[str, str]:
    usual = "on" if attributes.get("type") == "checkbox" else ""
    return {attributes["name"]: attributes.get("value", usual)} if "name" in attributes else {}


# Method, path, headers, body.
Transport = Callable[[str, str, dict[str, str], bytes], Reply]


class OverHttp:
    """One connection, kept alive."""

    def __init__(self, address: str) -> None:
        self.address, self.connection = address, HTTPConnection(address, timeout=60)

    def __call__(self, method: str, path: str, headers: dict[str, str], body: bytes) -> Reply:
        start, reused = perf_counter(), self.connection.sock is not None
        try:
            self.connection.request(method, path, body or None, headers)
            response = self.connection.getresponse()
            content = response.read()
        except ConnectionError:
            self.connection.close()
            if not reused:
                raise
            # Servers drop idle connections, and browsers then ask again.
            return self(method, path, headers, body)
        return Reply(response.status, response.getheaders(), content, perf_counter() - start)

    def __del__(self) -> None:
        self.connection.close()


def in_process(application: Callable[..., Any]) -> Transport:
    """Calls a WSGI application, and counts the processor time of nothing but that call."""

    def send(method: str, path: str, headers: dict[str, str], body: bytes) -> Reply:
        environ: dict[str, Any] = {
            "REQUEST_METHOD": method,
            "PATH_INFO": path.partition("?")[0],
            "QUERY_STRING": path.partition("?")[2],
            "REMOTE_ADDR": "127.0.0.1",
            "CONTENT_TYPE": headers.get("Content-Type", ""),
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.input": io.BytesIO(body),
        } | {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
        setup_testing_defaults(environ)
        head: list[Any] = []
        start = thread_time()
        with closing(application(environ, lambda *parts: head.extend(parts))) as chunks:
            content = b"".join(chunks)
        return Reply(int(head[0][:3]), head[1], content, thread_time() - start)

    return send


class Browser:
    def __init__(self, transport: Transport, language: str = "tr") -> None:
        self.transport = transport
        self.headers = {"Accept-Encoding": "gzip", "Accept-Language": language}
        self.cookies: dict[str, str] = {}
        self.location = "/"

    @property
    def usual_headers(self) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {**self.headers, "Cookie": cookies}

    def fetch(self, path: str, fields: Mapping[str, str] | None = None) -> Reply:
        """As a page's script does. With `fields` it is a POST."""
        return self._send(path, fields, {"HX-Request": "true", "HX-Current-URL": self.location})

    def post(self, path: str, fields: Mapping[str, str]) -> Reply:
        """As a plain form does, but it follows no redirect."""
        return self._send(path, fields, {})

    def open(self, path: str, fields: Mapping[str, str] | None = None) -> Reply:
        """As a link or a plain form does, following redirects."""
        self.location = path
        reply = self._send(path, fields, {})
        if reply.status in (HTTPStatus.FOUND, HTTPStatus.SEE_OTHER):
            return self.open(reply.header("Location"))
        return reply

    def load(self, path: str) -> dict[str, Reply]:
        """A page with all that it brings along: styles, pictures, scripts and their imports."""
        files, wanted = {}, [path]
        while wanted:
            if (name := wanted.pop()) not in files:
                files[name] = reply = self._send(name, None, {})
                wanted += [urljoin(name, "".join(found)) for found in _ASSET.findall(reply.text)]
        return files

    def submit(self, path: str, **typed: str) -> Reply:
        """Open a page, fill in its first form and send it."""
        press = self.open(path).presses[0]
        return self.open(press.url or self.location, press.fields | typed)

    def keep_cookies(self, reply: Reply) -> None:
        for name, value in reply.headers:
            if name.lower() == "set-cookie":
                self.cookies |= {key: each.coded_value for key, each in SimpleCookie(value).items()}

    def _send(self, path: str, fields: Mapping[str, str] | None, headers: dict[str, str]) -> Reply:
        headers |= self.usual_headers
        if fields is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        method = "GET" if fields is None else "POST"
        reply = self.transport(method, path, headers, urlencode(fields or {}, doseq=True).encode())
        self.keep_cookies(reply)
        return reply
