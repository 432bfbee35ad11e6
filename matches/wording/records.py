"""Why a file was refused, and where."""

from collections.abc import Callable, Iterator
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.records import Flaw, RecordError
from matches.records.sheet_rules import needs_rules_line, rules_line
from matches.rules import Fault, RuleError

from .faults import explain, quoted

FLAWS = {
    Flaw.EMPTY_FILE: _("The file is empty."),
    Flaw.TOO_LARGE: _("The file is larger than %(limit)s MB."),
    Flaw.MATCH_TOO_LARGE: _("A match can take at most %(limit)s MB."),
    Flaw.TOO_DEEP: _("The file is nested more than %(limit)s levels deep."),
    Flaw.TOO_MANY_VALUES: _("The file holds more than %(limit)s values."),
    Flaw.TOO_MANY_MATCHES: _("A file can hold at most %(limit)s matches."),
    Flaw.TOO_MANY_ENTRIES: _("A match can have at most %(limit)s entries."),
    Flaw.TOO_MANY_MOVES: _("A deal can have at most %(limit)s moves."),
    Flaw.TOO_MANY_ITEMS: _("A file can hold at most %(limit)s of these."),
    Flaw.COMPANY_TOO_LARGE: _("A file’s people and groups can take at most %(limit)s MB."),
    Flaw.TOO_MANY_ROWS: _("A score sheet can have at most %(limit)s rows that are not empty."),
    Flaw.CUT_OFF: _("The file is cut off before its end. Download or save it again."),
    Flaw.NOT_TEXT: _("This file is neither a record nor a score sheet (.xlsx, .xls, .ods or CSV)."),
    Flaw.NOT_UTF8: _("Some of the text is not UTF-8. Save the file again as UTF-8."),
    Flaw.CODE_PAGE: _(
        "This CSV file is not UTF-8, and its headers do not show which code page it is in. "
        "Save it as “CSV UTF-8”, or name the code page with --encoding."
    ),
    Flaw.LETTERS_LOST: _(
        "The letters turned into question marks when this file was saved. "
        "Save the original again as .xlsx or “CSV UTF-8”."
    ),
    Flaw.PICTURE: _("This is a photo or a PDF, and Batak cannot read a score sheet from one."),
    Flaw.WORKBOOK: _(
        "This file is damaged, or is no .xlsx, .xls or .ods workbook. "
        "From Numbers or another program, export the sheet for Excel or as CSV."
    ),
    Flaw.WORKBOOK_LOCKED: _("This workbook has a password. Save a copy without one."),
    Flaw.WORKBOOK_TOO_LARGE: _(
        "This workbook is too large once it is unpacked. A single cell far below or beside the "
        "table can cause that. Copy the deals into a new workbook, or split it."
    ),
    Flaw.TABS_HIDDEN: _("No deals were found. These tabs are hidden, and were left out: %(text)s"),
    Flaw.CELL_ERROR: _("Cell %(cell)s shows the error %(text)s. Correct it and save the file."),
    Flaw.FORMULA_UNSAVED: _(
        "Cell %(cell)s has a formula without a saved result. "
        "Open the file in Excel or LibreOffice, and save it again."
    ),
    Flaw.NOT_JSON: _("This is not valid JSON: see line %(line)s, column %(column)s."),
    Flaw.NUMBER_TOO_LONG: _("The file holds a number that is too long to read."),
    Flaw.NOT_A_RECORD: _("This is not a match record: a record is a JSON object."),
    Flaw.UNKNOWN_FORMAT: _("The format “%(text)s” cannot be read here."),
    Flaw.KEY_MISSING: _("“%(key)s” is missing."),
    # Translators: key is a JSON field; shape is “a list”, “a piece of text” or the like.
    Flaw.KEY_MALFORMED: _("“%(key)s” must be %(shape)s."),
    Flaw.VALUE_MALFORMED: _(
        "This value is not of the kind that belongs here. Download the notebook again."
    ),
    Flaw.GROUP_NAME: _("A group’s name must have from 1 to %(limit)s characters."),
    Flaw.ID_REPEATED: _("Two of these have the id %(id)s."),
    Flaw.ENTRY_MALFORMED: _(
        "An entry needs either “announcement”, or “hands”, “kupon” and “moves”."
    ),
    Flaw.ENTRY_MIXED: _("An entry has either a call and tricks, or cards and moves, never both."),
    Flaw.MOVE_MALFORMED: _("A move must be text, such as “play HA”."),
    Flaw.RULINGS_MISPLACED: _("Only a deal that was played with real cards can have “rulings”."),
    Flaw.NO_HEADER: _(
        "A score sheet needs a header row with the three players’ names and the columns “caller” "
        "and “trumps”, and below it a row for each deal."
    ),
    Flaw.NO_ANNOUNCEMENT_COLUMN: _(
        "This sheet has numbers, but no column that says what trumps were in each deal. Add one "
        "with the header “trumps”."
    ),
    Flaw.NO_ANNOUNCER_COLUMN: _("This sheet has no column that says who called trumps."),
    Flaw.COLUMNS_UNCLEAR: _("The headers do not say which columns hold the caller and the trumps."),
    Flaw.LETTER_UNCLEAR: _("It is not clear which call “%(text)s” stands for. Write the word out."),
    Flaw.RUNNING_TOTALS: _("The numbers could be each deal’s own scores, or running totals."),
    Flaw.BLANK_UNCLEAR: _("An empty cell could be a zero, or a total that has not changed."),
    Flaw.DATE_UNCLEAR: _("In “%(text)s”, either the day or the month could come first."),
    Flaw.FOURTH_PLAYER: _(
        "A fourth player comes into the match in this row. "
        "If a new match begins here, number its deals from 1."
    ),
    Flaw.ROW_UNREADABLE: _(
        "This row cannot be read. Look for a quotation mark that is not closed."
    ),
    Flaw.NO_ANNOUNCER: _("The first row below the header must name the first caller."),
    Flaw.UNKNOWN_PLAYER: _("“%(text)s” is not one of the three players in the header."),
    Flaw.WRONG_ANNOUNCER: _(
        "%(seat)s calls in deal %(number)s, but this row says %(other)s. Is a row missing, or are "
        "the player columns not in playing order?"
    ),
    Flaw.WRONG_DEAL_NUMBER: _(
        "This row is deal %(number)s, but it is numbered “%(text)s”. Is a row missing or repeated?"
    ),
    Flaw.NO_ANNOUNCEMENT: _("This row has numbers but no call."),
    Flaw.NOT_A_NUMBER: _("“%(text)s” is not a whole number."),
    Flaw.NUMBER_MISSING: _("This player’s number is missing: %(seat)s."),
    Flaw.ROW_SUM: _("These numbers add up to %(total)s. Tricks add up to 16, and scores to 0."),
    Flaw.SCORE_RANGE: _("%(seat)s cannot score %(score)s on a target of %(target)s."),
    Flaw.TOTALS_DIFFER: _("The totals row says %(found)s, but the deals add up to %(expected)s."),
    Flaw.RULES_UNREADABLE: _(
        "“%(text)s” does not belong in the rules line. Name each rule once, as in “deals=9”."
    ),
    Flaw.RULES_DIFFER: _("This rules line contradicts the one above it."),
}
_ONLY_RUNNING_TOTALS = _("The numbers add up only as running totals.")
_AGAINST_ORDER = _(
    "The callers take turns against the order of the columns. Either the players sat the other "
    "way round, or the player before calls next."
)

