"""The review of a deal, player by player."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.bots.review import Mistake
from matches.review.deals import OpenDeal
from matches.rules import Announce, Draw, Move, Phase, Play
from matches.rules.cards import Cards, format_cards
from matches.rules.seats import SEATS, seat_after
from matches.wording import review as wording
from matches.wording.terms import announcement_name

from .luck import Result, Split, results_of, splits_of
from .moments import moments_of

MOST_FINDINGS = 3


class Choice(NamedTuple):
    """Cards, or else words, perhaps with the symbol of a suit or an announcement."""

    cards: Cards = ()
    text: str = ""
    symbol: str = ""

    @property
    def card_codes(self) -> str:
        return format_cards(self.cards)


class Finding(NamedTuple):
    at: int
    title: str
    phase: Phase
    chosen: Choice
    preferred: Choice
    cost: float


class Report(NamedTuple):
    result: Result
    split: Split | None
    findings: list[Finding]


def reports_of(
    entries: Sequence[OpenDeal], names: Sequence[str], first: int, you: int | None
) -> list[Report]:
    """As far as they are known, from seat `first` on. A pas counts with the deal after it."""
    results, splits = results_of(entries[-1], names), splits_of(entries[-1:], names)
    findings = _findings(entries, names, you)
    seats = (seat_after(first, steps) for steps in SEATS)
    return [Report(results[s], splits[s] if splits else None, findings[s]) for s in seats]


def _findings(
    entries: Sequence[OpenDeal], names: Sequence[str], you: int | None
) -> list[list[Finding]]:
    reviews = {entry.stored.position: entry.review for entry in entries}
    if not all(reviews.values()):
        return [[] for _ in SEATS]
    moments = moments_of(entries, names, you)
    moment_of = {move: at for at, moment in enumerate(moments) for move in moment.moves}

    def finding(position: int, mistake: Mistake) -> Finding:
        at = moment_of[position, mistake.index]
        chosen, preferred = (
            _choice(each, names, you) for each in (mistake.chosen, mistake.preferred)
        )
        return Finding(at, moments[at].title, mistake.phase, chosen, preferred, mistake.cost)

    def costliest(seat: int) -> list[Finding]:
        found = (
            finding(position, mistake)
            for position, review in reviews.items()
            if review
            for mistake in review.seats[seat].mistakes
        )
        return sorted(found, key=lambda each: -each.cost)[:MOST_FINDINGS]

    return list(map(costliest, SEATS))


def _choice(choice: Move | Cards, names: Sequence[str], you: int | None) -> Choice:
    if isinstance(choice, tuple):
        return Choice(cards=choice)
    if isinstance(choice, Play):
        return Choice(cards=(choice.card,))
    if isinstance(choice, Announce):
        return Choice(text=announcement_name(choice.announcement), symbol=choice.announcement)
    symbol = choice.suit if isinstance(choice, Draw) else ""
    return Choice(text=wording.draw_choice(choice, names, you), symbol=symbol)
