"""Which column of a table holds what: by its header, checked against what stands below."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from string import ascii_uppercase
from typing import NamedTuple, Self

from matches.rules.seats import SEATS, BySeat, by_seat
from matches.rules.standings import TRICKS_IN_DEAL

from .errors import Flaw, RecordError
from .sheet_cells import (
    find_count,
    find_number,
    find_seat,
    fold,
    is_announcement,
    is_blank,
    remembered,
    unescape_name,
)
from .sheet_words import HEADERS, MEASURES, OTHER_NAME_HEADERS, PREFERRED_HEADERS, Role
from .workbook_cells import NO_RESULT

_LANGUAGE_OF = {
    word: language
    for language, roles in HEADERS.items()
    for words in roles.values()
    for word in words
}
_WORDS_FOR = {
    role: {word for each in HEADERS.values() for word in each.get(role, ())} for role in Role
}
_REMARK = re.compile(r"(?<=\w)\s?\([^()]*\)$")
# Of the columns that could be a match's players, the likeliest so many are tried in threes.
_MOST_TRIED = 7
# So many rows show how a column's numbers run.
_ROWS_COUNTED = 100


class ErrorCell(str):
    """A workbook's `#REF!` or the like, or a formula without a saved result."""

    address: str

    def __new__(cls, text: str, address: str) -> Self:
        cell = super().__new__(cls, text)
        cell.address = address
        return cell

    def refusal(self) -> RecordError:
        code = Flaw.CELL_ERROR if self != NO_RESULT else Flaw.FORMULA_UNSAVED
        error = RecordError(code, cell=self.address, text=str(self))
        error.row = int(self.address.lstrip(ascii_uppercase))
        return error


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        """An error cell is blank here. A match that needs it is refused."""
        cell = self.cells[column] if column is not None and column < len(self.cells) else ""
        return "" if isinstance(cell, ErrorCell) else cell

    def errors(self, columns: Iterable[int | None]) -> list[ErrorCell]:
        cells = (self.cells[c] for c in columns if c is not None and c < len(self.cells))
        return [cell for cell in cells if isinstance(cell, ErrorCell)]


@dataclass(frozen=True)
class Columns:
    announcement: int
    # The name over each column that may be a player's. Three of them play a match.
    players: dict[int, str]
    announcer: int | None = None
    deal: int | None = None
    match: int | None = None
    date: int | None = None
    # Of the headers, where they agree on one.
    language: str = ""

    def announcers(self, rows: Iterable[Row]) -> set[int]:
        """The columns of the players who announce in these rows."""
        columns, names = list(self.players), tuple(map(unescape_name, self.players.values()))
        seats = (find_seat(cell, names) for cell in {row.at(self.announcer) for row in rows})
        return {columns[seat] for seat in seats if seat is not None}

    def three_players(self, entries: Sequence[Row]) -> BySeat[int]:
        """Those who play one match. Others sit out, or are no players at all."""
        if len(self.players) == len(SEATS):
            return by_seat(self.players)
        named = self.announcers(entries)
        if len(named) == len(SEATS) and adds_up(entries[0], named):
            return by_seat(sorted(named))
        filled = {c: sum(bool(find_number(row.at(c))) for row in entries) for c in self.players}
        likeliest = sorted(self.players, key=lambda c: (c not in named, not filled[c]))
        tried = [c for c in likeliest[:_MOST_TRIED] if filled[c] or c in likeliest[: len(SEATS)]]

        def fit(three: tuple[int, ...]) -> tuple[int, ...]:
            sound = sum(adds_up(row, three) for row in entries)
            return sound, len(named.intersection(three)), sum(map(filled.__getitem__, three))

        return by_seat(max(combinations(sorted(tried), len(SEATS)), key=fit))


def adds_up(row: Row, columns: Iterable[int]) -> bool:
    """Whether the numbers add up as tricks or scores do, or their running totals."""
    return sum(find_number(row.at(column)) or 0 for column in columns) % TRICKS_IN_DEAL == 0


@remembered
def _word(header: str) -> str:
    return fold(_REMARK.sub("", header)) or header


def headed(header: Row, role: Role) -> list[int]:
    """The columns with a word for that role over them."""
    words = list(map(_word, header.cells))
    found = [c for c, word in enumerate(words) if word in _WORDS_FOR[role]]
    return sorted(found, key=lambda column: words[column] not in PREFERRED_HEADERS.get(role, ()))


