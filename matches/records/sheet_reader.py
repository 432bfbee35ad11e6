"""From one match's sheet to its record, once it is settled how to read it."""

import operator
from dataclasses import replace

from matches.rules import Announcement, HouseRules, Line, Standings
from matches.rules.names import clean_names
from matches.rules.seats import SEATS, BySeat, by_seat
from matches.rules.standings import TRICKS_IN_DEAL

from .errors import Flaw, RecordError, located
from .limits import MAX_ENTRIES
from .record import Record
from .sheet_cells import (
    find_count,
    find_number,
    find_seat,
    is_blank,
    parse_announcement,
    parse_number,
    remembered,
    unescape_name,
)
from .sheet_matches import Cells, Kind, Sheet

_ZEROS = (0, 0, 0)


def parse_sheet(
    sheet: Sheet, rules: HouseRules, *, first: int | None, letters: str, running: bool
) -> Record:
    """`first` is the first announcer, for a sheet that names none.

    `letters` is the language of suit letters. With `running`, rows hold the totals so far.
    """
    if sheet.error_cell:
        raise sheet.error_cell.refusal()
    if running:
        sheet = _with_totals_repeated(sheet)
    with located(row=sheet.table.header.number):
        players = _players(sheet.names)
    standings = Standings(rules, _first_announcer(sheet) if first is None else first)
    before, cells = _ZEROS, None
    # One `located` for all: entering it for each row would take as long as reading the row.
    try:
        with located(players=players):
            for cells in sheet.rows:
                if cells.row == sheet.cut_at:
                    raise RecordError(Flaw.CUT_OFF)
                if cells.kind is Kind.TOTALS:
                    _check_totals(standings, cells)
                elif cells.kind is Kind.ENTRY:
                    standings = _add_entry(standings, sheet, cells, letters, before)
                    if running and standings.lines[-1].tricks:
                        before = _numbers(cells)
    except RecordError as error:
        error.row = cells.row if cells else None
        raise
    return Record(
        players,
        standings.first_announcer,
        rules,
        standings.lines,
        kind="sheet",
        ended_early=sheet.ended_early,
        bots=sheet.bots,
    )


def lacks_first_announcer(sheet: Sheet) -> bool:
    cells = _opening(sheet)
    return cells is not None and sheet.seat_of(cells) is None and is_blank(cells.announcer)


def could_be_running(sheet: Sheet) -> bool:
    """Totals of scores add up to 0, as scores do. Those of tricks add up to 16, 32, 48."""
    rows = (cells.by_player for cells in _with_totals_repeated(sheet).entries)
    sums = [_sum(row) for row in rows if any(map(find_number, row))]
    if sums[:2] == [TRICKS_IN_DEAL, 2 * TRICKS_IN_DEAL]:
        return True
    return 0 in sums and TRICKS_IN_DEAL not in sums


def unclear_blank(sheet: Sheet) -> Cells | None:
    """A row of scores with an empty cell: a zero, unless these are running totals with a slip.

    A single row means the same either way, and a row of totals settles it.
    """
    played = [cells for cells in sheet.entries if any(map(find_number, cells.by_player))]
    if len(played) < 2 or any(cells.kind is Kind.TOTALS for cells in sheet.rows):
        return None
    if any(_sum(cells.by_player) for cells in played):
        return None
    return next((cells for cells in played if "" in cells.by_player), None)


def _with_totals_repeated(sheet: Sheet) -> Sheet:
    """Fill in the running totals that were left blank because they had not changed.

    A blank stays 0 where the row adds up only so. An empty row is filled in if others had to be,
    and play went on after it.
    """
    deals = [cells for cells in sheet.entries if not sheet.table.is_pas(cells.announcement)]
    while deals and all(map(is_blank, deals[-1].by_player)):
        deals.pop()
    filled: dict[int, BySeat[str]] = {}
    before, leaves_blanks = ("", "", ""), False
    for cells in deals:
        row = cells.by_player
        repeated = by_seat(before[seat] if is_blank(row[seat]) else row[seat] for seat in SEATS)
        if all(map(is_blank, row)):
            row = repeated
        elif _sum(repeated) == (_sum(before) and _sum(before) + TRICKS_IN_DEAL):
            leaves_blanks |= repeated != row
            row = repeated
        before = filled[cells.row] = row
    if not leaves_blanks:
        return sheet
    rows = (
        cells._replace(by_player=filled.get(cells.row, cells.by_player)) for cells in sheet.rows
    )
    return replace(sheet, rows=tuple(rows))


def _sum(cells: BySeat[str]) -> int:
    return sum(find_number(cell) or 0 for cell in cells)


def turn_step(sheet: Sheet) -> int | None:
    """1 if the announcers follow the columns, 2 if they go against them, else `None`."""
    first, deals = None, 0
    for cells in sheet.entries:
        if (seat := sheet.seat_of(cells)) is not None:
            first = seat if first is None else first
            if deals % len(SEATS):
                return (seat - first) * deals % len(SEATS) or None
        deals += first is not None and not sheet.table.is_pas(cells.announcement)
    return None


@remembered
def _players(names: BySeat[str]) -> BySeat[str]:
    if not all(names):
        raise RecordError(Flaw.NO_HEADER)
    return by_seat(clean_names(map(unescape_name, names)))


