from collections.abc import Iterable
from datetime import datetime
from typing import Any, TextIO, cast

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Count, Max, Q

from matches.core.people import People
from matches.management.database import connect
from matches.management.network import DEFAULT_PORT, network_addresses, own_names, print_qr_code
from matches.models import Match, Notebook, Seat
from matches.notebook.actions.joining import get_or_create_link
from matches.notebook.finding import UnknownNameError, notebooks_with
from matches.notebook.screens.devices import list_devices

MOST_LISTED = 20
PLAYERS_SHOWN = 8
_EVERY_ADAPTER = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = (
        "Find a notebook by its players' names, and print a link and a QR code that open it. "
        "Give the same --lan, --host and --port as the server has."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME", help="a player in the notebook")
        parser.add_argument("--id", type=int, metavar="N", help="choose among several notebooks")
        parser.add_argument("--lan", action="store_true", help="use the home network's address")
        parser.add_argument("--host", metavar="H", help="the server's address (default: 127.0.0.1)")
        parser.add_argument(
            "--port", type=int, default=DEFAULT_PORT, metavar="N", help="(default: %(default)s)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        site = settings.PUBLIC_URL or _address(options["host"], options["port"], lan=options["lan"])
        connect()
        try:
            notebook = self._choose(options["names"], options["id"])
            if notebook is None:
                return
            url = site + get_or_create_link(notebook).get_absolute_url()
        except DatabaseError as error:
            name, cause = connection.settings_dict["NAME"], str(error).partition("\n")[0]
            raise CommandError(
                f"Cannot use the database {name}: {cause}. Run this with the server's settings, "
                "after this version of the server has started once."
            ) from error
        self.stdout.write("Give this link only to the notebook's owner. It opens everything in it.")
        self.stdout.write(url)
        if not (settings.PUBLIC_URL or options["lan"] or options["host"]):
            self.stdout.write("That address is for this machine alone. For a phone, add --lan.")
        # The code is written piece by piece, and brings its own line ends.
        self.stdout.ending = ""
        print_qr_code(url, cast(TextIO, self.stdout))

    def _choose(self, names: list[str], notebook_id: int | None) -> Notebook | None:
        """Describes each candidate. Returns the only one, or `None` if there are several."""
        try:
            found = notebooks_with(names)
        except UnknownNameError as error:
            hint = f" Similar names: {_printable(error.similar)}." if error.similar else ""
            raise CommandError(f"No notebook has a player named {error.name!r}.{hint}") from error
        if notebook_id is not None:
            found = found.filter(pk=notebook_id)
        count = found.count()
        if not count:
            which = "No notebook" if notebook_id is None else f"No notebook with id {notebook_id}"
            raise CommandError(f"{which} has all of these players: {_printable(names)}.")
        listed = list(found[:MOST_LISTED])
        for notebook in listed:
            self.stdout.write(f"{_describe(notebook)}\n\n")
        if count == 1:
            return listed[0]
        if count > MOST_LISTED:
            self.stdout.write(f"These are the {MOST_LISTED} last used. More names find fewer.")
        self.stdout.write(f"{count} notebooks have these players. Add --id N for the link of one.")
        return None


def _address(host: str | None, port: int, *, lan: bool) -> str:
    """The address that `batak` prints when it is given these options."""
    if not 0 < port <= 65535:
        raise CommandError(f"--port must be the server's, from 1 to 65535, not {port}.")
    if lan and not host and not network_addresses():
        raise CommandError("This machine is on no network. Connect it, or leave out --lan.")
    is_everywhere = host in _EVERY_ADAPTER if host else lan
    return f"http://{own_names(host, '0.0.0.0' if is_everywhere else '127.0.0.1')[0]}:{port}"


def _describe(notebook: Notebook) -> str:
    people = People(notebook.pk)
    counts = (
        Match.listed()
        .held_by(notebook)
        .aggregate(
            all=Count("pk", distinct=True),
            own=Count("pk", filter=Q(accesses__notebook=notebook, accesses__is_host=True)),
            last=Max("changed_at"),
        )
    )
    seats = Seat.objects.filter(match__in=Match.objects.held_by(notebook)).exclude(name="")
    by_use = seats.exclude(bot_level__gt="", away=False).values("name").annotate(uses=Count("pk"))
    spellings = by_use.order_by("-uses", "name").values_list("name", flat=True)
    players = list(dict.fromkeys(map(people.name_of, spellings)))
    if len(players) > PLAYERS_SHOWN:
        players[PLAYERS_SHOWN:] = [f"and {len(players) - PLAYERS_SHOWN} more"]
    memberships = list(notebook.memberships.select_related("group"))
    own_names_used = [people.me, *(member.name for member in memberships)]
    devices = list_devices(notebook, "")
    last_write = max(filter(None, (each.device.wrote_at for each in devices)), default=None)
    lines = {
        "Owner": dict.fromkeys(filter(None, own_names_used)),
        "Players": players,
        "Groups": [
            f"{each.group} (host)" if each.is_host else str(each.group) for each in memberships
        ],
        "Matches": [f"{counts['all']} ({counts['own']} as host)"],
        "Last match": [_moment(counts["last"])],
        "Last use": [_moment(last_write)],
        "Devices": [each.title for each in devices],
    }
    rows = (
        f"  {label:<12}{text}" for label, values in lines.items() if (text := _printable(values))
    )
    return "\n".join([f"Notebook {notebook.pk}, made {_moment(notebook.created_at)}", *rows])


def _moment(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC" if moment else ""


def _printable(texts: Iterable[str]) -> str:
    """Users' text must not send control codes to the host's terminal."""
    return "".join(filter(str.isprintable, ", ".join(texts)))