def is_header(row: Row) -> bool:
    words = set(map(_word, row.cells))
    if words.isdisjoint(_WORDS_FOR[Role.ANNOUNCEMENT]):
        return False
    texts = [cell for cell in row.cells if not is_blank(cell) and find_number(cell) is None]
    return bool(words & _WORDS_FOR[Role.ANNOUNCER]) or len(texts) > len(SEATS)


def _language_of(header: Row, columns: Iterable[int | None]) -> str:
    """The language of these columns' headers, or blank unless they agree on one."""
    languages = {_LANGUAGE_OF.get(_word(header.at(column)), "") for column in columns} - {""}
    return languages.pop() if len(languages) == 1 else ""


def can_be_read(roles: Sequence[str]) -> bool:
    """Whether `roles` names an announcement and three players or more, and no other role twice."""
    counts = Counter(filter(None, roles))
    players = counts.pop(Role.PLAYER, 0)
    is_known = counts.keys() <= set(Role)
    return (
        is_known
        and players >= len(SEATS)
        and Role.ANNOUNCEMENT in counts
        and (max(counts.values()) == 1)
    )


def pointed_columns(header: Row, roles: Sequence[str]) -> Columns:
    """The columns as the user assigned them. `roles` is by column, and passes `can_be_read`."""
    at = {role: column for column, role in enumerate(roles)}
    players = {c: header.at(c) for c, role in enumerate(roles) if role == Role.PLAYER}
    others = (Role.ANNOUNCER, Role.DEAL, Role.MATCH, Role.DATE)
    announcer, deal, match, date = map(at.get, others)
    return Columns(at[Role.ANNOUNCEMENT], players, announcer, deal, match, date)


def find_columns(header: Row, above: Sequence[Row], body: Sequence[Row]) -> Columns:
    """Without a word for it in the header, the announcements are where most of them stand."""
    announcement = max(
        headed(header, Role.ANNOUNCEMENT) or range(max(len(row.cells) for row in body)),
        key=lambda column: sum(is_announcement(row.at(column)) for row in body[:50]),
    )
    entries = [row for row in body if is_announcement(row.at(announcement))]
    announcers = headed(header, Role.ANNOUNCER)
    announcer = next((c for c in announcers if not _holds_numbers(c, header, entries)), None)
    language = _language_of(header, (announcer, announcement))
    columns = Columns(announcement, {}, announcer, language=language)

    # Under merged cells, the names may stand a row higher or lower than the other headers.
    below = [row for row in body[:1] if row not in entries[:1] and announcer is not None]
    choices = [_with_players(columns, row, entries) for row in (header, *above[-1:], *below)]
    columns = max(choices, key=lambda each: len(each.announcers(entries)))
    return _with_counters(columns, header, entries)


def unheaded_announcers(columns: Columns, header: Row, body: Sequence[Row]) -> int | None:
    """A column of the players' names, which could be the announcers' or the dealers'."""
    entries = [row for row in body[:50] if is_announcement(row.at(columns.announcement))]
    for column in range(max((len(row.cells) for row in entries), default=0)):
        is_other = _word(header.at(column)) in OTHER_NAME_HEADERS
        if not is_other and replace(columns, announcer=column).announcers(entries):
            return column
    return None


def _holds_numbers(column: int, header: Row, entries: Sequence[Row]) -> bool:
    """If so, "Player" is somebody's name and not a header."""
    cells = [row.at(column) for row in entries[:3] if row.at(column)]
    return bool(cells) and all(find_number(c) is not None and c not in header.cells for c in cells)


def _with_players(columns: Columns, names_row: Row, entries: Sequence[Row]) -> Columns:
    taken = (columns.announcement, columns.announcer)
    ranked = _names({c: cell for c, cell in enumerate(names_row.cells) if cell and c not in taken})
    names = {column: name for column, (_rank, name) in ranked.items()}
    start = max(column or 0 for column in taken) + 1
    usual = replace(columns, players={start + s: names.get(start + s, "") for s in SEATS})

    def worth(column: int) -> tuple[int, int]:
        """Among columns of one name: the best measure, then the first, unless that is "Date"."""
        return -ranked[column][0], column if _is_known(names[column]) else -column

    best = {names[column].casefold(): column for column in sorted(ranked, key=worth)}
    if usual.players.keys() <= {*best.values()} and _explains(usual, entries):
        return usual

    # A header that means something else is a name only if it is found announcing.
    players = {column: names[column] for column in sorted(best.values())}
    named = replace(columns, players=players).announcers(entries)
    players = {c: name for c, name in players.items() if c in named or not _is_known(name)}
    return replace(columns, players=players) if len(players) >= len(SEATS) else usual


