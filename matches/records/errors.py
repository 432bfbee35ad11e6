"""Why a file was refused, and where."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from matches.rules import Fault, RuleError

if TYPE_CHECKING:
    from .record import Record


class Flaw(StrEnum):
    """What is wrong with a file's form. What breaks the game's rules is a `Fault`."""

    EMPTY_FILE = "empty-file"
    TOO_LARGE = "too-large"
    MATCH_TOO_LARGE = "match-too-large"
    TOO_DEEP = "too-deep"
    TOO_MANY_VALUES = "too-many-values"
    TOO_MANY_MATCHES = "too-many-matches"
    TOO_MANY_ENTRIES = "too-many-entries"
    TOO_MANY_MOVES = "too-many-moves"
    TOO_MANY_ITEMS = "too-many-items"
    COMPANY_TOO_LARGE = "company-too-large"
    TOO_MANY_ROWS = "too-many-rows"
    CUT_OFF = "cut-off"
    NOT_TEXT = "not-text"
    NOT_UTF8 = "not-utf-8"
    CODE_PAGE = "code-page"
    LETTERS_LOST = "letters-lost"
    PICTURE = "picture"
    WORKBOOK = "workbook"
    WORKBOOK_LOCKED = "workbook-locked"
    WORKBOOK_TOO_LARGE = "workbook-too-large"
    TABS_HIDDEN = "tabs-hidden"
    CELL_ERROR = "cell-error"
    FORMULA_UNSAVED = "formula-unsaved"

    NOT_JSON = "not-json"
    NUMBER_TOO_LONG = "number-too-long"
    NOT_A_RECORD = "not-a-record"
    UNKNOWN_FORMAT = "unknown-format"
    KEY_MISSING = "key-missing"
    KEY_MALFORMED = "key-malformed"
    VALUE_MALFORMED = "value-malformed"
    GROUP_NAME = "group-name"
    ID_REPEATED = "id-repeated"
    ENTRY_MALFORMED = "entry-malformed"
    ENTRY_MIXED = "entry-mixed"
    MOVE_MALFORMED = "move-malformed"
    RULINGS_MISPLACED = "rulings-misplaced"

    NO_HEADER = "no-header"
    NO_ANNOUNCEMENT_COLUMN = "no-announcement-column"
    NO_ANNOUNCER_COLUMN = "no-announcer-column"
    COLUMNS_UNCLEAR = "columns-unclear"
    LETTER_UNCLEAR = "letter-unclear"
    RUNNING_TOTALS = "running-totals"
    BLANK_UNCLEAR = "blank-unclear"
    DATE_UNCLEAR = "date-unclear"
    FOURTH_PLAYER = "fourth-player"
    ROW_UNREADABLE = "row-unreadable"
    NO_ANNOUNCER = "no-announcer"
    UNKNOWN_PLAYER = "unknown-player"
    WRONG_ANNOUNCER = "wrong-announcer"
    WRONG_DEAL_NUMBER = "wrong-deal-number"
    NO_ANNOUNCEMENT = "no-announcement"
    NOT_A_NUMBER = "not-a-number"
    NUMBER_MISSING = "number-missing"
    ROW_SUM = "row-sum"
    SCORE_RANGE = "score-range"
    TOTALS_DIFFER = "totals-differ"
    RULES_UNREADABLE = "rules-unreadable"
    RULES_DIFFER = "rules-differ"


class RecordError(Exception):
    """A refused file. `match`, `entry` and `move` count from 0, and `row` from 1."""

    def __init__(self, code: Flaw | Fault, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
        self.players: Sequence[str] = ()
        self.match: int | None = None
        self.entry: int | None = None
        self.move: int | None = None
        self.row: int | None = None
        # Among a notebook's people and groups, as in `groups[0].name`.
        self.key: str | None = None
        # The name of the workbook's tab.
        self.tab: str | None = None
        # For an ambiguous score sheet: the option that settles it, and each answer with its result.
        self.question: str | None = None
        self.answers: Mapping[str, str] = {}
        # The record under each answer.
        self.readings: Sequence[Record] = ()


@contextmanager
def located(**place: object) -> Iterator[None]:
    """Let any refusal leave as a `RecordError` with these attributes set."""
    try:
        try:
            yield
        except RuleError as cause:
            refusal = RecordError(cause.fault, **cause.details)
            refusal.entry, refusal.move = cause.entry, cause.move
            raise refusal from cause
    except RecordError as error:
        for name, value in place.items():
            setattr(error, name, value)
        raise
