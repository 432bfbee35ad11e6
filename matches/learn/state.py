"""How far a learner has come in one lesson. It follows from their answers, so nothing is stored."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from matches.learn.lessons import Lesson, Step
from matches.learn.positions import NAMES, YOU
from matches.rules import Deal, Fault, Move, RuleError, parse_move
from matches.wording.faults import explain
from matches.wording.table import obligation_text

# The answer to a step that asks for no move.
NEXT = "next"


class WrongAnswerError(Exception):
    """Its message is the reason, for the learner."""


@dataclass(frozen=True)
class LessonState:
    lesson: Lesson
    answers: tuple[str, ...]
    deal: Deal

    @classmethod
    def replay(cls, lesson: Lesson, path: str = "") -> Self:
        """The state that `path` names, or the last before an answer that does not fit."""
        assert lesson.steps[0].deal is not None
        state = cls._arrive(lesson, (), lesson.steps[0].deal)
        with suppress(WrongAnswerError):
            for answer in path.split("."):
                state = state.answer(answer.replace("_", " "))
        return state

    @classmethod
    def _arrive(cls, lesson: Lesson, answers: tuple[str, ...], deal: Deal) -> Self:
        step = lesson.steps[len(answers)]
        return cls(lesson, answers, (step.deal or deal).apply_all(map(parse_move, step.others)))

    @property
    def path(self) -> str:
        """The answers so far, for an address or a cookie: `next.play_H4`."""
        return ".".join(self.answers).replace(" ", "_")

    @property
    def step(self) -> Step:
        return self.lesson.steps[len(self.answers)]

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == len(self.lesson.steps) - 1

    @property
    def right_moves(self) -> list[Move]:
        check = self.step.check
        return [m for m in self.deal.legal_moves if not check(self.deal, m)] if check else []

    def answer(self, text: str) -> Self:
        """The next state. Raises `WrongAnswerError` for anything but a right answer."""
        if self.step.check is None:
            if text != NEXT or self.is_finished:
                raise WrongAnswerError(
                    _("There is nothing to play just now. Tap the yellow button.")
                )
            return self._arrive(self.lesson, (*self.answers, NEXT), self.deal)
        try:
            move = parse_move(text)
            deal = self.deal.apply(move, by=YOU)
        except RuleError as error:
            raise WrongAnswerError(self._explain(error)) from error
        if reason := self.step.check(self.deal, move):
            raise WrongAnswerError(reason)
        return self._arrive(self.lesson, (*self.answers, str(move)), deal)

    def _explain(self, error: RuleError) -> str:
        """`explain` speaks of a player by name, and the learner has none."""
        for obligation in self.deal.view(YOU).obligations:
            if obligation.fault is error.fault:
                return obligation_text(obligation)
        if error.fault is Fault.ANNOUNCEMENT_REPEATED:
            return _("You have made that call already in this match.")
        if "seat" not in error.details:
            return explain(error, NAMES)
        return _("That move is not possible with these cards.")
