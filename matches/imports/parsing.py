"""Parsing an uploaded file, with a report of what its preview has to ask and to say."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.files.base import File
from django.utils import translation
from xlsxwriter.utility import xl_col_to_name

from matches.groups.serialization import NotebookMetadata, read_metadata
from matches.records import Flaw, Record, RecordError
from matches.records.code_pages import spellings
from matches.records.decoding import refuse_picture
from matches.records.files import OpenedFile, open_file
from matches.records.notebook import MatchReader
from matches.records.sheet_games import Topic
from matches.records.sheet_questions import Question
from matches.records.sheet_reading import Reading, read_sheets
from matches.records.sheet_table import Table
from matches.records.sheet_tabs import WorkbookLimits
from matches.wording.records import explain_file

from .copies import MatchCopy, MatchSummary

# What a request may parse. It holds any usual match, with its cards.
SMALL_FILE_BYTES = 32 * 1024
# A workbook is compressed, so its size says little about its cost.
_SMALL_WORKBOOK = WorkbookLimits(unpacked_bytes=512 * 1024, cells=10_000, text=SMALL_FILE_BYTES)

_SHOWN = 20
_MOST_COLUMNS = 30
_MOST_NAMES, _NAMES_SPELT = 40, 6
_SAMPLES, _SAMPLE_LENGTH = 3, 24


class ParsedFile(NamedTuple):
    readers: Sequence[MatchReader]
    # For `Import.report`. Empty for JSON.
    report: dict[str, Any]
    metadata: NotebookMetadata


def parse_if_small(file: "File[bytes]", zone: str) -> ParsedFile | None:
    """Returns `None` for a file that is left to a worker. Raises if no match in it can be read."""
    data = file.read(SMALL_FILE_BYTES)
    refuse_picture(data)
    if file.size > SMALL_FILE_BYTES:
        return None
    try:
        parsed = parse(open_file(data, workbook_limits=_SMALL_WORKBOOK), {}, zone)
    except RecordError as error:
        if error.code is Flaw.WORKBOOK_TOO_LARGE:
            return None
        raise
    # Each remembers its record, so that no match is read twice.
    readers, faults = [cache(read) for read in parsed.readers], []
    for read in readers:
        try:
            read()
        except RecordError as error:
            faults.append(error)
    if faults and len(faults) == len(readers):
        raise faults[0]
    return parsed._replace(readers=readers)


def parse(opened: OpenedFile, answers: Mapping[str, str], zone: str) -> ParsedFile:
    if not opened.tabs and not opened.not_utf8:
        return ParsedFile(opened.readers, {}, read_metadata(opened.metadata))
    way = {Topic(topic): answer for topic, answer in answers.items()}
    reading = read_sheets(opened.tabs, way, ZoneInfo(zone)) if opened.tabs else Reading()
    report = _report(reading)
    if opened.not_utf8 and opened.tabs:
        report["settled"].insert(0, _ask_for_encoding(opened.not_utf8))
    elif opened.not_utf8:
        report["question"] = _ask_for_encoding(opened.not_utf8)
    indexes = range(len(reading.records))
    readers = [partial(reading.records.__getitem__, index) for index in indexes]
    return ParsedFile(readers, report, NotebookMetadata())


def with_answer(answers: Mapping[str, str], topic: Topic, answer: str) -> dict[str, str]:
    """Add an answer, and forget those that depend on it. The one about dates depends on none."""
    topics = list(Topic)
    kept = {*topics[: topics.index(topic)], Topic.DATES}
    return {each: report for each, report in answers.items() if each in kept} | {
        topic.value: answer
    }


def in_every_language(error: RecordError) -> dict[str, str]:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = explain_file(error)
    return texts


def with_left_out(report: dict[str, Any], faults: Sequence[RecordError]) -> dict[str, Any]:
    """Adds a notebook's faulty matches, each with its players if their names could be read."""
    if not faults:
        return report
    listed = list(report.get("left_out", ()))
    for error in faults[: _SHOWN - len(listed)]:
        names = f" ({', '.join(error.players)})" if error.players else ""
        listed.append({key: cause + names for key, cause in in_every_language(error).items()})
    return {"left_out": listed, "left_out_count": report.get("left_out_count", 0) + len(faults)}


def _report(reading: Reading) -> dict[str, Any]:
    records = list(enumerate(reading.records))
    # By name, the bot's level where the sheet gives one.
    players: dict[str, str | None] = {}
    for record in reading.records:
        for name, level in zip(record.players, record.bots, strict=True):
            players[name] = level or players.get(name)
    return {
        "question": reading.question and _question(reading.question),
        "settled": list(map(_question, reading.settled)),
        "left_out": list(map(in_every_language, reading.left_out[:_SHOWN])),
        "left_out_count": len(reading.left_out),
        "tabs_without_deals": reading.tabs_without_deals[:_SHOWN],
        "hidden_tabs": reading.hidden_tabs[:_SHOWN],
        "not_dates": [text[:_SAMPLE_LENGTH] for text in reading.not_dates[:_SAMPLES]],
        "players": list(players.items())[:_MOST_NAMES],
        # By the index of the match.
        "undated": [index for index, record in records if not record.started_at],
        "unfinished": [i for i, record in records if not record.position.standings.finished],
        "ended_early": [index for index, record in records if record.ended_early],
    }


def _question(question: Question) -> dict[str, Any]:
    return {
        "topic": question.topic,
        "cause": in_every_language(question.cause) if question.cause else {},
        "options": [[answer, _option(record)] for answer, record in question.options.items()],
        "columns": _columns(question.table) if question.table else [],
    }


def _ask_for_encoding(data: bytes) -> dict[str, Any]:
    options = [
        [code_page, {"names": [name[:_SAMPLE_LENGTH] for name in names[:_NAMES_SPELT]]}]
        for code_page, names, _fits_headers in spellings(data)
    ]
    return {"topic": Topic.ENCODING, "cause": {}, "options": options, "columns": []}


def _option(record: Record | None) -> dict[str, Any] | None:
    if record is None:
        return None
    return MatchSummary.of_copy(MatchCopy.of(record)).as_json() | {"first": record.first_announcer}


def _columns(table: Table) -> list[dict[str, Any]]:
    def sample(column: int) -> list[str]:
        cells = filter(None, (row.at(column) for row in table.body[:_SHOWN]))
        return [cell[:_SAMPLE_LENGTH] for cell in cells][:_SAMPLES]

    return [
        {
            "letter": xl_col_to_name(column),
            "header": table.header.at(column)[:_SAMPLE_LENGTH],
            "sample": sample(column),
            "role": role,
        }
        for column, role in enumerate(table.guessed_roles[:_MOST_COLUMNS])
    ]
