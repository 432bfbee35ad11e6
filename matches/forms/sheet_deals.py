"""One deal: the next step, or a correction."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from matches.actions.sheet.correcting import Correction
from matches.actions.sheet.entering import Step
from matches.models import Deal, Seat
from matches.records import MAX_NOTE_LENGTH, clean_note
from matches.rules import Announcement, Fault, Line, Passes, RuleError, Standings
from matches.rules.announcements import CONTRACTS
from matches.rules.seats import BySeat
from matches.rules.standings import DEALS_IN_MATCH, complete_tricks
from matches.wording.faults import FAULTS, explain
from matches.wording.terms import announcement_name


def announcement_field(
    announcements: Iterable[Announcement], *, required: bool = True, **options: Any
) -> forms.TypedChoiceField:
    def choices() -> list[tuple[str, str]]:
        named = [(each.value, capfirst(announcement_name(each))) for each in announcements]
        return named if required else [("", "—"), *named]

    return forms.TypedChoiceField(
        label=_("Announcement"),
        choices=choices,
        coerce=Announcement,
        required=required,
        **options,
    )


class TricksForm(forms.Form):
    """A field for each seat, named by the seat's id so that it outlasts a change of order."""

    def __init__(self, data: Any, seats: Sequence[Seat]) -> None:
        super().__init__(data)
        self.trick_fields = [seat_field(seat) for seat in seats]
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

    def judge_tricks(self) -> BySeat[int]:
        try:
            return complete_tricks([self.cleaned_data.get(name) for name in self.trick_fields])
        except RuleError as error:
            raise forms.ValidationError(explain(error)) from None


def seat_field(seat: Seat) -> str:
    return f"tricks-{seat.pk}"


class StepForm(TricksForm):
    """Without any tricks field, it holds an announcement alone."""

    number = forms.IntegerField(min_value=1, max_value=DEALS_IN_MATCH)
    announcement = announcement_field(Announcement)
    insist = forms.BooleanField(required=False)

    step: Step

    def clean(self) -> None:
        if self.errors:
            return
        scored = any(name in self.data for name in self.trick_fields)
        line = Line(self.cleaned_data["announcement"], self.judge_tricks() if scored else None)
        self.step = Step(self.cleaned_data["number"], line)


class CorrectionForm(TricksForm):
    """Has fields only for what the deal already says, and for its passes and note."""

    announcement = announcement_field(CONTRACTS, widget=forms.RadioSelect)
    note = forms.CharField(label=_("Note"), max_length=MAX_NOTE_LENGTH, required=False)

    correction: Correction

    def __init__(
        self, data: Any, seats: Sequence[Seat], standings: Standings, entries: Sequence[Deal]
    ) -> None:
        super().__init__(data, seats)
        last = entries[-1]
        self.row = standings.rows[last.position]
        self.has_contract = self.row.announcement is not Announcement.PAS
        self.has_cards = bool(last.cards)
        passes = len(entries) - self.has_contract
        self.initial = {
            "announcement": self.row.announcement,
            "passes": passes,
            "note": last.note,
            **dict(zip(self.trick_fields, self.row.tricks or (), strict=False)),
        }
        if self.has_cards or not self.has_contract:
            del self.fields["announcement"]
        if standings.rules.passes is not Passes.NONE:
            most = max(passes + 1, 3) if standings.rules.passes is Passes.UNLIMITED else 1
            self.fields["passes"] = forms.TypedChoiceField(
                label=_("Was pas said in this deal?"),
                choices=[(0, _("No pas")), (1, _("Pas"))]
                + [(count, f"{count}×") for count in range(2, most + 1)],
                coerce=int,
                widget=forms.RadioSelect,
            )

    @property
    def has_tricks(self) -> bool:
        return bool(self.row.tricks) and not self.has_cards

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        line = Line(
            values.get("announcement", self.row.announcement),
            self.judge_tricks() if self.has_tricks else self.row.tricks,
        )
        self.correction = Correction(
            self.row.number,
            line if self.has_contract else None,
            values.get("passes", 0),
            clean_note(values["note"]),
        )
