"""A lesson as the card table's templates want it. Its match and seats are never saved."""

from dataclasses import dataclass, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from matches.bots import Level
from matches.learn.positions import NAMES, YOU
from matches.learn.state import LessonState
from matches.models import Access, Match, Role, Seat
from matches.rules import Phase, SeatView
from matches.rules.events import TrickWon
from matches.rules.seats import SEATS, by_seat
from matches.table.cursor import Cursor
from matches.table.screens.cues import Cue
from matches.table.screens.screen import Screen
from matches.table.state import Shown, Table


@dataclass(frozen=True)
class LessonScreen(Screen):
    url: str = ""

    # The lesson's sentences take the place of the table's own notes.
    goal = ""
    tip = None
    shows_draws = False

    @property
    def urls(self) -> dict[str, str]:
        return {"page": self.url, "move": self.url}

    @property
    def stage_template(self) -> str:
        return "learn/stage.html"

    @property
    def table_stage_template(self) -> str:
        return super().stage_template

    @property
    def cues(self) -> list[Cue]:
        """A page that was just opened shows its step at once."""
        return super().cues if self.seen else []

    @property
    def trick_winner(self) -> int | None:
        """Of a finished trick that is still lying on the table."""
        return self.view.trick.winner(self.view.trump) if self.view.trick.complete else None


def screen_for(
    state: LessonState, url: str, seen: Cursor | None, own_name: str = ""
) -> LessonScreen:
    # The sentences name the two bots, so a learner who is called like one stays "You".
    learner = own_name if own_name and own_name not in NAMES else _("You")
    deal, standings = state.deal, state.deal.standings
    match = Match(kind=Match.Kind.TABLE, status=Match.Status.RUNNING, changed_at=timezone.now())
    seats = tuple(
        Seat(
            index=seat,
            name=NAMES[seat] or learner,
            bot_level="" if seat == YOU else Level.BEGINNER,
        )
        for seat in SEATS
    )
    access = Access(match=match, role=Role.PLAY, seat=YOU, unseated="")
    position = standings.deals_played
    screen = LessonScreen.of(
        Table(match, seats, position, deal), access, Shown(position, deal), seen
    )
    return replace(
        screen, url=url, view=screen.view if state.step.is_task else _paused(screen.view)
    )


def _paused(view: SeatView) -> SeatView:
    """While the learner reads, nobody is on turn, and a trick that has just ended stays lying."""
    last = view.events[-1] if view.events else None
    if view.phase is not Phase.PLAY or not isinstance(last, TrickWon):
        return replace(view, turn=None)
    return replace(
        view,
        turn=None,
        trick=view.tricks[-1],
        tricks=view.tricks[:-1],
        won=by_seat(view.won[seat] - (seat == last.seat) for seat in SEATS),
        events=view.events[:-1],
    )
