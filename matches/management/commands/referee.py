from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from matches.management.lines import LineCommand, verdict_line
from matches.records import MAX_FILE_BYTES, RecordError
from matches.records.files import read_contents
from matches.records.sheet_games import Topic
from matches.records.sheet_options import CHOICES, parse_answers

_HELP = {
    Topic.COLUMNS: "what each column holds, as in deal,announcer,announcement,player,player,player",
    Topic.GAPS: "what an empty row or a total between unnumbered deals means",
    Topic.LETTERS: "the language of suit letters",
    Topic.FIRST: "the players' columns (0, 1, 2) in playing order, from the first announcer",
    Topic.NUMBERS: "whether rows hold each deal's own numbers or running totals",
    Topic.GAME: "the game of a sheet without a rules line",
    Topic.ORDER: "why the announcers go against the order of the columns",
    Topic.DATES: "how to read a date such as 03/04/2019",
}


class Command(LineCommand):
    help = "Check match records or a score sheet, and print one line of JSON for each match."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            metavar="FILE",
            help="a JSON record, a notebook or a score sheet (CSV, .xlsx, .xls, .ods); "
            "without it, records are read from standard input, one per line",
        )
        parser.add_argument(
            "--encoding",
            type=_encoding,
            default="",
            metavar="NAME",
            help="of a FILE that is not UTF-8: cp1254 (Turkish), cp1251 (Bulgarian), cp1250 "
            "(Polish) or any that Python knows; without it, the headers' language decides",
        )
        group = parser.add_argument_group("answers to what a score sheet leaves open")
        group.add_argument("--columns", type=_columns, metavar="ROLES", help=_HELP[Topic.COLUMNS])
        for topic, choices in CHOICES.items():
            group.add_argument(f"--{topic}", choices=choices, help=_HELP[topic])

    def handle(self, *args: Any, **options: Any) -> None:
        if options["file"] is None:
            self.answer_lines(verdict_line)
            return
        answers = {str(each): options[each] for each in _HELP if options[each]}
        try:
            contents = read_contents(_read(options["file"]), options["encoding"], answers)
            verdicts = list(map(verdict_line, contents.records))
        except RecordError as error:
            self.refuse(error)
            return
        if contents.hidden_tabs:
            self.stderr.write(f"Hidden tabs were left out: {', '.join(contents.hidden_tabs)}")
        if contents.not_dates:
            self.stderr.write(f"Not understood as a date: {', '.join(contents.not_dates)}")
        for line in verdicts:
            self.say(line)


def _columns(roles: str) -> str:
    try:
        parse_answers({Topic.COLUMNS: roles})
    except ValueError as error:
        raise ArgumentTypeError(error) from None
    return roles


def _encoding(name: str) -> str:
    try:
        b"a".decode(name or "ascii", "replace")
    except (LookupError, UnicodeError):
        raise ArgumentTypeError(f"there is no text encoding called {name!r}") from None
    return name


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.", returncode=2) from error
