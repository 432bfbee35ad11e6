"""`batak-record/1`: one match as JSON."""

import json
from functools import lru_cache

from matches.rules import Dealt, HouseRules, Line, Move, Standings, parse_move
from matches.rules.cards import format_cards
from matches.rules.names import clean_names
from matches.rules.replay import Entry, Played
from matches.rules.rulings import Rulings
from matches.rules.seats import by_seat

from .errors import Flaw, RecordError, located
from .extras import extras_as_json, parse_extras, parse_remark, remark_as_json, unfit_values
from .fields import JsonObject, line_as_json, parse_line, required, required_by_seat
from .json_reader import load_json
from .limits import MAX_ENTRIES, MAX_MATCH_BYTES, MAX_MOVES
from .record import Record
from .rulings import parse_rulings, rulings_as_json

RECORD_FORMAT = "batak-record/1"

# A notebook repeats the same few moves a million times; this way they share their memory.
_parse_move = lru_cache(maxsize=4096)(parse_move)


def read_record(data: bytes | str) -> Record:
    """Read one JSON record, or raise a `RecordError` for its first fault."""
    return parse_record(load_json(data))


def write_record(record: Record) -> bytes:
    source = record_as_json(record)
    text = json.dumps(source, ensure_ascii=False, indent=2).encode()
    if len(text) >= MAX_MATCH_BYTES:
        # Indentation must not make a match that could be read too large to read again.
        text = json.dumps(source, ensure_ascii=False, separators=(",", ":")).encode()
    return text + b"\n"


def parse_record(source: object) -> Record:
    """Like `read_record`, for JSON that is already decoded."""
    if not isinstance(source, dict):
        raise RecordError(Flaw.NOT_A_RECORD)
    if (found := required(source, "format", str)) != RECORD_FORMAT:
        raise RecordError(Flaw.UNKNOWN_FORMAT, text=found)
    with located():
        players = by_seat(clean_names(required_by_seat(source, "players", str)))
        first_announcer = required(source, "first_announcer", int)
        rules = {} if source.get("rules") is None else required(source, "rules", dict)
        start = Standings(HouseRules.parse(rules), first_announcer)

    deals = required(source, "deals", list)
    entries, rulings, unreadable = _readable_entries(deals)
    record = Record(
        players,
        start.first_announcer,
        start.rules,
        entries,
        remarks=tuple(map(parse_remark, deals[: len(entries)])),
        unfit=tuple(unfit_values(source, deals[: len(entries)])),
        rulings=rulings,
        **parse_extras(source),
    )
    with located(players=players):
        # Whatever is illegal in the readable part comes before what could not be read.
        _ = record.position
        if unreadable:
            raise unreadable
    return record


def record_as_json(record: Record) -> JsonObject:
    return {
        "format": RECORD_FORMAT,
        **extras_as_json(record),
        "players": list(record.players),
        "first_announcer": record.first_announcer,
        "rules": record.rules.as_dict(),
        "deals": [
            entry_as_json(entry) | rulings_as_json(rulings) | remark_as_json(remark)
            for entry, rulings, remark in zip(
                record.entries, record.rulings, record.remarks, strict=True
            )
        ],
    }


def entry_as_json(entry: Entry) -> JsonObject:
    if isinstance(entry, Line):
        return line_as_json(entry)
    return {
        "hands": [format_cards(hand) for hand in entry.dealt.hands],
        "kupon": format_cards(entry.dealt.kupon),
        "moves": [str(move) for move in entry.moves],
    }


def _readable_entries(
    deals: list[object],
) -> tuple[tuple[Entry, ...], tuple[Rulings, ...], RecordError | None]:
    """Everything up to the first unreadable entry, move or ruling, and the refusal of that."""
    entries: list[Entry] = []
    rulings: list[Rulings] = []
    try:
        for index, deal in enumerate(deals):
            with located(entry=index):
                if index == MAX_ENTRIES:
                    raise RecordError(Flaw.TOO_MANY_ENTRIES, limit=MAX_ENTRIES)
                if not isinstance(deal, dict):
                    raise RecordError(Flaw.ENTRY_MALFORMED)
                entry, unreadable_move = _parse_entry(deal)
                entries.append(entry)
                if unreadable_move:
                    raise unreadable_move
                rulings.append(parse_rulings(deal, entry))
    except RecordError as error:
        return tuple(entries), tuple(rulings), error
    return tuple(entries), tuple(rulings), None


def _parse_entry(source: JsonObject) -> tuple[Entry, RecordError | None]:
    kept = any(source.get(key) is not None for key in ("announcement", "tricks"))
    played = any(source.get(key) is not None for key in ("hands", "kupon", "moves"))
    if kept == played:
        raise RecordError(Flaw.ENTRY_MIXED if kept else Flaw.ENTRY_MALFORMED)
    if kept:
        return parse_line(source), None
    dealt = Dealt.parse(required_by_seat(source, "hands", str), required(source, "kupon", str))
    moves, unreadable = _readable_moves(required(source, "moves", list))
    return Played(dealt, moves), unreadable


def _readable_moves(texts: list[object]) -> tuple[tuple[Move, ...], RecordError | None]:
    moves: list[Move] = []
    try:
        with located():
            for text in texts:
                if len(moves) == MAX_MOVES:
                    raise RecordError(Flaw.TOO_MANY_MOVES, limit=MAX_MOVES)
                if not isinstance(text, str):
                    raise RecordError(Flaw.MOVE_MALFORMED)
                moves.append(_parse_move(text))
    except RecordError as error:
        error.move = len(moves)
        return tuple(moves), error
    return tuple(moves), None
