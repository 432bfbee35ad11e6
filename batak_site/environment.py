"""Reading settings from the environment. A mistake ends the program with one line."""

import os
import re
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port

MIN_SECRET_KEY_LENGTH = 50
_FLAGS = {"": False, "0": False, "false": False, "1": True, "true": True}
# A connection that only listens never learns that a router has dropped it. Keepalives stop the
# router from forgetting it, and end a dead connection within about 15 seconds.
_POSTGRESQL_OPTIONS = {
    "connect_timeout": 10,
    "keepalives_idle": 5,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 14_000,
}
_NUMBER = re.compile(r"[0-9]{1,9}")


class SettingError(SystemExit):
    """An exit, because Django would turn any other exception into a traceback."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}.")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    try:
        return _FLAGS[text(name).lower()]
    except KeyError:
        raise SettingError(name, f"must be 1 or 0, not {text(name)!r}") from None


def number(name: str, default: int) -> int:
    if text(name) and not _NUMBER.fullmatch(text(name)):
        raise SettingError(name, f"must be a whole number, not {text(name)!r}")
    return int(text(name) or default)


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def numbers(name: str, defaults: Mapping[str, int]) -> dict[str, int]:
    """`a=1,b=2`, on top of the defaults."""
    values = dict(defaults)
    for word in words(name):
        key, _, value = word.partition("=")
        if key not in defaults or not _NUMBER.fullmatch(value):
            raise SettingError(name, f"takes NAME=NUMBER for {', '.join(defaults)}, not {word!r}")
        values[key] = int(value)
    return values


def folder(name: str, default: Path) -> Path:
    try:
        return Path(text(name) or default).expanduser().absolute()
    except RuntimeError:
        raise SettingError(name, f"names an unknown home folder: {text(name)!r}") from None


def secret_key(name: str) -> str:
    if 0 < len(text(name)) < MIN_SECRET_KEY_LENGTH:
        raise SettingError(name, f"must have at least {MIN_SECRET_KEY_LENGTH} characters")
    return text(name)


def host_names(name: str) -> list[str]:
    for word in words(name):
        if word != "*" and split_domain_port(word) != (word.lower(), ""):
            raise SettingError(name, f"takes host names without scheme or port, not {word!r}")
    return words(name)


def site_address(name: str) -> str:
    """Scheme, host and port, as a browser writes them in an Origin header."""
    address = text(name).lower().rstrip("/")
    scheme, _, host = address.partition("://")
    if address and not (scheme in ("http", "https") and split_domain_port(host)[0]):
        raise SettingError(
            name, f"must look like https://batak.example.org, without a path, not {text(name)!r}"
        )
    return address.removesuffix(":443" if scheme == "https" else ":80")


def postgresql(name: str) -> dict[str, Any] | None:
    """The value is never repeated in an error: it may hold a password."""
    if not text(name):
        return None
    malformed = SettingError(name, "must look like postgresql://USER:PASSWORD@HOST:PORT/NAME")
    try:
        scheme = urlsplit(text(name)).scheme
        database = dj_database_url.parse(text(name), conn_max_age=None, conn_health_checks=True)
    except ValueError:
        raise malformed from None
    if scheme not in ("postgres", "postgresql") or not database["NAME"]:
        raise malformed
    if not find_spec("psycopg"):
        raise SettingError(name, 'needs the PostgreSQL driver: pip install ".[postgres]"')
    database["OPTIONS"] = {**_POSTGRESQL_OPTIONS, **database.get("OPTIONS", {})}
    return dict(database)
