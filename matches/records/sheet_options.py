"""The preview's questions as options, for `referee` and `read_file`, which cannot ask."""

from collections.abc import Mapping, Sequence

from .code_pages import Spelling
from .errors import Flaw, RecordError
from .record import Record
from .sheet_columns import can_be_read
from .sheet_dates import DAY_FIRST, MONTH_FIRST
from .sheet_games import (
    EACH_DEAL,
    GAMES,
    OTHER_SEATS,
    PLAYER_BEFORE,
    RUNNING,
    SEATINGS,
    Answers,
    Topic,
)
from .sheet_questions import NEW_MATCH, ONE_MATCH, Question
from .sheet_words import LETTERS, Role

CHOICES: Mapping[Topic, Sequence[str]] = {
    Topic.GAPS: (NEW_MATCH, ONE_MATCH),
    Topic.LETTERS: tuple(LETTERS),
    Topic.FIRST: SEATINGS,
    Topic.NUMBERS: (EACH_DEAL, RUNNING),
    Topic.GAME: tuple(map(str, GAMES)),
    Topic.ORDER: (OTHER_SEATS, PLAYER_BEFORE),
    Topic.DATES: (DAY_FIRST, MONTH_FIRST),
}


def parse_answers(answers: Mapping[str, str]) -> Answers:
    """Raises a `TypeError` for an unknown option, and a `ValueError` for an unknown answer."""
    for name, answer in answers.items():
        if name == Topic.COLUMNS:
            if not can_be_read(answer.split(",")):
                raise ValueError(
                    f"columns takes a role or a blank for each column ({', '.join(Role)}): "
                    "announcement once, player three times or more, and others at most once"
                )
        elif name not in CHOICES:
            raise TypeError(f"there is no option called {name!r}")
        elif answer not in CHOICES[Topic(name)]:
            raise ValueError(f"{name} must be one of {', '.join(CHOICES[Topic(name)])}")
    return {Topic(name): answer for name, answer in answers.items()}


def code_page_refusal(spellings: Sequence[Spelling]) -> RecordError:
    error = RecordError(Flaw.CODE_PAGE)
    error.question = Topic.ENCODING.value
    error.answers = {each.code_page: ", ".join(each.names[:3]) for each in spellings}
    return error


def question_refusal(question: Question) -> RecordError:
    error, options = question.cause, question.options
    assert error
    error.question = question.topic.value
    error.answers = {str(each): _result(question.topic, options[each]) for each in options}
    if question.table:
        error.answers = {",".join(question.table.guessed_roles): ""}
    error.readings = tuple(filter(None, options.values()))
    return error


def _result(topic: Topic, record: Record | None) -> str:
    """What tells one answer from another: the date, or the totals from the first announcer on."""
    if record is None or topic in (Topic.GAPS, Topic.GAME):
        return ""
    if topic is Topic.DATES:
        return f"{record.started_at:%Y-%m-%d}"
    totals = list(zip(record.players, record.position.standings.totals, strict=True))
    first = record.first_announcer
    return ", ".join(f"{name} {total}" for name, total in totals[first:] + totals[:first])