def _opening(sheet: Sheet) -> Cells | None:
    """The first entry, or a deal that is written out in advance of it."""
    rows = (c for c in sheet.rows if c.kind is Kind.ENTRY or sheet.seat_of(c) is not None)
    return next(rows, None)


def _first_announcer(sheet: Sheet) -> int:
    cells = _opening(sheet)
    with located(row=cells.row if cells else sheet.table.header.number + 1):
        if cells and (seat := sheet.seat_of(cells)) is not None:
            return seat
        if cells and not is_blank(cells.announcer):
            raise _stranger(sheet, cells)
        has_column = sheet.table.columns.announcer is not None
        raise RecordError(Flaw.NO_ANNOUNCER if has_column else Flaw.NO_ANNOUNCER_COLUMN)


def _stranger(sheet: Sheet, cells: Cells) -> RecordError:
    """Somebody who has a column, and is not one of this match's three, is a fourth player."""
    everyone = tuple(map(unescape_name, sheet.table.columns.players.values()))
    if find_seat(cells.announcer, everyone) is not None:
        return RecordError(Flaw.FOURTH_PLAYER)
    return RecordError(Flaw.UNKNOWN_PLAYER, text=cells.announcer)


def _add_entry(
    standings: Standings, sheet: Sheet, cells: Cells, letters: str, before: BySeat[int]
) -> Standings:
    if is_blank(cells.announcement):
        raise RecordError(Flaw.NO_ANNOUNCEMENT)
    if len(standings.lines) == MAX_ENTRIES:
        raise RecordError(Flaw.TOO_MANY_ENTRIES, limit=MAX_ENTRIES)
    standings.check_between_deals()
    if cells.has_fourth:
        raise RecordError(Flaw.FOURTH_PLAYER)
    _check_announcer(standings, sheet, cells)
    _check_deal_number(standings, cells.deal, sheet.deals_before)
    announcement = parse_announcement(cells.announcement, letters)
    if announcement is Announcement.PAS:
        numbers = by_seat(map(parse_number, cells.by_player))
        return standings.add(Line(announcement, None if numbers in (before, _ZEROS) else numbers))
    if all(map(is_blank, cells.by_player)) and not _is_all_zeros(sheet, cells):
        return standings.announce(announcement)
    targets = standings.rules.targets_for(standings.announcer, announcement)
    try:
        numbers = by_seat(map(operator.sub, _numbers(cells), before))
        tricks = _tricks(numbers, targets, announcement.sign)
    except RecordError:
        standings.announce(announcement)  # Its fault comes first in the row.
        raise
    return standings.add(Line(announcement, tricks))


def _is_all_zeros(sheet: Sheet, cells: Cells) -> bool:
    """Play went on after this empty row, in a sheet of scores that leaves its zeros out."""
    rows = [[find_number(cell) for cell in each.by_player] for each in sheet.entries]
    scores = [row for row in rows if any(row) and sum(filter(None, row)) == 0]
    goes_on = any(any(row) for row in rows[sheet.entries.index(cells) :])
    return goes_on and any(None in row for row in scores) and not any(0 in row for row in scores)


def _check_announcer(standings: Standings, sheet: Sheet, cells: Cells) -> None:
    seat = sheet.seat_of(cells)
    if seat is None and not is_blank(cells.announcer):
        raise _stranger(sheet, cells)
    if seat not in (None, standings.announcer):
        raise RecordError(
            Flaw.WRONG_ANNOUNCER, seat=standings.announcer, other=seat, number=standings.number
        )


def _check_deal_number(standings: Standings, cell: str, deals_before: int) -> None:
    """Check the deal's number, which alone reveals a missing round. A pas may count as a deal."""
    number = find_count(cell)
    if number is not None and not (
        standings.number <= number - deals_before <= len(standings.lines) + 1
    ):
        raise RecordError(Flaw.WRONG_DEAL_NUMBER, number=standings.number + deals_before, text=cell)


def _numbers(cells: Cells) -> BySeat[int]:
    """An empty cell is 0, if the others add up without it."""
    numbers = by_seat(map(parse_number, cells.by_player))
    if "" in cells.by_player and sum(numbers) % TRICKS_IN_DEAL:
        raise RecordError(Flaw.NUMBER_MISSING, seat=cells.by_player.index(""))
    return numbers


def _tricks(numbers: BySeat[int], targets: BySeat[int], sign: int) -> BySeat[int]:
    if sum(numbers) == TRICKS_IN_DEAL:
        return numbers
    if sum(numbers) != 0:
        raise RecordError(Flaw.ROW_SUM, total=sum(numbers))
    for seat, (score, target) in enumerate(zip(numbers, targets, strict=True)):
        if target + sign * score < 0:
            raise RecordError(Flaw.SCORE_RANGE, seat=seat, score=score, target=target)
    return by_seat(targets[seat] + sign * numbers[seat] for seat in SEATS)


def _check_totals(standings: Standings, cells: Cells) -> None:
    found = _numbers(cells)
    played = [line.tricks for line in standings.lines if line.tricks]
    tricks = by_seat(sum(each[seat] for each in played) for seat in SEATS)
    if found not in (standings.totals, tricks):
        expected = tricks if sum(found) > TRICKS_IN_DEAL / 2 else standings.totals
        raise RecordError(Flaw.TOTALS_DIFFER, found=found, expected=expected)
