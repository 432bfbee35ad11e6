"""What one match's sheet leaves open, as a question with the result of each answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from .errors import Flaw, RecordError
from .record import Record
from .sheet_games import (
    EACH_DEAL,
    GAMES,
    MIXTURE,
    PLAIN,
    RUNNING,
    Answers,
    Topic,
    attempts,
    is_matter_of_the_rules,
    is_misere,
    possible_answers,
    read_as,
)
from .sheet_matches import Sheet
from .sheet_reader import unclear_blank
from .sheet_table import Table

ONE_MATCH, NEW_MATCH = "one-match", "new-match"


@dataclass(frozen=True)
class Question:
    topic: Topic
    # Each answer that fits, with what it makes of one of the file's matches.
    options: Mapping[str, Record | None]
    # Why the sheet cannot be read without an answer. A question that is settled has none.
    cause: RecordError | None = None
    # For the question of the columns.
    table: Table | None = field(default=None, repr=False)


def read_or_ask(sheet: Sheet, answers: Answers, *, first_fault: bool) -> Record | Question:
    """If no way fits, the first fault is raised, or without `first_fault` the surest one."""
    possible = _narrowed(sheet, answers)
    tried = list(attempts(sheet, possible))
    errors = [result for _way, result in tried if isinstance(result, RecordError)]
    if len(errors) == len(tried) and any(map(is_matter_of_the_rules, errors)):
        if Topic.GAPS not in answers and (question := _ask_about_gaps(sheet, *tried[0])):
            return question
        if Topic.GAME not in answers and not sheet.rules_lines:
            tried += attempts(sheet, possible | {Topic.GAME: GAMES[1:]})
    fits = [(way, result) for way, result in tried if isinstance(result, Record)]
    if not fits:
        raise _fault(sheet, tried, first_fault)
    for topic, plain in PLAIN.items():
        options = _options(fits, topic)
        settled = possible[topic] if topic is Topic.LETTERS else (plain,)
        if topic not in answers and _is_open(topic, options, settled, fits[0][0]):
            cause = _refusal(sheet, {**fits[0][0], topic: plain})
            if topic is Topic.NUMBERS:
                cause = _running_totals(sheet, options, cause)
            if cause and topic is Topic.ORDER:
                cause.details["is_against"] = True
            return Question(topic, options, cause)
        if topic is Topic.NUMBERS and topic not in answers and (blank := unclear_blank(sheet)):
            cause = RecordError(Flaw.BLANK_UNCLEAR)
            cause.row = blank.row
            return Question(topic, options, cause)
    return fits[0][1]


def other_games(sheet: Sheet, answers: Answers) -> Question:
    """Every game that the sheet fits, though nothing in it may call for a choice."""
    tried = attempts(sheet, _narrowed(sheet, answers) | {Topic.GAME: GAMES})
    fits = [(way, result) for way, result in tried if isinstance(result, Record)]
    return Question(Topic.GAME, _options(fits, Topic.GAME))


def _narrowed(sheet: Sheet, answers: Answers) -> dict[Topic, tuple[str, ...]]:
    """An answer holds for each match of the file that raises its question."""
    possible = possible_answers(sheet)
    for topic in answers.keys() & possible.keys():
        if topic is Topic.GAME or len(possible[topic]) > 1:
            possible[topic] = (answers[topic],)
    if possible[Topic.NUMBERS] == (RUNNING,) and not unclear_blank(sheet):
        # Over the years, people change how they keep score.
        possible[Topic.NUMBERS] = (RUNNING, EACH_DEAL)
    return possible


def _options(fits: Sequence[tuple[Answers, Record]], topic: Topic) -> dict[str, Record | None]:
    """Drops each answer that gives the same result as an earlier one."""
    options: dict[str, Record | None] = {}
    for index, (way, record) in enumerate(fits):
        if all(record != earlier for _way, earlier in fits[:index]):
            options.setdefault(way[topic], record)
    return options


def _is_open(
    topic: Topic, options: Mapping[str, object], settled: Sequence[str], way: Answers
) -> bool:
    if topic is Topic.ORDER and way[Topic.GAME] not in (PLAIN[Topic.GAME], MIXTURE):
        return False  # A named game has its own.
    return len(settled) > 1 or list(options) != list(settled)


def _running_totals(
    sheet: Sheet, options: Mapping[str, Record | None], as_scores: RecordError | None
) -> RecordError:
    """At the row where the numbers fail as scores, or where the two readings part."""
    error = RecordError(Flaw.RUNNING_TOTALS, is_certain=EACH_DEAL not in options)
    readings = (record.entries for record in options.values() if record)
    rows = zip(sheet.entries, *readings, strict=True)
    parting = next((cells.row for cells, *lines in rows if len(set(lines)) > 1), None)
    error.row = parting or (as_scores.row if as_scores else None)
    return error


def _ask_about_gaps(sheet: Sheet, way: Answers, error: Record | RecordError) -> Question | None:
    """The rows read well up to an empty row or a total, and then go wrong."""
    assert isinstance(error, RecordError)
    if not sheet.first_gap or is_misere(error) or (error.row or 0) < sheet.first_gap:
        return None
    opening = replace(sheet, rows=tuple(c for c in sheet.rows if c.row < sheet.first_gap))
    with suppress(RecordError):
        return Question(Topic.GAPS, {NEW_MATCH: read_as(opening, way), ONE_MATCH: None}, error)
    return None


def _refusal(sheet: Sheet, way: Answers) -> RecordError | None:
    try:
        read_as(sheet, way)
    except RecordError as error:
        return error
    return None


def _fault(
    sheet: Sheet, tried: Sequence[tuple[Answers, Record | RecordError]], first_fault: bool
) -> RecordError:
    failed = [(way, result) for way, result in tried if isinstance(result, RecordError)]
    # The numbers are scores or running totals, whichever reads further.
    numbers = max(failed, key=lambda each: each[1].row or 0)[0][Topic.NUMBERS]
    ways, errors = zip(*(each for each in failed if each[0][Topic.NUMBERS] == numbers), strict=True)
    first: RecordError = errors[0]
    if first_fault:
        first = _refusal(sheet, {**ways[0], Topic.ORDER: ""}) or first
    if first_fault and not is_misere(first):
        return first
    # A misère is no slip. A row further down may be one.
    slips: list[RecordError] = [error for error in errors if not is_matter_of_the_rules(error)]
    return max(slips, key=lambda error: error.row or 0, default=first)
