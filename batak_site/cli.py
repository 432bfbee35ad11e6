"""The `batak` command: serve the site, or run one of the commands of `manage.py`."""

import argparse
import errno
import io
import os
import signal
import socket
import sys
from ipaddress import ip_address

import django
from django.conf import settings
from django.core.management import CommandError, execute_from_command_line

from batak_site import __version__, environment
from matches.management.database import upgrade
from matches.management.network import DEFAULT_PORT, network_addresses, own_names, print_qr_code

OTHER_COMMANDS = """\
other commands (each takes --help):
  batak backup [FILE]    copy the database, also while people play
  batak restore FILE     go back to such a copy
  batak restored         run it after pg_restore
  batak find_notebook    find a lost notebook by its players' names
  batak createsuperuser  make a login for /admin/
  batak check --deploy   check the settings of a public site
  batak referee [FILE]   check match records or a score sheet
  batak advise           ask a bot for its move

Matches are kept in your data folder, or in BATAK_DATA_DIR."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
    use_utf8_output()
    try:
        if sys.argv[1:] and not sys.argv[1].startswith("-"):
            manage(sys.argv)
        else:
            options = _parser().parse_args()
            serve(options.host, options.port, lan=options.lan)
    except CommandError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def use_utf8_output() -> None:
    """Windows writes to a file or a pipe in a code page, which lacks some letters of any path."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def manage(argv: list[str]) -> None:
    if argv[1] == "createsuperuser":
        # It may come before the first start.
        django.setup()
        upgrade()
    execute_from_command_line(argv)


def serve(host: str | None, port: int, *, lan: bool) -> None:
    if lan and not host and not network_addresses():
        raise CommandError("This machine is on no network. Connect it, or leave out --lan.")
    listener = _listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
    bound, port = listener.getsockname()[:2]
    names = own_names(host, bound)
    address = f"http://{names[0]}:{port}"

    os.environ["BATAK_DEBUG"] = "0"
    os.environ["BATAK_ALLOWED_HOSTS"] = ",".join(names + environment.words("BATAK_ALLOWED_HOSTS"))
    if (lan or ip_address(bound).is_unspecified) and not environment.text("BATAK_PUBLIC_URL"):
        os.environ["BATAK_PUBLIC_URL"] = address
    # Only now, because they read the settings.
    from batak_site import serving, startup

    startup.prepare()
    _greet(address, lan=lan)
    serving.run(listener)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from error


def _greet(address: str, *, lan: bool) -> None:
    print(f"Batak 3-5-8 is running at {address}/")
    if settings.PUBLIC_URL not in ("", address):
        print(f"Shared links lead to {settings.PUBLIC_URL}/")
    if lan:
        print("Phones on the same network can scan this:")
        print_qr_code(f"{settings.PUBLIC_URL}/", sys.stdout)
    print(f"The data folder is {settings.DATA_DIR}. Ctrl+C stops the server.", flush=True)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise CommandError(f"--port must be a number from 0 to 65535, not {text!r}.")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="batak",
        description="Serve Batak 3-5-8, making or upgrading its database first.",
        epilog=OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument(
        "--port",
        type=_port,
        default=DEFAULT_PORT,
        metavar="N",
        help="the port; 0 takes any free one (default: %(default)s)",
    )
    parser.add_argument(
        "--lan", action="store_true", help="serve the home network, and print a QR code for phones"
    )
    parser.add_argument("--version", action="version", version=f"batak {__version__}")
    return parser
