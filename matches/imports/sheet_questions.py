"""What the preview asks about a score sheet: how to read it, and what it does not say."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django import forms
from django.forms import BoundField
from django.utils import timezone
from django.utils.translation import get_language, gettext, ngettext
from django.utils.translation import gettext_lazy as _

from matches.bots import Level
from matches.models import Import
from matches.records.code_pages import WINDOWS_CODE_PAGES
from matches.records.sheet_dates import YEARS
from matches.records.sheet_games import PLAIN, Topic
from matches.records.sheet_words import Role
from matches.rules.seats import SEATS
from matches.table.actions.opening import BOT_NAMES
from matches.wording import dates
from matches.wording.games import describe_rules
from matches.wording.sheet_questions import (
    ANSWERS,
    CODE_PAGE_NAMES,
    CONFIRMATIONS,
    HINTS,
    QUESTIONS,
    ROLES,
)
from matches.wording.table import LEVEL_NAMES

from .copies import MatchSummary
from .matching import Category

_ENDED, _RUNNING = "ended", "running"
_PERSON = "person"
# Only these may be shown because of a slip in the file.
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
    shown = _question(question, chosen=None)
    # Until columns have been pointed at, there is nothing to doubt.
    is_fresh = shown.topic is Topic.COLUMNS and Topic.COLUMNS not in answers
    return shown._replace(doubt="") if is_fresh or shown.topic not in _MAY_BE_A_SLIP else shown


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


class ColumnsForm(forms.Form):
    """`columns` is as `Import.report` keeps them, and `answer` the last that was given."""

    def __init__(self, columns: Sequence[Mapping[str, Any]], answer: str, data: Any = None) -> None:
        super().__init__(data)
        self.columns = columns
        roles = answer.split(",") if answer else [column["role"] for column in columns]
        for column, role in zip(columns, roles, strict=True):
            self.fields[f"column_{column['letter']}"] = forms.ChoiceField(
                label=column["header"] or gettext("Column %(letter)s") % column,
                help_text=" · ".join(column["sample"]),
                choices=[("", _("Leave it out")), *((r.value, name) for r, name in ROLES.items())],
                initial=role,
                required=False,
            )

    @property
    def filled_columns(self) -> Iterator[BoundField]:
        return (f for f, c in zip(self, self.columns, strict=True) if c["header"] or c["sample"])

    @property
    def answer(self) -> str:
        return ",".join(self.cleaned_data[name] for name in self.fields)

    def clean(self) -> None:
        roles = [self.cleaned_data.get(name, "") for name in self.fields]
        counts = Counter(filter(None, roles))
        if counts.pop(Role.PLAYER, 0) < len(SEATS):
            raise forms.ValidationError(_("Mark a column for each player: three or more."))
        if Role.ANNOUNCEMENT not in counts:
            raise forms.ValidationError(_("Mark the column that says what trumps were."))
        if max(counts.values()) > 1:
            raise forms.ValidationError(_("Only “A player’s numbers” can be chosen twice."))
        for role, column in zip(roles, self.columns, strict=True):
            if role == Role.PLAYER and not column["header"]:
                raise forms.ValidationError(_("Column %(letter)s has no name above it.") % column)


class MissingDetails(NamedTuple):
    """What to ask about the new matches, and the likeliest answers.

    A single match is shown about in any case. Of several, only those that say nothing are.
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


class SheetDetailsForm(forms.Form):
    """Every field has a suggested answer, which also holds if the field is not sent."""

    def __init__(self, missing: MissingDetails, data: Any = None) -> None:
        super().__init__(data)
        self.missing, is_single = missing, missing.matches == 1
        if count := missing.undated:
            many = ngettext(
                "Date of the %(count)s match that has none",
                "Date of the %(count)s matches that have none",
                count,
            )
            self.fields["day"] = forms.DateField(
                label=_("Date") if is_single else many % {"count": count},
                initial=missing.day,
                required=False,
                widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            )
        if count := missing.unfinished:
            many = ngettext(
                "%(count)s match stops before its last deal",
                "%(count)s matches stop before their last deal",
                count,
            )
            self.fields["ending"] = forms.ChoiceField(
                label=_("It stops before its last deal") if is_single else many % {"count": count},
                choices=[(_RUNNING, _("Still being played")), (_ENDED, _("Ended early"))],
                initial=_ENDED if missing.ended_early else _RUNNING,
                required=False,
                widget=forms.RadioSelect,
            )
        bots = (
            (level.value, gettext("Bot: %(level)s") % {"level": name})
            for level, name in LEVEL_NAMES.items()
        )
        kinds = [(_PERSON, _("A person")), *bots]
        for index, (name, level) in enumerate(missing.bots.items()):
            self.fields[f"player_{index}"] = forms.ChoiceField(
                label=name, choices=kinds, initial=level or _PERSON, required=False
            )

    @property
    def players(self) -> list[BoundField]:
        return [field for field in self if field.name.startswith("player_")]

    @property
    def has_bots(self) -> bool:
        return any(field.value() not in (None, _PERSON) for field in self.players)

    def clean_day(self) -> date | None:
        day: date | None = self.cleaned_data["day"]
        if day is None or day == self.missing.day:
            return None
        if day > timezone.localdate():
            raise forms.ValidationError(_("That day has not come yet."))
        if day.year < YEARS.start:
            raise forms.ValidationError(_("Check the year."))
        return day

    @property
    def details(self) -> dict[str, Any]:
        """For `Import.details`."""
        said = {name: self.cleaned_data[name] or each.initial for name, each in self.fields.items()}
        day = self.cleaned_data.get("day")
        return {
            "is_single": self.missing.matches == 1,
            "day": day and day.isoformat(),
            "ended_early": said.get("ending") == _ENDED,
            "bots": {
                name: "" if said[field.name] == _PERSON else said[field.name]
                for (name, level), field in zip(
                    self.missing.bots.items(), self.players, strict=True
                )
                if level or said[field.name] != _PERSON
            },
        }
