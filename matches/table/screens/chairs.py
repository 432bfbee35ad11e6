"""The three players, as one reader sees them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from matches.bots import Level
from matches.core.display.standings import sides_for
from matches.models import Seat
from matches.rules import Announcement, SeatView, Standings
from matches.rules.seats import SEATS, seat_after
from matches.wording.names import names_for, short_names
from matches.wording.table import LEVEL_NAMES

# About so many letters fit on a nameplate of the smallest phone.
_NAME_ROOM = 8


class Avatar(NamedTuple):
    """`figure` names a drawing in `avatars.svg`. Without one, it shows the `initial`."""

    seat: int
    figure: str
    initial: str


class Tally(NamedTuple):
    won: int
    target: int
    # In misère the target is the most that it may take.
    is_ceiling: bool

    @property
    def marks(self) -> list[str]:
        """One for each trick that is taken or due: `won`, `due`, or `over` the target."""
        won, target = self.won, self.target
        return ["won"] * min(won, target) + ["due"] * (target - won) + ["over"] * (won - target)


class Nameplate(NamedTuple):
    seat: int
    name: str
    # Blank for a person.
    level: str
    is_friend: bool
    total: int


class Chair(NamedTuple):
    seat: int
    place: str
    nameplate: Nameplate
    avatar: Avatar
    on_turn: bool
    cards_held: int
    tally: Tally

    @property
    def name(self) -> str:
        return self.nameplate.name


@lru_cache(maxsize=1024)
def labels_for(names: tuple[str, ...]) -> tuple[str, ...]:
    """The names, such that they differ even where a nameplate cuts them short."""
    return tuple(short_names(names, _NAME_ROOM))


def chairs_for(
    view: SeatView,
    seats: Sequence[Seat],
    names: Sequence[str],
    standings: Standings,
    near: int | None,
) -> list[Chair]:
    """From `near`, the reader's own, in playing order. A watcher stands behind seat 0."""
    names, targets = labels_for(names_for(view.seat, names)), view.standings.targets
    is_misere = view.standings.contract is Announcement.MISERE
    order = (seat_after(near or 0, steps) for steps in SEATS)
    return [
        Chair(
            seat=seat,
            place=place,
            nameplate=Nameplate(
                seat,
                names[seat],
                _level(seats[seat]),
                is_friend=seat != near and not seats[seat].is_bot,
                total=standings.totals[seat],
            ),
            avatar=avatar_of(seats[seat], is_you=seat == view.seat),
            on_turn=seat == view.turn,
            cards_held=view.cards_held(seat),
            tally=Tally(view.won[seat], targets[seat], is_misere),
        )
        for seat, place in zip(order, sides_for(standings.rules), strict=True)
    ]


def _level(seat: Seat) -> str:
    if seat.away:
        return _("Bot playing")
    return str(LEVEL_NAMES[Level(seat.bot_level)]) if seat.bot_level else ""


def avatar_of(seat: Seat, *, is_you: bool) -> Avatar:
    initial = next(filter(str.isalnum, seat.name), "")
    figure = seat.bot_level or ("you" if is_you else "" if initial else "guest")
    return Avatar(seat.index, figure, initial)
