"""A CSV file that is not UTF-8 does not name its code page, so somebody has to choose one."""

from collections.abc import Sequence
from typing import NamedTuple

from .decoding import as_utf8
from .errors import Flaw, RecordError
from .sheet_cells import is_announcement
from .sheet_table import Table, tables_of_deals
from .sheet_tabs import text_tab
from .sheet_words import Role

# What each language's Excel saves as "CSV".
WINDOWS_CODE_PAGES = {"tr": "cp1254", "bg": "cp1251", "pl": "cp1250"}
# Then its "CSV (MS-DOS)" and "CSV (Macintosh)".
CODE_PAGES = (
    *WINDOWS_CODE_PAGES.values(),
    *("cp857", "cp866", "cp852"),
    *("mac_turkish", "mac_cyrillic", "mac_latin2"),
)


class Spelling(NamedTuple):
    """The players' names, as a code page spells them."""

    code_page: str
    names: tuple[str, ...]
    # The headers are in the language that this code page is usual for.
    fits_headers: bool


def spellings(data: bytes) -> list[Spelling]:
    """One for each different result, leaving out code pages that garble headers or suits."""
    found: dict[Spelling, tuple[int, int]] = {}
    errors = []
    for code_page in CODE_PAGES:
        try:
            tables = tables_of_deals([text_tab(as_utf8(data, code_page).decode())])
        except RecordError as error:
            errors.append(error)
            continue
        usual = {WINDOWS_CODE_PAGES.get(table.columns.language) for table in tables}
        found[Spelling(code_page, _names(tables), usual == {code_page})] = _understood(tables)
    if not found:
        raise next((error for error in errors if error.code is not Flaw.NOT_UTF8), errors[0])
    best = [spelling for spelling in found if found[spelling] == max(found.values())]
    distinct: dict[tuple[str, ...], Spelling] = {}
    for spelling in sorted(best, key=lambda each: not each.fits_headers):
        distinct.setdefault(spelling.names, spelling)
    return list(distinct.values())


def _names(tables: Sequence[Table]) -> tuple[str, ...]:
    """The players' names. Those that every code page spells alike come last."""
    names = dict.fromkeys(
        name
        for table in tables
        for column, name in table.columns.players.items()
        if not table.is_unclear or Role.PLAYER in table.guessed_roles[column : column + 1]
    )
    return tuple(sorted(filter(None, names), key=str.isascii))


def _understood(tables: Sequence[Table]) -> tuple[int, int]:
    """How many announcements can be read, and how many headers."""
    cells = (row.at(table.columns.announcement) for table in tables for row in table.body)
    return sum(map(is_announcement, cells)), sum(not table.is_unclear for table in tables)
