"""A score sheet's questions in the preview: the one that is open, and those that are settled."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import get_language

from matches.notebook.glances import Glance
from matches.records.code_pages import WINDOWS_CODE_PAGES
from matches.records.sheet_games import PLAIN, Topic
from matches.wording.dates import day
from matches.wording.games import describe_rules
from matches.wording.sheet_questions import (
    ANSWERS,
    CODE_PAGE_NAMES,
    CONFIRMATIONS,
    HINTS,
    QUESTIONS,
)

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


class Asked(NamedTuple):
    topic: Topic
    heading: str
    hint: str
    # What may be a slip, and no other way of keeping score.
    doubt: str
    options: list[Option]

    @property
    def usual_options(self) -> list[Option]:
        return [option for option in self.options if option not in self.rare_options]

    @property
    def rare_options(self) -> list[Option]:
        """Code pages of MS-DOS and the Macintosh, where one of Windows' fits too."""
        if self.topic is not Topic.ENCODING:
            return []
        rare = [each for each in self.options if each.answer not in WINDOWS_CODE_PAGES.values()]
        return rare if len(rare) < len(self.options) and not any(o.is_chosen for o in rare) else []

    @property
    def chosen(self) -> Option | None:
        return next((option for option in self.options if option.is_chosen), None)


def open_question(reading: Mapping[str, Any], answers: Mapping[str, str]) -> Asked | None:
    if not (question := reading.get("question")):
        return None
    asked = _asked(question, chosen=None)
    # Until columns have been pointed at, there is nothing to doubt.
    is_fresh = asked.topic is Topic.COLUMNS and Topic.COLUMNS not in answers
    return asked._replace(doubt="") if is_fresh or asked.topic not in _MAY_BE_A_SLIP else asked


def settled_questions(reading: Mapping[str, Any], answers: Mapping[str, str]) -> list[Asked]:
    """But for those that leave no choice."""
    chosen: dict[str, str] = {Topic.GAME: PLAIN[Topic.GAME], **answers}
    questions = (_asked(each, chosen.get(each["topic"])) for each in reading.get("settled", ()))
    return [each for each in questions if len(each.options) > 1 or each.topic in answers]


def in_language(texts: Mapping[str, str]) -> str:
    return texts.get(get_language() or "", "")


def _asked(question: Mapping[str, Any], chosen: str | None) -> Asked:
    topic = Topic(question["topic"])
    options = [_option(topic, answer, match, chosen) for answer, match in question["options"]]
    hint = HINTS.get(topic, "")
    if len(options) == 1:
        hint = CONFIRMATIONS.get(options[0].answer, hint)
    return Asked(topic, str(QUESTIONS[topic]), str(hint), in_language(question["cause"]), options)


def _option(topic: Topic, answer: str, match: dict[str, Any] | None, chosen: str | None) -> Option:
    option = Option(answer, str(ANSWERS.get(answer, "")), [], [], answer == chosen)
    if match is None:
        return option
    if topic is Topic.ENCODING:
        details = list(map(str, CODE_PAGE_NAMES[answer]))
        return option._replace(title=", ".join(match["names"]), details=details)
    glance, first = Glance.from_json(match), match["first"]
    totals = glance.totals_by_name
    if topic is Topic.GAME:
        title, *house_rules = describe_rules(glance.rules)
        option = option._replace(title=title, details=house_rules)
    elif topic is Topic.FIRST:
        totals = totals[first:] + totals[:first]
        option = option._replace(title=" → ".join(name for name, _total in totals))
    elif topic is Topic.DATES:
        return option._replace(title=day(timezone.localdate(glance.started_at)))
    return option._replace(totals_by_name=totals)