_TEXT = _("a piece of text")
_LIST = _("a list")
_SHAPES = {
    "format": _TEXT,
    "players": _("a list of three names"),
    "first_announcer": _("0, 1 or 2"),
    "rules": _("an object of house rules"),
    "deals": _LIST,
    "announcement": _TEXT,
    "tricks": _("a list of three whole numbers"),
    "hands": _("a list of three texts, each naming 16 cards"),
    "kupon": _TEXT,
    "moves": _LIST,
    "rulings": _("a list of objects, each with “foul”, “by” and “moved”"),
    "foul": _("“revoke”, “kept-back” or “agreed”"),
    "by": _("0, 1 or 2"),
    "moved": _("a list of three whole numbers from −16 to 16"),
    "drawer": _("a seat other than “by”"),
    "matches": _LIST,
    "id": _("a piece of text of 1 to 64 characters"),
    "started_at": _("a time with its offset, such as “2026-03-01T20:30+03:00”"),
    "kind": _("“sheet” or “table”"),
    "bots": _("a list of three, each “beginner”, “club”, “expert” or null"),
    "note": _("plain text of at most 140 characters"),
    "stand_in": _("a list of positions in “moves”, counted from 0"),
    "was": _("a possible call with its tricks"),
    **dict.fromkeys(("ended_early", "taken_back", "hinted", "by_lot", "added"), _("true or false")),
}


