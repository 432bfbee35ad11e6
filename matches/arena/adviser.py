"""Another program as a player. It is sent records and answers with moves, as `advise` does."""

import atexit
import json
import shlex
import sys
from contextlib import suppress
from functools import cache
from subprocess import PIPE, Popen

from matches.records import Record, record_as_json
from matches.rules import Deal, Move, RuleError, parse_move
from matches.rules.replay import Entry, Played

from .players import Player


class AdviserError(Exception):
    pass


def adviser(command: str) -> Player:
    """A record holds every hand, so the program is trusted to look only at its own."""

    def play(deal: Deal, seed: int) -> Move:
        program = _started(command)
        assert program.stdin
        assert program.stdout
        with suppress(OSError):
            print(json.dumps(record_as_json(_record_of(deal))), file=program.stdin, flush=True)
        answer = program.stdout.readline()
        if not answer:
            raise AdviserError(f"{command} ended without an answer.")
        with suppress(RuleError):
            if (move := parse_move(answer.strip())) in deal.legal_moves:
                return move
        raise AdviserError(f"{command} did not answer with a legal move: {answer.strip()}")

    return play


def _record_of(deal: Deal) -> Record:
    standings = deal.standings
    earlier = standings.lines[:-1] if standings.contract else standings.lines
    entries: tuple[Entry, ...] = (*earlier, Played(deal.dealt, deal.moves))
    return Record(("A", "B", "C"), standings.first_announcer, standings.rules, entries)


@cache
def _started(command: str) -> "Popen[str]":
    """Start the program, once in each arena process. It stops when its input ends."""
    try:
        # Windows splits a command line itself, and its paths have backslashes.
        words = command if sys.platform == "win32" else shlex.split(command)
        program = Popen(words, stdin=PIPE, stdout=PIPE, encoding="utf-8", errors="replace")
    except (OSError, ValueError) as error:
        raise AdviserError(f"Cannot start {command}: {error}") from error
    atexit.register(_stop, program)
    return program


def _stop(program: "Popen[str]") -> None:
    with suppress(OSError), program:
        program.terminate()
