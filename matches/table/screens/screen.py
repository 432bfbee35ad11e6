"""Everything that the table's templates are given."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self
from uuid import UUID

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from matches.core.display.standings import Option, announcement_options
from matches.core.people import names_seen_by
from matches.models import Access, Match, Seat
from matches.rules import Announcement, Card, Phase, SeatView, Standings
from matches.rules.cards import format_cards
from matches.rules.claim import can_claim
from matches.rules.tricks import Obligation, Trick
from matches.table.cursor import Cursor, after_last_move, count_moves
from matches.table.state import Shown, Table, state_of
from matches.wording.draws import describe_cancelling, describe_draws, describe_reason
from matches.wording.outcomes import retry_headline
from matches.wording.table import Tip, goal_text, prompt, tip_for

from .chairs import Chair, chairs_for, labels_for
from .cues import Cue, cues_since, opening_cues
from .draws import DrawLine, Source, Trade, draw_lines, draw_sources
from .friends import Friends
from .hand import Fan, dealt_fan, hand_fan
from .recap import Recap, recap_since
from .result import DealResult


class LaidCard(NamedTuple):
    chair: Chair
    card: Card | None
    wins: bool


class Bar(NamedTuple):
    title: str
    contract: Announcement | None
    # Blank for the home page.
    back_url: str


class Tools(NamedTuple):
    """The buttons beside the reader's own chair."""

    match_id: UUID
    has_hints: bool
    can_ask_for_hint: bool
    has_reactions: bool


@lru_cache(maxsize=1024)
def _urls(match_id: UUID) -> dict[str, str]:
    return {name: reverse(f"table:{name}", args=[match_id]) for name in ("page", "move")}


