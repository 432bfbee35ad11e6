"""A player's own mistakes, asked again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple, Self

from django.utils import timezone
from django.utils.translation import gettext as _

from matches.bots.review import Mistake
from matches.bots.review.decisions import Choice
from matches.core.storage.writing import RefusedError
from matches.models import Access, Notebook, PuzzleAnswer
from matches.review.deals import FinishedDeal, deal_with_passes
from matches.rules import Deal, Phase, RuleError, SeatView, parse_move
from matches.rules.cards import Cards, format_cards, parse_cards

from .history import HistoryEntry

# Long enough that the answer has to be found again rather than remembered.
COMES_BACK_AFTER = timedelta(minutes=10)


class PuzzleRef(NamedTuple):
    history_entry: HistoryEntry
    mistake: Mistake

    @property
    def key(self) -> str:
        return key_of(self.history_entry.deal_id, self.mistake.index)


def key_of(deal_id: int, index: int) -> str:
    return f"{deal_id}.{index}"


def all_puzzles(history: Sequence[HistoryEntry]) -> list[PuzzleRef]:
    """The mistakes that have `others`, which is needed to accept moves that are about as good."""
    every = (
        PuzzleRef(history_entry, mistake)
        for history_entry in history
        for mistake in history_entry.review.mistakes
    )
    return [each for each in every if each.mistake.others is not None]


class Queue(NamedTuple):
    # Those missed a while ago, then the new.
    waiting: list[PuzzleRef]
    # Missed just now.
    resting: int
    solved: int


def queue_of(notebook: Notebook | None, history: Sequence[HistoryEntry]) -> Queue:
    given = PuzzleAnswer.objects.filter(deal__in=[each.deal_id for each in history])
    answers = {key_of(a.deal_id, a.index): a for a in given.filter(access__notebook=notebook)}
    # A mistake without a reason would teach nothing.
    every = [each for each in all_puzzles(history) if each.mistake.is_explained]
    missed = [each for each in every if each.key in answers and not answers[each.key].is_solved]
    due = [each for each in missed if _is_due_again(answers[each.key])]
    new = [each for each in every if each.key not in answers]
    return Queue(due + new, len(missed) - len(due), len(every) - len(missed) - len(new))


def _is_due_again(answer: PuzzleAnswer) -> bool:
    return answer.given_at <= timezone.now() - COMES_BACK_AFTER


@dataclass(frozen=True)
class Puzzle:
    access: Access
    # The deal, with any passes before it.
    entries: Sequence[FinishedDeal]
    entry: FinishedDeal
    mistake: Mistake

    @classmethod
    def load(cls, listed: PuzzleRef) -> Self | None:
        """`None` if its match has just gone."""
        history_entry = listed.history_entry
        access = Access.objects.select_related("match").filter(pk=history_entry.access_id).first()
        entries = deal_with_passes(access.match, history_entry.number) if access else []
        entry = next((each for each in entries if each.stored.pk == history_entry.deal_id), None)
        return cls(access, entries, entry, listed.mistake) if access and entry else None

    @property
    def key(self) -> str:
        return key_of(self.entry.stored.pk, self.mistake.index)

    @cached_property
    def deal(self) -> Deal:
        return self.entry.before_move(self.mistake.index)

    @cached_property
    def view(self) -> SeatView:
        return self.deal.view(self.deal.turn)

    @property
    def discards_on_offer(self) -> list[Cards]:
        """In an order that does not tell which is which."""
        mistake = self.mistake
        ways = (mistake.chosen, mistake.preferred, *(way for way, _cost in mistake.others or ()))
        return sorted(way for way in ways if isinstance(way, tuple))

    def answer_to_show(self, text: str) -> Choice | None:
        """The answer in `text`, or else the stored one. `None` until the puzzle has been tried,
        and for an answer that does not fit it."""
        with suppress(RuleError, RefusedError):
            if given := self._given():
                return self._checked(text or given.choice)
        return None

    @property
    def is_solved(self) -> bool:
        return bool((given := self._given()) and given.is_solved)

    def is_right(self, choice: Choice) -> bool:
        return self.mistake.is_avoided_by(self.view, choice)

    def answer(self, text: str) -> str:
        """Returns it as it is stored. A choice that the rules forbid is refused, and is no miss.

        An answer within `COMES_BACK_AFTER` of the last is not stored: the solution has been seen.
        """
        choice, given = self._checked(text), self._given()
        written = format_cards(choice) if isinstance(choice, tuple) else str(choice)
        if not given or _is_due_again(given):
            verdict = {"is_solved": self.is_right(choice), "given_at": timezone.now()}
            self.access.answers.update_or_create(
                deal=self.entry.stored,
                index=self.mistake.index,
                defaults={"choice": written, **verdict},
            )
        return written

    def _given(self) -> PuzzleAnswer | None:
        return self.access.answers.filter(deal=self.entry.stored, index=self.mistake.index).first()

    def _checked(self, text: str) -> Choice:
        choice = parse_cards(text) if self.mistake.phase is Phase.KUPON else parse_move(text)
        if not isinstance(choice, tuple):
            self.deal.apply(choice)
        elif choice not in self.discards_on_offer:
            raise RefusedError(_("Choose one of the discards that are shown."))
        return choice