def explain_file(error: RecordError, *, with_place: bool = True) -> str:
    """As in "Match 3, entry 2, move 6: …". People count from 1."""
    place = ", ".join(_place(error)) if with_place else ""
    place = place[:1].upper() + place[1:]
    return f"{place}: {_cause(error)}" if place else _cause(error)


def suggest_options(error: RecordError) -> str:
    """The options of `referee` that settle an ambiguous sheet. Otherwise blank."""
    options = [
        f"--{error.question} {answer}" + (f" ({result})" if result else "")
        for answer, result in error.answers.items()
    ]
    return (
        gettext("Options that fit: %(options)s.") % {"options": "; ".join(options)}
        if options
        else ""
    )


def suggest_rules_line(error: RecordError) -> str:
    """For a sheet that other rules fit, where no preview can ask. Otherwise blank."""
    others = (r for r in error.readings if r.players == error.players and needs_rules_line(r.rules))
    lines = (rules_line(reading.rules) for reading in others)
    if line := next(lines, None):
        return gettext("If other rules were played, say so above the header: “%(line)s”.") % {
            "line": line
        }
    return ""


def _place(error: RecordError) -> Iterator[str]:
    if error.key:
        yield f"“{error.key}”"
    if error.tab:
        yield gettext("tab “%(name)s”") % {"name": quoted(error.tab)}
    if error.row is not None:
        # Translators: one of the parts of a place in a file, as in “Match 3, entry 2: …”.
        yield gettext("row %(number)s") % {"number": error.row}
    if error.match is not None:
        yield gettext("match %(number)s") % {"number": error.match + 1}
    if error.entry is not None:
        yield gettext("entry %(number)s") % {"number": error.entry + 1}
    if error.move is not None:
        yield gettext("move %(number)s") % {"number": error.move + 1}


def _cause(error: RecordError) -> str:
    if isinstance(error.code, Fault):
        return explain(RuleError(error.code, **error.details), error.players)
    if error.code is Flaw.WRONG_ANNOUNCER and error.details.get("is_against"):
        return str(_AGAINST_ORDER)
    if error.code is Flaw.RUNNING_TOTALS and error.details["is_certain"]:
        return str(_ONLY_RUNNING_TOTALS)
    wording: dict[str, Callable[[Any], object]] = {
        "seat": error.players.__getitem__,
        "other": error.players.__getitem__,
        "text": quoted,
        "found": _three_numbers,
        "expected": _three_numbers,
    }
    details = {key: wording.get(key, str)(value) for key, value in error.details.items()}
    if error.code is Flaw.KEY_MALFORMED:
        details["shape"] = _SHAPES[error.details["key"]]
    return str(FLAWS[error.code]) % details


def _three_numbers(numbers: tuple[int, ...]) -> str:
    return " / ".join(map(str, numbers)).replace("-", "−")
