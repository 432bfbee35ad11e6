"""Who is here tonight, and who sits where."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.core.forms.fields import check_looks_different
from matches.core.forms.people import (
    GroupNameField,
    NameListField,
    PeopleForm,
    TickedNamesField,
    count_error,
)
from matches.models import Evening, Match
from matches.models.evening import MOST_AT_AN_EVENING, MOST_PLANNED_ROUNDS, MOST_TABLES
from matches.rules.seats import SEATS
from matches.sheet.forms.players import NAME_FIELDS, NewSheetForm

from .actions.evenings import EveningPlan
from .seating import Seating, Table, with_first_callers
from .state import EveningState


class KeepScoreForm(NewSheetForm):
    """A new sheet's form with a box for more names, which can also stand in for the first three."""

    more = NameListField(most=MOST_AT_AN_EVENING, label=_("More players"))

    def __init__(self, data: Any, last: Match | None) -> None:
        super().__init__(data, last)
        if self.data.get("more", "").strip():
            for name in NAME_FIELDS:
                if not self.data.get(name, "").strip():
                    label, widget = self.fields[name].label, self.fields[name].widget
                    self.fields[name] = forms.CharField(label=label, widget=widget, required=False)

    @property
    def names(self) -> list[str]:
        first = filter(None, map(self.cleaned_data.get, NAME_FIELDS))
        return [*first, *self.cleaned_data.get("more", ())]

    @property
    def is_evening(self) -> bool:
        return len(self.names) > len(SEATS)

    def clean(self) -> None:
        if self.is_evening:
            # At an evening the first call goes round.
            self.cleaned_data["lot"] = "draw"
        super().clean()
        if any(name in self.errors for name in ("more", *NAME_FIELDS)):
            return
        more, names = self.cleaned_data["more"], self.names
        if error := count_error(len(names), MOST_AT_AN_EVENING):
            self.add_error("more", error)
            return
        try:
            for name in more:
                check_looks_different(name, names[: -len(more)])
        except forms.ValidationError as repeated:
            self.add_error("more", repeated)


def _count_field(label: Any, blank: Any, most: int) -> forms.TypedChoiceField:
    choices = [("", blank), *((count, count) for count in range(1, most + 1))]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False
    )


class EveningForm(PeopleForm):
    most = MOST_AT_AN_EVENING

    ticked = TickedNamesField(label=_("Who is here?"), required=False)
    # Who was here when the page was shown.
    was_here = TickedNamesField(required=False, widget=forms.MultipleHiddenInput)
    turns = forms.ChoiceField(
        label=_("Who plays with whom?"),
        choices=[
            (Evening.Turns.EVEN, _("Mix everyone")),
            (Evening.Turns.BY_STANDING, _("Leaders together")),
            (Evening.Turns.LAST_GOES_OUT, _("Last place goes out")),
        ],
        widget=forms.RadioSelect,
    )
    tables = _count_field(_("Tables"), _("As many as fit"), MOST_TABLES)
    planned_rounds = _count_field(_("Rounds"), _("Until we stop"), MOST_PLANNED_ROUNDS)

    def __init__(
        self, data: Any, known: Sequence[str], plan: EveningPlan, *, is_running: bool = False
    ) -> None:
        self._here = plan.people if is_running else ()
        super().__init__(
            data,
            known,
            plan.people,
            plan.rules,
            was_here=self._here,
            turns=plan.turns,
            tables=plan.tables,
            planned_rounds=plan.planned_rounds,
        )

    def merged(self, people: list[str]) -> list[str]:
        """Whoever another organiser has added stays, and whoever they have let go stays gone."""
        shown = self.cleaned_data.get("was_here") or self._here
        added = [name for name in self._here if name not in shown and name not in people]
        return [name for name in people if name in self._here or name not in shown] + added

    def clean(self) -> None:
        super().clean()
        if self.errors or self.cleaned_data["turns"] != Evening.Turns.LAST_GOES_OUT:
            return
        if len(self.people) >= 2 * len(SEATS) and self.cleaned_data["tables"] != 1:
            message = gettext("This is for one table. Set Tables to 1, or seat people another way.")
            self.add_error("turns", message)

    @property
    def shows_counts(self) -> bool:
        """Whether the fold with the numbers of tables and rounds starts open."""
        return bool(
            self["turns"].errors or self["tables"].value() or self["planned_rounds"].value()
        )

    @property
    def plan(self) -> EveningPlan:
        values = self.cleaned_data
        return EveningPlan(
            self.people, self.rules, values["turns"], values["tables"], values["planned_rounds"]
        )


class SeatingForm(forms.Form):
    """The next round as the page showed it. Nothing is stored until the round starts."""

    number = forms.IntegerField(widget=forms.HiddenInput)
    # Three names for each table, and then those who sit out.
    seats = TickedNamesField(widget=forms.MultipleHiddenInput)
    # For each table, the seat that calls first.
    callers = forms.TypedMultipleChoiceField(
        choices=[(seat, seat) for seat in SEATS], coerce=int, widget=forms.MultipleHiddenInput
    )

    @classmethod
    def showing(cls, number: int, seating: Seating) -> "SeatingForm":
        seats = [name for table in seating.tables for name in table.people]
        callers = [table.first_caller for table in seating.tables]
        initial = {"number": number, "seats": [*seats, *seating.sitting_out], "callers": callers}
        return cls(initial=initial, auto_id=False)

    def clean(self) -> None:
        seats, callers = self.cleaned_data.get("seats", ()), self.cleaned_data.get("callers", ())
        if len(seats) < len(SEATS) * len(callers):
            raise forms.ValidationError("A table has an empty seat.")

    @property
    def seating(self) -> Seating:
        return _seating(self.cleaned_data["seats"], self.cleaned_data["callers"])

    def swapped(self, state: EveningState, one: str, other: str) -> Seating:
        """Within a table the first call stays with its seat, so a swap can also move the call."""
        exchanged = {one: other, other: one}
        seats = [exchanged.get(name, name) for name in self.cleaned_data["seats"]]
        after = _seating(seats, self.cleaned_data["callers"])
        tables = [
            table
            if (one in table.people) == (other in table.people)
            else with_first_callers([table.people], state.history, seed=str(state.evening.pk))[0]
            for table in after.tables
        ]
        return after._replace(tables=tuple(tables))


def _seating(seats: Sequence[str], callers: Sequence[int]) -> Seating:
    size = len(SEATS)
    tables = tuple(
        Table(tuple(seats[index * size : (index + 1) * size]), caller)
        for index, caller in enumerate(callers)
    )
    return Seating(tables, tuple(seats[len(tables) * size :]))


class KeepGroupForm(forms.Form):
    name = GroupNameField()
