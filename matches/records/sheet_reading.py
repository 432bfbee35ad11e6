"""Reading every match in a file's tabs, with the answers that the user has given so far."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from .errors import Flaw, RecordError
from .limits import MAX_MATCHES
from .record import Record
from .sheet_dates import DAY_FIRST, MONTH_FIRST, find_date
from .sheet_games import PLAIN, Answers, Topic
from .sheet_matches import Sheet, sheets_in
from .sheet_questions import NEW_MATCH, ONE_MATCH, Question, other_games, read_or_ask
from .sheet_table import Table, tables_of_deals
from .sheet_tabs import Tab

# For a date without a time: the same day in nearly every other zone too.
NOON = time(12)


@dataclass(frozen=True)
class Reading:
    """The result of reading a file's tabs. While a `question` is open, the rest is empty."""

    records: Sequence[Record] = ()
    question: Question | None = None
    # Those that were answered, and the game, which can always be chosen.
    settled: Sequence[Question] = ()
    # The first fault of each match that could not be read.
    left_out: Sequence[RecordError] = ()
    tabs_without_deals: Sequence[str] = ()
    hidden_tabs: Sequence[str] = ()
    # What stands in a date's place, and is none.
    not_dates: Sequence[str] = ()


def read_sheets(
    tabs: Sequence[Tab], answers: Answers, zone: tzinfo = UTC, *, first_fault: bool = False
) -> Reading:
    """Raises a `RecordError` if no match can be read, and no answer would help.

    With `first_fault`, one faulty match refuses the file, and `settled` is not worked out.
    """
    tables = tables_of_deals(tabs)
    unclear = next((table for table in tables if table.is_unclear), None)
    if unclear and Topic.COLUMNS not in answers:
        error = _in(unclear, RecordError(Flaw.COLUMNS_UNCLEAR), row=unclear.header.number)
        return Reading(question=Question(Topic.COLUMNS, {}, error, unclear))
    roles = answers.get(Topic.COLUMNS, "").split(",")
    tables = [table.pointed_at(roles) if table.is_unclear else table for table in tables]
    sheets = _sheets(tables, at_gaps=answers.get(Topic.GAPS) == NEW_MATCH)

    read, left_out = [], []
    for sheet in sheets:
        try:
            result = read_or_ask(sheet, answers, first_fault=first_fault)
        except RecordError as error:
            left_out.append(_in(sheet.table, error.with_traceback(None)))
            if first_fault:
                raise
            continue
        if isinstance(result, Question):
            if result.cause:
                _in(sheet.table, result.cause)
            return Reading(question=result)
        read.append((sheet, result))
    if not read and unclear:
        return Reading(question=Question(Topic.COLUMNS, {}, left_out[0], unclear))
    if not read:
        raise left_out[0]

    order, dates = _date_order(sheets), _ask_about_dates(read, zone)
    if dates and not order and Topic.DATES not in answers:
        return Reading(question=dates)
    settled = [Question(Topic.COLUMNS, {}, table=unclear)] if unclear else []
    if not first_fault:
        settled += _settled([sheet for sheet, _record in read], answers)
    if dates and not order:
        settled.append(replace(dates, cause=None))
    used = {table.tab.name for table in tables}
    return Reading(
        _dated(read, order or answers.get(Topic.DATES), zone),
        settled=settled,
        left_out=left_out,
        tabs_without_deals=[tab.name for tab in tabs if tab.rows and tab.name not in used],
        hidden_tabs=[tab.name for tab in tabs if tab.is_hidden],
        not_dates=list(dict.fromkeys(s.date for s, _ in read if s.date and not find_date(s.date))),
    )


def _in(table: Table, error: RecordError, row: int | None = None) -> RecordError:
    error.tab, error.row = table.tab.name or None, row or error.row
    return error


def _sheets(tables: Sequence[Table], *, at_gaps: bool) -> list[Sheet]:
    """A table that waits for the next evening is no match, unless it is all there is."""
    sheets = list(sheets_in(tables, at_gaps=at_gaps))
    sheets = [sheet for sheet in sheets if sheet.entries] or sheets[:1]
    if len(sheets) > MAX_MATCHES:
        raise RecordError(Flaw.TOO_MANY_MATCHES, limit=MAX_MATCHES)
    return sheets


def _settled(sheets: Sequence[Sheet], answers: Answers) -> Iterator[Question]:
    """The settled questions, each as it would be asked if only its own answer were missing."""
    if Topic.GAPS in answers:
        yield Question(Topic.GAPS, dict.fromkeys((NEW_MATCH, ONE_MATCH)))
    for topic in PLAIN:
        others = {each: answer for each, answer in answers.items() if each is not topic}
        question = _asked(topic, sheets, others) if topic in answers else None
        if question is None and topic is Topic.GAME:
            unstated = next((sheet for sheet in sheets if not sheet.rules_lines), None)
            question = other_games(unstated, others) if unstated else None
        if question:
            yield replace(question, cause=None)


def _asked(topic: Topic, sheets: Sequence[Sheet], answers: Answers) -> Question | None:
    for sheet in sheets:
        with suppress(RecordError):
            result = read_or_ask(sheet, answers, first_fault=False)
            if isinstance(result, Question) and result.topic is topic:
                return result
    return None


def _date_order(sheets: Sequence[Sheet]) -> str | None:
    """The order of day and month. One day above 12 settles it for the whole file."""
    orders = {written.proves for sheet in sheets if (written := find_date(sheet.date))} - {None}
    return orders.pop() if len(orders) == 1 else None


def _ask_about_dates(read: Sequence[tuple[Sheet, Record]], zone: tzinfo) -> Question | None:
    for sheet, record in read:
        if (written := find_date(sheet.date)) and written.is_ambiguous:
            options = {o: _dated([(sheet, record)], o, zone)[0] for o in (DAY_FIRST, MONTH_FIRST)}
            cause = RecordError(Flaw.DATE_UNCLEAR, text=sheet.date)
            rows = (row.number for row in sheet.table.tab.rows if sheet.date in row.cells)
            return Question(Topic.DATES, options, _in(sheet.table, cause, next(rows, None)))
    return None


def _dated(read: Sequence[tuple[Sheet, Record]], order: str | None, zone: tzinfo) -> list[Record]:
    """A day's matches begin a second apart, which keeps their order. A repeat counts once."""
    earlier: Counter[tuple[date, time]] = Counter()
    dated: dict[tuple[Record, date | None], Record] = {}
    for sheet, record in read:
        written = find_date(sheet.date)
        day = written.day(order) if written else None
        if written and day and (record, day) not in dated:
            when = (day, written.time or NOON)
            began = datetime.combine(*when, zone) + timedelta(seconds=earlier[when])
            dated[record, day] = replace(record, started_at=began.astimezone(UTC))
            earlier[when] += 1
        dated.setdefault((record, day), record)
    return [record.without_replay() for record in dated.values()]
