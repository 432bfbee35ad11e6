"""The deals of a paper sheet, typed in all at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.actions.sheet.entering import Step
from matches.rules import Announcement, Fault, Line, Passes, RuleError, Standings
from matches.rules.announcements import CONTRACTS
from matches.rules.corrections import tricks_behind, without_open_deal
from matches.rules.seats import SEATS
from matches.rules.standings import DEALS_IN_MATCH, complete_tricks
from matches.wording.faults import explain

from .sheet_deals import announcement_field


class PaperRow(NamedTuple):
    number: int
    announcer: str
    announcement: forms.BoundField
    pas: forms.BoundField | None
    counts: list[forms.BoundField]


class PaperForm(forms.Form):
    """A row for each deal still to come. Its errors stand with the row's announcement."""

    numbers = forms.ChoiceField(
        label=_("The numbers on the paper are"),
        choices=[("tricks", _("Tricks: 9, 4, 3")), ("scores", _("Scores: +1, −1, 0"))],
        initial="tricks",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, standings: Standings, names: Sequence[str]) -> None:
        super().__init__(data, initial={f"announcement-{standings.number}": standings.contract})
        self.names = names
        self.start = without_open_deal(standings)
        self.steps: list[Step] = []
        self.rows = [self._add_row(n) for n in range(standings.number, DEALS_IN_MATCH + 1)]

    def _add_row(self, number: int) -> PaperRow:
        def add(name: str, field: forms.Field) -> forms.BoundField:
            self.fields[f"{name}-{number}"] = field
            return self[f"{name}-{number}"]

        has_pas = self.start.rules.passes is not Passes.NONE
        return PaperRow(
            number,
            self.names[self.start.announcer_of(number)],
            add("announcement", announcement_field(CONTRACTS, required=False)),
            add("pas", forms.BooleanField(required=False)) if has_pas else None,
            [
                add(f"count-{seat}", forms.IntegerField(label=self.names[seat], required=False))
                for seat in SEATS
            ],
        )

    def clean(self) -> None:
        if self.errors:
            return
        standings = self.start
        for row in self.rows:
            try:
                for line in self._lines(row, standings):
                    standings = standings.add(line)
                    self.steps.append(Step(row.number, line))
            except RuleError as error:
                self.add_error(row.announcement.name, self._explain(error))
                return
        if not self.steps:
            raise forms.ValidationError(_("Fill in at least one deal."))

    def _lines(self, row: PaperRow, standings: Standings) -> list[Line]:
        values = self.cleaned_data
        lines = [Line(Announcement.PAS)] if row.pas is not None and values[row.pas.name] else []
        counts = [values[field.name] for field in row.counts]
        scored = any(count is not None for count in counts)
        if values["numbers"] == "scores":
            counts = [
                None if count is None else tricks_behind(count, target)
                for count, target in zip(counts, standings.targets, strict=True)
            ]
        announcement = values[row.announcement.name]
        if (lines or scored or announcement) and row.number != standings.number:
            raise RuleError(Fault.DEAL_UNFINISHED)
        if announcement:
            lines.append(Line(announcement, complete_tricks(counts) if scored else None))
        elif scored:
            raise RuleError(Fault.NOT_ANNOUNCED)
        return lines

    def _explain(self, error: RuleError) -> str:
        miscounted = error.fault in (Fault.TRICKS_RANGE, Fault.TRICKS_SUM)
        if miscounted and self.cleaned_data["numbers"] == "scores":
            return str(_("Give at least two scores. They must fit the targets and add up to 0."))
        return explain(error, self.names)
