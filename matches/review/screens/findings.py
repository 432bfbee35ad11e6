"""The review of a deal, player by player."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.bots.heuristics import deals_to_announce
from matches.bots.review import Mistake
from matches.review.deals import FinishedDeal, seat_reviews
from matches.rules import (
    Announce,
    Announcement,
    Draw,
    Move,
    Passes,
    Phase,
    Play,
    Standings,
)
from matches.rules.cards import Cards, format_cards
from matches.rules.seats import SEATS, seat_after
from matches.wording import review as wording
from matches.wording.names import names_for, short_names
from matches.wording.reasons import describe_reason
from matches.wording.terms import announcement_name

from .luck import SeatResult, Split, results_of, splits_of
from .moments import Moment, moments_of

# So many letters of a name fit beside a finding on the smallest phone.
_NAME_ROOM = 7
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
    name: str
    phase: Phase
    chosen: Choice
    preferred: Choice
    cost: float
    reason: str
    affects_later_deals: bool


class Report(NamedTuple):
    result: SeatResult
    split: Split | None
    # `None` until the seat's decisions have been judged.
    findings: list[Finding] | None
    # How many of them a bot made for its player.
    stand_in: int


def reports_of(
    entries: Sequence[FinishedDeal], names: Sequence[str], first: int, you: int | None
) -> list[Report]:
    """Each seat's report so far, from seat `first` on. A pas counts with the deal after it."""
    labels = names_for(you, names)
    results, splits = results_of(entries[-1], labels), splits_of(entries, labels, you)
    by_seat = [seat_reviews(entries, seat) for seat in SEATS]
    moments = moments_of(entries, labels, you) if any(by_seat) else []

    def costliest(seat: int) -> list[Finding] | None:
        if not (reviews := by_seat[seat]):
            return None
        found = (
            finding_of(entry, mistake, moments, names, you)
            for entry, review in zip(entries, reviews, strict=True)
            for mistake in review.mistakes
        )
        return sorted(found, key=lambda each: -each.cost)[:MOST_FINDINGS]

    seats = (seat_after(first, steps) for steps in SEATS)
    stand_in = [sum(each.stand_in for each in reviews or ()) for reviews in by_seat]
    return [
        Report(results[s], splits[s] if splits else None, costliest(s), stand_in[s]) for s in seats
    ]


def finding_of(
    entry: FinishedDeal,
    mistake: Mistake,
    moments: Sequence[Moment],
    names: Sequence[str],
    you: int | None,
) -> Finding:
    move = entry.stored.position, mistake.index
    at = next(at for at, moment in enumerate(moments) if move in moment.moves)
    before = entry.before_move(mistake.index)
    assert before.turn is not None
    return Finding(
        at,
        moments[at].title,
        short_names(names_for(you, names), _NAME_ROOM)[before.turn],
        mistake.phase,
        choice_of(mistake.chosen, names, you),
        choice_of(mistake.preferred, names, you),
        mistake.cost,
        describe_reason(mistake.explanation, names, you) if mistake.explanation else "",
        mistake.phase is Phase.ANNOUNCE and _affects_later_deals(before.standings, mistake),
    )


def _affects_later_deals(standings: Standings, mistake: Mistake) -> bool:
    """Whether the two announcements leave the seat different ones for a deal still to come."""
    if deals_to_announce(standings) == 1:
        return False
    spends_pas = Announce(Announcement.PAS) in (mistake.chosen, mistake.preferred)
    return not standings.rules.repeat or (spends_pas and standings.rules.passes is Passes.ONCE)


def choice_of(choice: Move | Cards, names: Sequence[str], you: int | None) -> Choice:
    if isinstance(choice, tuple):
        return Choice(cards=choice)
    if isinstance(choice, Play):
        return Choice(cards=(choice.card,))
    if isinstance(choice, Announce):
        return Choice(text=announcement_name(choice.announcement), symbol=choice.announcement)
    symbol = choice.suit if isinstance(choice, Draw) else ""
    return Choice(text=wording.draw_choice(choice, names, you), symbol=symbol)
