"""The next step on a sheet, and the fields for a deal that other forms share."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from matches.models import Seat
from matches.rules import Announcement, Fault, Line, RuleError
from matches.rules.house import MOST_DEALS
from matches.rules.rulings import Foul, Ruling, check_rulings
from matches.rules.seats import BySeat
from matches.rules.standings import complete_tricks
from matches.sheet.steps import Step, parse_ruling_key
from matches.wording.faults import FAULTS, explain
from matches.wording.terms import announcement_name


def announcement_field(
    announcements: Iterable[Announcement], *, blank: bool = False, **options: Any
) -> forms.TypedChoiceField:
    def choices() -> list[tuple[str, str]]:
        named = [(each.value, capfirst(announcement_name(each))) for each in announcements]
        return [("", "—"), *named] if blank else named

    options.setdefault("required", not blank)
    return forms.TypedChoiceField(
        label=_("Call"),
        choices=choices,
        coerce=Announcement,
        error_messages={"invalid_choice": _("That cannot be called in this match.")},
        **options,
    )


class TricksForm(forms.Form):
    """A field for each seat, named by the seat's id so that it outlasts a change of order."""

    def __init__(self, data: Any, seats: Sequence[Seat]) -> None:
        super().__init__(data)
        self.seat_ids = tuple(seat.pk for seat in seats)
        self.trick_fields = [f"tricks-{seat}" for seat in self.seat_ids]
        for name in self.trick_fields:
            self.fields[name] = forms.IntegerField(
                required=False, error_messages={"invalid": FAULTS[Fault.TRICKS_RANGE]}
            )

    @property
    def counts(self) -> list[Any]:
        """As typed, by seat."""
        return [self[name].value() for name in self.trick_fields]

    @property
    def refusal(self) -> str:
        return " ".join(dict.fromkeys(str(e) for errors in self.errors.values() for e in errors))

    @property
    def is_scored(self) -> bool:
        return any(name in self.data for name in self.trick_fields)

    def parse_tricks(self) -> BySeat[int]:
        try:
            return complete_tricks([self.cleaned_data.get(name) for name in self.trick_fields])
        except RuleError as error:
            raise forms.ValidationError(explain(error)) from None


class StepForm(TricksForm):
    """A step to enter or to take back. Without tricks or a ruling, it is an announcement.

    `seen`, `rulings`, `passes`, `targets` and `note` say what the sender saw of the deal. If its
    rulings or targets have changed since, tricks are saved and the reply says so. An undo takes
    back nothing that its sender has not seen.
    """

    number = forms.IntegerField(min_value=1, max_value=MOST_DEALS)
    announcement = announcement_field(Announcement)
    ruling = forms.CharField(required=False)
    seen = forms.CharField(required=False)
    rulings = forms.CharField(required=False)
    passes = forms.IntegerField(min_value=0, required=False)
    targets = forms.CharField(required=False)
    note = forms.CharField(required=False, strip=False)
    reopen = forms.BooleanField(required=False)

    step: Step

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        line = Line(values["announcement"], self.parse_tricks() if self.is_scored else None)
        ruling = self._parse_ruling(line) if values["ruling"] else None
        self.step = Step(
            values["number"], line, self.seat_ids, values["seen"], values["passes"], ruling
        )

    def _parse_ruling(self, line: Line) -> Ruling:
        ruling = parse_ruling_key(self.cleaned_data["ruling"], self.seat_ids)
        if ruling is None or line.tricks or line.announcement is Announcement.PAS:
            raise forms.ValidationError(_("That ruling cannot be noted on this deal."))
        if ruling == Ruling(Foul.AGREED):
            raise forms.ValidationError(_("An agreement must move at least one trick."))
        try:
            check_rulings(line, [ruling])
        except RuleError as error:
            raise forms.ValidationError(explain(error)) from None
        return ruling
