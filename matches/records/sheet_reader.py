"""From a score sheet's table to a record."""

import re

from matches.rules import Announcement, HouseRules, Line, Standings
from matches.rules.names import clean_names
from matches.rules.seats import SEATS, BySeat, by_seat
from matches.rules.standings import TRICKS_IN_DEAL

from .decoding import BOM
from .errors import Flaw, RecordError, located
from .limits import MAX_ENTRIES
from .record import Record
from .sheet_cells import (
    find_announcement,
    find_seat,
    is_blank,
    is_totals_label,
    parse_announcement,
    parse_number,
    unescape_name,
)
from .sheet_table import Cells, Table


def parse_sheet(table: Table, text: str, rules: HouseRules) -> Record:
    """`text` is the file that the table was found in."""
    with located(row=table.header.row):
        if not all(table.header.by_player):
            raise RecordError(Flaw.NO_HEADER)
        players = by_seat(clean_names(map(unescape_name, table.header.by_player)))
    standings = Standings(rules, _first_announcer(table, players))
    for cells in table.body:
        with located(row=cells.row, players=players):
            if cells is table.body[-1] and _is_cut_off(table, text, players):
                raise RecordError(Flaw.CUT_OFF)
            if _is_entry(cells):
                standings = _add_entry(standings, cells, players)
            elif _has_numbers(cells):
                _check_totals(standings, cells, players)
    return Record(players, standings.first_announcer, rules, standings.lines, kind="sheet")


def _first_announcer(table: Table, players: BySeat[str]) -> int:
    """A deal written out in advance can name them too."""
    for cells in table.body:
        seat = find_seat(cells.announcer, players)
        if seat is not None:
            return seat
        if _is_entry(cells) or _has_numbers(cells):
            with located(row=cells.row):
                if is_blank(cells.announcer):
                    raise RecordError(Flaw.NO_ANNOUNCER)
                raise RecordError(Flaw.UNKNOWN_PLAYER, text=cells.announcer)
    with located(row=table.header.row + 1):
        raise RecordError(Flaw.NO_ANNOUNCER)


def _is_cut_off(table: Table, text: str, players: BySeat[str]) -> bool:
    """The file stops inside its last row, though every other row has all its cells.

    A person typing may also stop after a whole name or announcement; a program, which
    shows by its byte order mark, does not.
    """
    *others, last = table.body
    if last.complete or text.rstrip(" \t")[-1] in "\r\n" or not all(r.complete for r in others):
        return False
    if text.startswith(BOM):
        return True
    if last.announcement:
        return not find_announcement(last.announcement)
    if last.announcer:
        return last.deal.isdigit() and find_seat(last.announcer, players) is None
    return last.deal.isdigit()


def _is_entry(cells: Cells) -> bool:
    return not is_blank(cells.announcement) and not is_totals_label(cells.announcement)


def _has_numbers(cells: Cells) -> bool:
    return any(char.isdigit() for cell in cells.by_player for char in cell)


def _add_entry(standings: Standings, cells: Cells, players: BySeat[str]) -> Standings:
    if len(standings.lines) == MAX_ENTRIES:
        raise RecordError(Flaw.TOO_MANY_ENTRIES, limit=MAX_ENTRIES)
    standings.check_between_deals()
    _check_announcer(standings, cells.announcer, players)
    _check_deal_number(standings, cells.deal)
    announcement = parse_announcement(cells.announcement)
    if announcement is Announcement.PAS:
        numbers = by_seat(map(parse_number, cells.by_player))
        return standings.add(Line(announcement, numbers if any(numbers) else None))
    if all(map(is_blank, cells.by_player)):
        return standings.announce(announcement)
    announced = standings.announce(announcement)
    return announced.score(_tricks(_numbers(cells), announced.targets, announcement.sign))


def _check_announcer(standings: Standings, cell: str, players: BySeat[str]) -> None:
    seat = find_seat(cell, players)
    if seat is None and not is_blank(cell):
        raise RecordError(Flaw.UNKNOWN_PLAYER, text=cell)
    if seat not in (None, standings.announcer):
        raise RecordError(
            Flaw.WRONG_ANNOUNCER, seat=standings.announcer, other=seat, number=standings.number
        )


def _check_deal_number(standings: Standings, cell: str) -> None:
    """Only this can tell that a whole round is missing. Some people count a pas as a deal."""
    number = re.search(r"\d{1,6}", cell)
    if number and not standings.number <= int(number[0]) <= len(standings.lines) + 1:
        raise RecordError(Flaw.WRONG_DEAL_NUMBER, number=standings.number, text=cell)


def _numbers(cells: Cells) -> BySeat[int]:
    numbers = by_seat(map(parse_number, cells.by_player))
    if "" in cells.by_player:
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


def _check_totals(standings: Standings, cells: Cells, players: BySeat[str]) -> None:
    """Numbers without an announcement must be the totals so far, whatever their label."""
    labelled = any(map(is_totals_label, cells.labels))
    numbered, announced = cells.deal.isdigit(), find_seat(cells.announcer, players) is not None
    # A player may be called Toplam, so the label alone does not settle it.
    if (numbered and announced) or ((numbered or announced) and not labelled):
        raise RecordError(Flaw.NO_ANNOUNCEMENT)
    found = _numbers(cells)
    played = [line.tricks for line in standings.lines if line.tricks]
    tricks = by_seat(sum(each[seat] for each in played) for seat in SEATS)
    if found not in (standings.totals, tricks):
        expected = tricks if sum(found) > TRICKS_IN_DEAL / 2 else standings.totals
        raise RecordError(Flaw.TOTALS_DIFFER, found=found, expected=expected)
