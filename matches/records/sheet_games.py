"""The ways to read one match's sheet, and which of them it fits."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from itertools import product

from matches.rules import Announcement, Contracts, Fault, Game, HouseRules, Passes, Rotation
from matches.rules.house import MOST_DEALS
from matches.rules.seats import SEATS
from matches.rules.standings import Line, Standings

from .errors import Flaw, RecordError, located
from .record import Record
from .sheet_cells import fold
from .sheet_matches import Sheet
from .sheet_reader import could_be_running, lacks_first_announcer, parse_sheet, turn_step
from .sheet_rules import parse_rules_line
from .sheet_words import ALL_LETTERS


class Topic(StrEnum):
    """What a file may leave open, in the order of asking."""

    ENCODING = "encoding"
    COLUMNS = "columns"
    GAPS = "gaps"
    LETTERS = "letters"
    FIRST = "first"
    NUMBERS = "numbers"
    GAME = "game"
    ORDER = "order"
    DATES = "dates"


# An answer for each topic, or for some. A blank one takes the sheet at its word.
Answers = Mapping[Topic, str]

EACH_DEAL, RUNNING = "each-deal", "running"
# Why announcers go against the columns: the seats did, or the player before announces next.
OTHER_SEATS, PLAYER_BEFORE = "other-seats", "player-before"
# Classic, with just the house rules that the rows call for.
MIXTURE = "mixture"
GAMES = (Game.BATAK, MIXTURE, *(game for game in Game if game is not Game.BATAK))
# The players' columns in playing order, from the first announcer.
SEATINGS = ("012", "120", "201", "021", "102", "210")
PLAIN: Answers = {
    Topic.LETTERS: "",
    Topic.FIRST: "",
    Topic.NUMBERS: EACH_DEAL,
    Topic.GAME: Game.BATAK,
    Topic.ORDER: "",
}

_AGAINST = 2
_ANYTHING_GOES = HouseRules(
    passes=Passes.UNLIMITED, contracts=Contracts.SIX, repeat=True, deals=MOST_DEALS
)
_MATTERS_OF_THE_RULES = (
    *(Fault.ANNOUNCEMENT_REPEATED, Fault.MATCH_OVER, Fault.PAS_NOT_ALLOWED),
    *(Flaw.WRONG_ANNOUNCER, Flaw.SCORE_RANGE, Flaw.TOTALS_DIFFER),
)


def is_misere(error: RecordError) -> bool:
    return error.details.get("announcement") is Announcement.MISERE


def is_matter_of_the_rules(error: RecordError) -> bool:
    """Whether other house rules could explain it. If not, it is a mistake in the sheet."""
    return error.code in _MATTERS_OF_THE_RULES or "announcement" in error.details


def possible_answers(sheet: Sheet) -> dict[Topic, tuple[str, ...]]:
    """The answers that the sheet's layout allows, by topic. Classic is the only game at first."""
    answers: dict[Topic, tuple[str, ...]] = {topic: (answer,) for topic, answer in PLAIN.items()}
    if any(fold(cells.announcement) in ALL_LETTERS for cells in sheet.entries):
        answers[Topic.LETTERS] = sheet.table.letters
    if could_be_running(sheet):
        answers[Topic.NUMBERS] = (EACH_DEAL, RUNNING)
    if lacks_first_announcer(sheet):
        answers[Topic.FIRST] = SEATINGS
    elif sheet.rules_lines:
        if turn_step(sheet) not in (None, _step(_stated_rules(sheet))):
            answers[Topic.ORDER] = (OTHER_SEATS,)
    elif turn_step(sheet) == _AGAINST:
        answers[Topic.ORDER] = (OTHER_SEATS, PLAYER_BEFORE)
    return answers


def attempts(
    sheet: Sheet, answers: Mapping[Topic, tuple[str, ...]]
) -> Iterator[tuple[Answers, Record | RecordError]]:
    """The sheet, read with each combination of these answers."""
    for chosen in product(*answers.values()):
        way = dict(zip(answers, chosen, strict=True))
        try:
            yield way, read_as(sheet, way)
        except RecordError as error:
            yield way, error


def read_as(sheet: Sheet, way: Answers) -> Record:
    game = way[Topic.GAME]
    is_reseated = way[Topic.ORDER] == OTHER_SEATS
    if sheet.rules_lines:
        own = lenient = _stated_rules(sheet)
    elif game in (Game.BATAK, MIXTURE):
        rotation = Rotation.PREVIOUS if way[Topic.ORDER] == PLAYER_BEFORE else Rotation.NEXT
        own = HouseRules(rotation=rotation)
        lenient = replace(_ANYTHING_GOES, rotation=rotation) if game == MIXTURE else _lenient(own)
    else:
        own = Game(game).rules
        lenient, is_reseated = _lenient(own), turn_step(sheet) not in (None, _step(own))
    first = None
    if seating := way[Topic.FIRST]:
        is_reseated = seating not in SEATINGS[: len(SEATS)]
        first = -int(seating[0]) % len(SEATS) if is_reseated else int(seating[0])
    record = parse_sheet(
        sheet.reseated() if is_reseated else sheet,
        lenient,
        first=first,
        letters=way[Topic.LETTERS],
        running=way[Topic.NUMBERS] == RUNNING,
    )
    return _fitted(record, own, is_stated=bool(sheet.rules_lines), is_mixture=game == MIXTURE)


def _step(rules: HouseRules) -> int:
    return rules.announcer_of(0, 2)


def _stated_rules(sheet: Sheet) -> HouseRules:
    (row, text), *others = sheet.rules_lines
    with located(row=row):
        rules = parse_rules_line(text)
    for row, text in others:
        with located(row=row):
            if parse_rules_line(text) != rules:
                raise RecordError(Flaw.RULES_DIFFER)
    return rules


def _lenient(own: HouseRules) -> HouseRules:
    """The rules with room for more deals and passes, as people often play more than they say."""
    passes = Passes.NONE if own.passes is Passes.NONE else Passes.UNLIMITED
    return replace(own, passes=passes, deals=MOST_DEALS if own.repeat else own.deals)


def _fitted(record: Record, rules: HouseRules, *, is_stated: bool, is_mixture: bool) -> Record:
    """Under `rules`, with the contracts, the passes and the length that the record needs."""
    lines = tuple(entry for entry in record.entries if isinstance(entry, Line))
    rows = Standings(record.rules, record.first_announcer, lines).rows
    if not is_stated:
        played = [row for row in rows if row.announcement is not Announcement.PAS]
        if is_mixture and any(row.announcement is Announcement.MISERE for row in played):
            rules = replace(rules, contracts=Contracts.SIX)
        if is_mixture and len({(row.announcer, row.announcement) for row in played}) < len(played):
            rules = replace(rules, repeat=True)
        passes = Counter(row.announcer for row in rows if row.announcement is Announcement.PAS)
        if max(passes.values(), default=0) > 1:
            rules = replace(rules, passes=Passes.UNLIMITED)
        if rows and (last := rows[-1].number) > rules.most_deals:
            rules = replace(rules, repeat=True, deals=last + -last % len(SEATS))
    ended_early = (
        record.ended_early and not Standings(rules, record.first_announcer, lines).finished
    )
    return replace(record, rules=rules, ended_early=ended_early)