def _is_known(header: str) -> bool:
    return _word(header) in _LANGUAGE_OF or _word(header) in OTHER_NAME_HEADERS


def _explains(columns: Columns, entries: Sequence[Row]) -> bool:
    """Whether its three players account for every announcer and all the numbers."""
    names = tuple(map(unescape_name, columns.players.values()))
    announcers = {row.at(columns.announcer) for row in entries}
    cells = {row.at(column) for row in entries for column in columns.players}
    return (
        all(names)
        and all(is_blank(cell) or find_seat(cell, names) is not None for cell in announcers)
        and all(is_blank(cell) or find_number(cell) is not None for cell in cells)
        and all(adds_up(row, columns.players) for row in entries)
    )


def _names(headers: dict[int, str]) -> dict[int, tuple[int, str]]:
    """Each with the rank of its measure. One that three headers share is not part of a name."""
    split = {column: _measure(header) for column, header in headers.items()}
    shared = Counter(rank for rank, _name in filter(None, split.values()))
    return {
        column: found if found and shared[found[0]] >= len(SEATS) else (0, headers[column])
        for column, found in split.items()
    }


@remembered
def _measure(header: str) -> tuple[int, str] | None:
    """`Deniz (tricks)` is Deniz, measured in the first of `MEASURES`."""
    words = [word for word in re.split(r"[\s_:()]+", header) if not is_blank(word)]
    for rank, measure in reversed(list(enumerate(MEASURES))):
        if any(fold(word) in measure for word in words):
            name = (word for word in words if not any(fold(word) in each for each in MEASURES))
            return (rank, text) if (text := " ".join(name)) else None
    return None


def _with_counters(columns: Columns, header: Row, entries: Sequence[Row]) -> Columns:
    """A "round" or a "game" may be a deal or a match, so the run of the numbers decides."""
    entries = entries[:_ROWS_COUNTED]
    taken = {columns.announcement, columns.announcer, *columns.announcers(entries)}
    taken.update(columns.three_players(entries[: len(SEATS)]))
    date = next((c for c in headed(header, Role.DATE) if c not in taken), None)
    free = (c for c, cell in enumerate(header.cells) if cell and c not in taken and c != date)
    played = {r.number for r in entries if any(find_number(r.at(c)) for c in columns.players)}
    counts = {column: _counts(column, entries, played) for column in free}
    deal_words, match_words = (
        [column for column in headed(header, role) if column in counts]
        for role in (Role.DEAL, Role.MATCH)
    )

    by_deal = [column for column in counts if _counts_deals(counts[column])]
    deals = [column for column in deal_words + match_words if column in by_deal]
    # Deal numbers with many slips are still checked.
    deals += [column for column in deal_words if not _mostly_repeats(counts[column])]
    deal = next(iter(deals), None)

    matches = [c for c in match_words if len(set(counts[c])) < len(counts[c])]
    for deal_counter in [deal] if deal is not None else by_deal[:1]:
        matches += [c for c in counts if _counts_matches(counts[c], counts[deal_counter])]
    match = next((column for column in matches if column != deal), None)
    return replace(columns, deal=deal, match=match, date=date)


def _counts(column: int, entries: Sequence[Row], played: Container[int]) -> list[int]:
    """The column's number for each played deal. A blank, as in merged cells, repeats the last."""
    counts, count = [], 0
    for row in entries:
        count = find_count(row.at(column)) or count
        if row.number in played:
            counts.append(count)
    return counts


def _mostly_repeats(counts: Sequence[int]) -> bool:
    repeats = sum(0 < one == other for one, other in pairwise(counts))
    return repeats > (len(counts) - 1) / 2 > 0


def _counts_deals(counts: Sequence[int]) -> bool:
    """Deal numbers start at 1, and mostly rise by one or begin again."""
    steps = sum(other == one + 1 or other == 1 < one for one, other in pairwise([0, *counts]))
    return not counts or (counts[0] == 1 and steps > len(counts) * 2 / 3)


def _counts_matches(counts: Sequence[int], deals: Sequence[int]) -> bool:
    """Match numbers rise where the deals begin again, or after some but not all whole rounds."""
    starts = [index for index in range(1, len(counts)) if counts[index] != counts[index - 1]]
    if not starts or not counts[0] or list(counts) != sorted(counts):
        return False
    lengths = [end - start for start, end in pairwise([0, *starts])]
    return all(deals[start] == 1 for start in starts) or (
        max(lengths) > len(SEATS) and not any(length % len(SEATS) for length in lengths)
    )
