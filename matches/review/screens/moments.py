"""A finished deal as a list of moments. Links hold a moment's index, so the order is fixed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from django.utils.translation import gettext as _

from matches.review.deals import FinishedDeal
from matches.rules import Deal
from matches.rules.cards import Cards
from matches.rules.events import Announced, CardPlayed, Drew, Started
from matches.rules.tricks import Trick
from matches.wording import review as wording
from matches.wording.table import event_text


@dataclass(frozen=True)
class Moment:
    """The table after a move. A whole kupon exchange is one moment."""

    kind: Literal["dealt", "announced", "exchange", "trick", "result"]
    deal: Deal
    title: str
    text: str
    # Who moved, and the moves that led here, as (entry's position, index in its moves).
    seat: int | None = None
    moves: tuple[tuple[int, int], ...] = ()
    given: Cards = ()
    received: Cards = ()
    trick: Trick | None = None

    @property
    def winner(self) -> int | None:
        if self.trick and self.trick.complete:
            return self.trick.winner(self.deal.standings.trump)
        return None


def moments_of(
    entries: Sequence[FinishedDeal], names: Sequence[str], you: int | None
) -> list[Moment]:
    moments: list[Moment] = []
    for entry in entries:
        text = wording.dealt_text(entry.row.announcer, names, you, again=bool(moments))
        # Translators: the first moment of a replay, when the cards have just been dealt.
        moments.append(Moment("dealt", entry.as_dealt, _("Dealing"), text))
        moments += _moves_of(entry, names, you)
    return [*moments, Moment("result", moments[-1].deal, _("Result"), _("This deal is over."))]


def _moves_of(entry: FinishedDeal, names: Sequence[str], you: int | None) -> Iterator[Moment]:
    before = deal = entry.as_dealt
    for move in entry.stored.played.moves:
        deal = deal.apply(move)
        if len(deal.events) > len(before.events):  # A swap is no event.
            yield _moment(entry.stored.position, before, deal, names, you)
            before = deal


def _moment(
    position: int, before: Deal, deal: Deal, names: Sequence[str], you: int | None
) -> Moment:
    events = deal.events[len(before.events) :]
    seat = events[0].seat
    text = " ".join(event_text(event, names, you) for event in events)
    moment = partial(
        Moment,
        deal=deal,
        title=wording.step_name(before.phase, len(before.tricks) + 1),
        text=text,
        seat=seat,
        moves=tuple((position, index) for index in range(len(before.moves), len(deal.moves))),
    )
    match events[0]:
        case Announced():
            return moment("announced")
        case CardPlayed():
            return moment("trick", trick=deal.trick if deal.trick.cards else deal.tricks[-1])
        case Started():
            given = tuple(card for card in deal.kupon if card not in before.kupon)
            received = tuple(card for card in before.kupon if card not in deal.kupon)
            told = (
                wording.own_kupon_text if seat == you else partial(wording.kupon_text, names[seat])
            )
            text = told(len(received), is_blind=deal.standings.rules.is_blind)
            return moment("exchange", text=text, given=given, received=received)
        case Drew(exchange=exchange) as draw if exchange:
            text = wording.draw_text(draw, names, you)
            return moment(
                "exchange", text=text, given=(exchange.given,), received=(exchange.received,)
            )
    return moment("exchange")
