"""An uploaded match's entries, ready for the database."""

from matches.core.ledger import Kept, entry_rows
from matches.core.ready_rows import ReadyRows
from matches.models import Match
from matches.notebook.copies import Copy


class ReadyEntries(ReadyRows):
    def __init__(self, match: Match, copy: Copy) -> None:
        kept = list(map(Kept, copy.lines, copy.sheet.remarks))
        rows = entry_rows(match, copy.standings, kept, start=0)
        # As text: parsing the moves again is far slower.
        for deal, cards in zip(rows.deals, copy.cards, strict=True):
            deal.cards, deal.moves = cards
        super().__init__(match, rows)
