"""The base of the commands that answer each record on standard input with one line."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from django.core.management import BaseCommand

from matches.records import MAX_FILE_BYTES, Record, RecordError, read_record, verdict
from matches.records.limits import MAX_MATCH_BYTES
from matches.records.verdicts import refusal
from matches.wording.records import explain_file, suggest_options, suggest_rules_line


class LineCommand(BaseCommand):
    """Needs no database, speaks UTF-8 in any locale, and exits with 1 after an invalid record.

    Tests pass `stdin=io.BytesIO(...)` to `call_command`.
    """

    requires_system_checks = ()
    stealth_options = ("stdin",)

    def execute(self, *args: Any, **options: Any) -> None:
        self.stdin: BinaryIO | None = options.get("stdin")
        self.failed = False
        if not options.get("stdout") and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        try:
            super().execute(*args, **options)
        except BrokenPipeError:
            # The reader has left, as `head` does. Python flushes once more on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self.failed = True
        if self.failed:
            sys.exit(1)

    def answer_lines(self, answer: Callable[[Record], str]) -> None:
        """Print `answer(record)` for each valid line, and the refusal of any other."""
        for line in _lines(self.stdin or sys.stdin.buffer):
            try:
                record = read_record(line)
            except RecordError as error:
                self.refuse(error)
            else:
                self.say(answer(record))

    def refuse(self, error: RecordError) -> None:
        self.failed = True
        cause = explain_file(error, with_place=False)
        message = " ".join(filter(None, (cause, suggest_options(error), suggest_rules_line(error))))
        self.say(json.dumps(refusal(error, message), ensure_ascii=False))

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def verdict_line(record: Record) -> str:
    return json.dumps(verdict(record))


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. Of one past the size limit, just enough to refuse it."""
    while line := stream.readline(MAX_FILE_BYTES + 1):
        rest = line
        while len(rest) > MAX_FILE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_FILE_BYTES + 1)
        if len(line) > MAX_MATCH_BYTES or line.decode("utf-8-sig", "replace").strip():
            yield line.rstrip(b"\r\n")