@dataclass(frozen=True)
class Screen:
    """One reader's table. `standings` includes the shown deal's result, once it has one."""

    match: Match
    seats: tuple[Seat, ...]
    names: tuple[str, ...]
    position: int
    view: SeatView
    standings: Standings
    is_final: bool
    alone_with_bots: bool
    friends: Friends
    state: str
    seen: Cursor | None

    @classmethod
    def of(cls, table: Table, access: Access, shown: Shown, seen: Cursor | None = None) -> Self:
        alone = table.is_alone_with_bots(access.seat)
        standings, view = shown.deal.outcome, shown.view_for(access)
        if table.match.is_over:
            # Ended early, the running deal waits out of sight in case the match is reopened.
            view = replace(view, turn=None, hand=())
        return cls(
            match=table.match,
            seats=table.seats,
            names=names_seen_by(access, table.names),
            position=shown.position,
            view=view,
            standings=standings,
            is_final=table.match.is_over and not shown.is_result,
            alone_with_bots=alone,
            friends=Friends(table, access, shown),
            state=state_of(table.match, access, table.seats),
            seen=seen,
        )

    @property
    def urls(self) -> dict[str, str]:
        return _urls(self.match.pk)

    @property
    def order(self) -> str:
        """Rises with every change, so that a page can drop a reply that an update has overtaken."""
        return f"{self.state}.{len(self.view.swaps)}.{len(self.view.buried)}"

    @property
    def bar(self) -> Bar:
        contract = None if self.stage == "final" else self.view.standings.contract
        return Bar(self.title, contract, self.review_url)

    @cached_property
    def tools(self) -> Tools:
        return Tools(
            self.match.pk,
            has_hints=self.may_be_helped,
            can_ask_for_hint=self.may_be_helped and self.view.on_turn,
            has_reactions=not self.alone_with_bots and self.friends.access.seat is not None,
        )

    @property
    def stage_template(self) -> str:
        is_retried = self.match.is_retry and self.match.is_over
        return f"table/stage/{'retried' if is_retried else self.stage}.html"

    @cached_property
    def stage(self) -> str:
        """What fills the middle of the table."""
        if self.match.is_retry and self.match.is_over:
            return "result"
        if self.is_final:
            return "final"
        if self.view.phase is Phase.OVER:
            return "result"
        if self.view.left_to_bury:
            return "bury"
        return self.view.phase.value if self.view.on_turn else "play"

    @property
    def title(self) -> str:
        rules, number = self.standings.rules, self.view.standings.number
        if self.match.is_retry:
            return _("Second try")
        if rules.is_open_ended:
            return _("Deal %(number)s") % {"number": number}
        return _("Deal %(number)s/%(deals)s") % {"number": number, "deals": rules.most_deals}

    @cached_property
    def cursor(self) -> Cursor:
        return Cursor(self.position, len(self.view.events))

    @property
    def sheet_state(self) -> str:
        """Changes whenever the score sheet does."""
        return f"{len(self.standings.lines)}.{self.standings.deals_played}"

    @cached_property
    def traits(self) -> str:
        """What the page's scripts need to know about the reader."""
        friends, is_correspondence = self.friends, self.match.is_correspondence
        is_among_friends = self.tools.has_reactions and not self.match.is_over
        traits = {
            "on-turn": self.view.on_turn,
            "awaited": self.friends.holds_others_up
            or (self.view.on_turn and not self.alone_with_bots),
            "watching": self.friends.access.seat is None,
            "alone": self.alone_with_bots,
            "over": self.match.is_over,
            "can-take-back": self.can_take_back,
            "due": friends.is_due,
            "live": not is_correspondence,
            "can-propose-live": is_among_friends and is_correspondence,
            "can-propose-correspondence": is_among_friends and not is_correspondence,
            "can-ask-for-bot": is_among_friends and is_correspondence and not friends.has_stand_in,
        }
        return " ".join(trait for trait, holds in traits.items() if holds)

    @cached_property
    def cues(self) -> list[Cue]:
        view, claim = self.view, Cursor.parse(self.match.last_claim)
        is_opening = view.before_first_card and not view.before_first_part
        if self.seen is None and is_opening and self._left_at:
            return opening_cues(self._left_at, self.position, view, self.names)
        return cues_since(self.seen, self.position, view, self.names, claim)

    @cached_property
    def _left_at(self) -> Cursor | None:
        """By correspondence, the last move that the reader made in person."""
        if not self.match.is_correspondence or self.view.seat is None or self.is_final:
            return None
        moved = after_last_move(self.position, self.view, Cursor.parse(self.match.last_claim))
        return min(moved, Cursor.parse(self.seats[self.view.seat].away_from) or moved)

    @cached_property
    def recap(self) -> Recap | None:
        if self._left_at is None:
            return None
        claim = Cursor.parse(self.match.last_claim)
        return recap_since(self._left_at, self.position, self.view, self.names, claim)

    @property
    def missed_tricks(self) -> list[list[LaidCard]]:
        return [self.laid(trick) for trick in self.recap.tricks] if self.recap else []

    @cached_property
    def chairs(self) -> list[Chair]:
        return chairs_for(
            self.view, self.seats, self.names, self.standings, near=self.friends.access.seat
        )

    @property
    def result(self) -> DealResult:
        return DealResult(self.standings, self.names, self.chairs, self.view.seat)

    @property
    def trick(self) -> list[LaidCard]:
        cards = dict(self.view.trick.plays)
        return [LaidCard(chair, cards.get(chair.seat), False) for chair in self.chairs]

    @property
    def last_trick(self) -> list[LaidCard]:
        return self.laid(self.view.tricks[-1]) if self.view.tricks else []

    def laid(self, trick: Trick) -> list[LaidCard]:
        """In the order of play."""
        chairs = {chair.seat: chair for chair in self.chairs}
        winner = trick.winner(self.view.trump)
        return [LaidCard(chairs[seat], card, seat == winner) for seat, card in trick.plays]

    @cached_property
    def _binding(self) -> tuple[Obligation, ...]:
        return self.view.obligations

    @cached_property
    def hand(self) -> Fan:
        return hand_fan(self.view, self._binding)

    @property
    def hand_as_dealt(self) -> Fan:
        return dealt_fan(self.view)

    @cached_property
    def prompt(self) -> str:
        return prompt(self.view, self.names, self._binding)

    @cached_property
    def goal(self) -> str:
        """It stays until the reader has played a card, however fast the others are."""
        is_shown = self.view.before_first_card and not self.match.is_over
        return goal_text(self.view.standings, self.view.seat) if is_shown else ""

    @cached_property
    def tip(self) -> Tip | None:
        """One thing at a time: while draws are on show, a tip on anything else waits."""
        view = self.view
        has_draws = self.shows_draws and (self.draws_to_come or self.draws_made)
        is_due = view.on_turn and (view.phase is Phase.DRAW or not has_draws)
        return tip_for(view) if is_due else None

    @property
    def own_chair(self) -> Chair:
        return self.chairs[0]

    @property
    def opponents(self) -> list[Chair]:
        """From left to right."""
        return sorted(self.chairs[1:], key=lambda chair: chair.place)

    @cached_property
    def shows_draws(self) -> bool:
        return not self.match.is_over and (self.stage == "result" or self.view.before_first_card)

    @property
    def draw_reason(self) -> str:
        return describe_reason(self.view.standings.last_played, self.view.seat)

    @property
    def draw_warning(self) -> str:
        """For an announcer whose choice may cancel the draws."""
        rules = self.standings.rules
        if self.view.phase is not Phase.ANNOUNCE:
            return ""
        left = self.standings.remaining(self.standings.announcer)
        return describe_cancelling([each for each in left if rules.cancels_draws(each)])

    @property
    def options(self) -> list[Option]:
        return announcement_options(self.standings, self.standings.announcer)

    @cached_property
    def draws_to_come(self) -> list[str]:
        return describe_draws(self.view.draws_to_come, self.names, self.view.seat)

    @property
    def draws_cancelled(self) -> bool:
        return self.view.draws_cancelled and self.view.before_first_card

    @cached_property
    def draws_made(self) -> list[DrawLine]:
        return draw_lines(self.view, self.names)

    @property
    def trades(self) -> list[Trade]:
        """The draws that have changed the reader's hand."""
        return [trade for line in self.draws_made for trade in line.trades if not trade.came_back]

    @property
    def kupon_lies(self) -> bool:
        """Face down, while another player announces or exchanges."""
        return self.view.phase in (Phase.ANNOUNCE, Phase.KUPON) and not self.view.on_turn

    @property
    def draw_sources(self) -> list[Source]:
        return draw_sources(self.view, labels_for(self.names))

    @property
    def can_claim(self) -> bool:
        """Not for the last trick, which takes one tap either way."""
        return len(self.view.hand) > 1 and can_claim(self.view)

    @property
    def may_be_helped(self) -> bool:
        """By hints, and by taking a move back."""
        return self.alone_with_bots and not self.match.is_daily

    @property
    def retry_headline(self) -> str:
        if format_cards(self.view.hand_as_dealt) != self.match.retry.hand:
            return _("Someone passed in between, so the cards were different.")
        return retry_headline(self.result.scores[0][1] - self.match.retry.score)

    @property
    def review_url(self) -> str:
        """Of the deal that a retry plays again."""
        if not self.match.is_retry or (retry := self.match.retry).source_id is None:
            return ""
        return reverse(
            "review:deal", args=[retry.source_id, retry.number], query={"at": retry.moment}
        )

    @property
    def can_take_back(self) -> bool:
        return self.may_be_helped and self.view.has_move_to_take_back and not self.match.is_over

    @property
    def plays(self) -> int:
        return count_moves(self.position, self.view)

    @property
    def failed_bot(self) -> Seat | None:
        """The bot on turn, if the workers have given its move up."""
        has_failed = self.waits_for_bot and not self.match.bot_is_due
        return self.seats[self.view.turn] if has_failed and self.view.turn is not None else None

    @property
    def waits_for_bot(self) -> bool:
        return self.view.turn is not None and bool(self.seats[self.view.turn].bot_level)
