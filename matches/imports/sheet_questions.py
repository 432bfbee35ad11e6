"""What the preview asks about a score sheet: how to read it, and what it does not say."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import get_language

from matches.bots import Level
from matches.models import Import
from matches.records.code_pages import WINDOWS_CODE_PAGES
from matches.records.sheet_games import PLAIN, Topic
from matches.table.actions.opening import BOT_NAMES
from matches.wording import dates
from matches.wording.games import describe_rules
from matches.wording.sheet_questions import (
    ANSWERS,
    CODE_PAGE_NAMES,
    CONFIRMATIONS,
    HINTS,
    QUESTIONS,
)

from .copies import MatchSummary
from .matching import Category

# Only these may be asked because of a slip in the file.
_MAY_BE_A_SLIP = (Topic.COLUMNS, Topic.GAME)


class Option(NamedTuple):
    answer: str
    title: str
    # House rules, or the code page.
    details: list[str]
    # In playing order.
    totals_by_name: list[tuple[str, int]]
    is_chosen: bool


class Question(NamedTuple):
    topic: Topic
    heading: str
    hint: str
    # The fault that raised the question, if it may be a mistake in the file.
    doubt: str
    options: list[Option]

    @property
    def usual_options(self) -> list[Option]:
        return [option for option in self.options if option not in self.rare_options]

    @property
    def rare_options(self) -> list[Option]:
        """The code pages of MS-DOS and the Macintosh, folded away if one of Windows fits too."""
        if self.topic is not Topic.ENCODING:
            return []
        rare = [each for each in self.options if each.answer not in WINDOWS_CODE_PAGES.values()]
        return rare if len(rare) < len(self.options) and not any(o.is_chosen for o in rare) else []

    @property
    def chosen(self) -> Option | None:
        return next((option for option in self.options if option.is_chosen), None)


def open_question(report: Mapping[str, Any], answers: Mapping[str, str]) -> Question | None:
    if not (question := report.get("question")):
        return None
    asked = _question(question, chosen=None)
    # Until columns have been pointed at, there is nothing to doubt.
    is_fresh = asked.topic is Topic.COLUMNS and Topic.COLUMNS not in answers
    return asked._replace(doubt="") if is_fresh or asked.topic not in _MAY_BE_A_SLIP else asked


def settled_questions(report: Mapping[str, Any], answers: Mapping[str, str]) -> list[Question]:
    """Those that were answered, or that the reader settled and could settle otherwise."""
    chosen: dict[str, str] = {Topic.GAME: PLAIN[Topic.GAME], **answers}
    questions = (_question(each, chosen.get(each["topic"])) for each in report.get("settled", ()))
    return [each for each in questions if len(each.options) > 1 or each.topic in answers]


def in_language(texts: Mapping[str, str]) -> str:
    return texts.get(get_language() or "", "")


def _question(question: Mapping[str, Any], chosen: str | None) -> Question:
    topic = Topic(question["topic"])
    options = [_option(topic, answer, match, chosen) for answer, match in question["options"]]
    hint = HINTS.get(topic, "")
    if len(options) == 1:
        hint = CONFIRMATIONS.get(options[0].answer, hint)
    return Question(
        topic, str(QUESTIONS[topic]), str(hint), in_language(question["cause"]), options
    )


def _option(topic: Topic, answer: str, match: dict[str, Any] | None, chosen: str | None) -> Option:
    option = Option(answer, str(ANSWERS.get(answer, "")), [], [], answer == chosen)
    if match is None:
        return option
    if topic is Topic.ENCODING:
        details = list(map(str, CODE_PAGE_NAMES[answer]))
        return option._replace(title=", ".join(match["names"]), details=details)
    summary, first = MatchSummary.from_json(match), match["first"]
    totals = summary.totals_by_name
    if topic is Topic.GAME:
        title, *house_rules = describe_rules(summary.rules)
        option = option._replace(title=title, details=house_rules)
    elif topic is Topic.FIRST:
        totals = totals[first:] + totals[:first]
        option = option._replace(title=" → ".join(name for name, _total in totals))
    elif topic is Topic.DATES:
        return option._replace(title=dates.day(timezone.localdate(summary.started_at)))
    return option._replace(totals_by_name=totals)


class MissingDetails(NamedTuple):
    """What to ask about the new matches, and the likeliest answers.

    A single match is asked about in any case. Of several, only those that say nothing are.
    """

    matches: int
    undated: int
    day: date
    unfinished: int
    ended_early: bool
    # By name: a level, or blank for a person.
    bots: dict[str, str]


def missing_details(job: Import) -> MissingDetails | None:
    """Returns `None` unless the file is a score sheet with new matches. Days are local."""
    report, items = job.report, job.matches.filter(category=Category.NEW)
    new = set(items.values_list("index", flat=True)) if "players" in report else set()
    if not new:
        return None
    undated, unfinished, ended = (
        new.intersection(report[key]) for key in ("undated", "unfinished", "ended_early")
    )
    bots = {
        name: level or (Level.CLUB.value if name in BOT_NAMES else "")
        for name, level in report["players"]
    }
    today = timezone.localdate()
    if len(new) > 1:
        return MissingDetails(len(new), len(undated), today, len(unfinished - ended), True, bots)
    summary = MatchSummary.from_json(items.values_list("summary", flat=True).get())
    day = timezone.localdate(summary.started_at) if summary.started_at else today
    bots = {name: bots.get(name, "") for name, _total in summary.totals_by_name}
    return MissingDetails(1, 1, day, len(unfinished), bool(ended) or day < today, bots)
