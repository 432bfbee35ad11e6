"""What a player who comes back has missed. It is all in their own view of the deal."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.rules import SeatView
from matches.rules.events import CardPlayed, TrickWon
from matches.rules.tricks import Trick
from matches.table.cursor import Cursor
from matches.wording.outcomes import deal_headline
from matches.wording.table import claim_text, trick_text


class Recap(NamedTuple):
    # The number and the headline of each earlier deal that a stand-in finished.
    deals: list[tuple[int, str]]
    # Those of the shown deal that have been taken since.
    tricks: tuple[Trick, ...]
    # Who took the last of them.
    last_trick: str
    claim: str

    @property
    def is_long(self) -> bool:
        return bool(self.deals) or len(self.tricks) > 1


def recap_since(
    left: Cursor, position: int, view: SeatView, names: Sequence[str], claim: Cursor | None
) -> Recap:
    """`position` is the entry that `view` shows."""
    rows = view.standings.rows[left.position : position]
    deals = [(row.number, deal_headline(row, names, view.seat)) for row in rows if row.tricks]
    seen = view.events[: left.events] if left.position == position else ()
    tricks = view.tricks[sum(isinstance(event, TrickWon) for event in seen) :]
    last_trick = trick_text(tricks[-1].winner(view.trump), names, view.seat) if tricks else ""
    claimed = view.events[claim.events :] if claim and claim.position == position else ()
    plays = [event.seat for event in claimed if isinstance(event, CardPlayed)]
    is_news = plays and plays[0] != view.seat
    claim_line = claim_text(names[plays[0]], plays.count(plays[0])) if is_news else ""
    return Recap(deals, tricks, last_trick, claim_line)
