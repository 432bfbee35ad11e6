"""The deals of a paper sheet, typed in all at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.models import Seat
from matches.records.sheet_cells import MINUS_SIGNS
from matches.rules import Announcement, Fault, Line, Passes, RuleError, Standings
from matches.rules.corrections import contract_in, passes_in, tricks_behind
from matches.rules.house import MOST_DEALS
from matches.rules.rulings import Rulings, apply_rulings, before_rulings
from matches.rules.seats import SEATS
from matches.rules.standings import complete_tricks
from matches.sheet.actions.entering import Paper
from matches.sheet.steps import Step, line_key
from matches.wording.faults import explain
from matches.wording.names import short_names
from matches.wording.rulings import describe_ruling

from .deals import announcement_field
from .edits import Edit, Values

PAS = Line(Announcement.PAS)
KEEP_SAVED = "saved"
# The longest named game that has a last deal. A longer sheet is typed in by stretches.
MOST_ROWS = 18


def paper_values(standings: Standings, seats: Sequence[Seat]) -> Values:
    """Where the paper takes over from the sheet."""
    return {
        "seats": [seat.pk for seat in seats],
        "first": seats[standings.first_announcer].pk,
        "number": standings.number,
        "contract": standings.contract or "",
        "passes": passes_in(standings, standings.number),
    }


class CountField(forms.IntegerField):
    """A text field, because a browser's number field silently drops a true minus sign."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        return super().to_python("".join((value or "").translate(MINUS_SIGNS).split()))


@dataclass
class PaperRow:
    number: int
    # For each choice of first announcer, and for the present one.
    announcers: list[str]
    announcer: str
    announcement: forms.BoundField
    pas: forms.BoundField | None
    counts: list[forms.BoundField]
    # The rulings that are noted on its deal, in words.
    rulings: list[str]
    # What another device has entered since the form was opened; and, if it is in the way, the
    # typed line and the choice between the two.
    saved: Line | None = None
    mine: Line | None = None
    choice: forms.BoundField | None = None


class PaperForm(forms.Form):
    """A row for each deal that was still to come. Its errors stand with the row's announcement.

    Its columns stay in the order in which the seats were when it was opened.
    """

    numbers = forms.ChoiceField(
        label=_("The numbers on the paper are"),
        choices=[("tricks", _("Tricks: 9, 4, 3")), ("scores", _("Scores: +1, −1, 0"))],
        initial="tricks",
        widget=forms.RadioSelect,
    )
    keep_scores = forms.BooleanField(required=False)
    reopen = forms.BooleanField(required=False)

    def __init__(
        self,
        data: Any,
        edit: Edit,
        standings: Standings,
        seats: Sequence[Seat],
        rulings: Mapping[int, Rulings],
    ) -> None:
        """`rulings` is by the number of the deal."""
        seen = edit.seen
        super().__init__(data, initial={f"announcement-{seen['number']}": seen["contract"]})
        self.edit, self.standings, self.steps = edit, standings, list[Step]()
        self.rulings = rulings
        self.seat_ids = tuple(seat.pk for seat in seats)
        self.names = [seat.name for seat in seats]
        self.labels = short_names(self.names)
        # The present seat of each column.
        self.columns = [self.seat_ids.index(seat) for seat in seen["seats"]]
        question = _("Who called trumps first, and needed %(target)s?")
        self.fields["first"] = forms.TypedChoiceField(
            label=question % {"target": standings.rules.target_list[0]},
            choices=[(self.seat_ids[seat], self.labels[seat]) for seat in self.columns],
            coerce=int,
            initial=seen["first"],
            required=False,
            widget=forms.RadioSelect,
        )
        # A row that was sent stays, even if the match has been shortened since.
        sent = [n for n in range(1, MOST_DEALS + 1) if f"announcement-{n}" in self.data]
        start = min([standings.number, *sent])
        last = max([start, min(start + MOST_ROWS - 1, standings.rules.most_deals), *sent])
        self.rows = [self._add_row(number) for number in range(start, last + 1)]
        self.has_more_deals = last < standings.rules.most_deals

    def _add_row(self, number: int) -> PaperRow:
        def add(name: str, field: forms.Field) -> forms.BoundField:
            self.fields[f"{name}-{number}"] = field
            return self[f"{name}-{number}"]

        def announcer(first: int) -> str:
            return self.labels[replace(self.standings, first_announcer=first).announcer_of(number)]

        rules = self.standings.rules
        said = number == self.edit.seen["number"] and self.edit.seen["passes"] > 0
        pas = forms.BooleanField(required=False, initial=said, disabled=said)
        chosen = [seat for seat in SEATS if str(self.seat_ids[seat]) == str(self["first"].value())]
        return PaperRow(
            number,
            [announcer(seat) for seat in self.columns],
            announcer(chosen[0] if chosen else self.standings.first_announcer),
            add("announcement", announcement_field(rules.contract_list, blank=True)),
            None if rules.passes is Passes.NONE else add("pas", pas),
            [
                add(f"count-{column}", CountField(label=self.labels[seat], required=False))
                for column, seat in enumerate(self.columns)
            ],
            [describe_ruling(each, self.labels) for each in self.rulings.get(number, ())],
        )

    @property
    def paper(self) -> Paper:
        first = self.seat_ids.index(self.edit.merged["first"])
        return Paper(
            self.steps, first, self.cleaned_data["keep_scores"], self.cleaned_data["reopen"]
        )

    def clean(self) -> None:
        if self.errors:
            return
        self.edit = self.edit.typed(
            {"first": self.cleaned_data["first"] or self.edit.seen["first"]}
        )
        if self.edit.collisions:
            self._confirm_first_announcer()
            return
        earlier = [row.number < self.rows[0].number for row in self.standings.rows]
        first = self.seat_ids.index(self.edit.merged["first"])
        sheet = Standings(self.standings.rules, first, self.standings.lines[: sum(earlier)])
        typed = False
        for row in self.rows:
            try:
                steps = self._typed_in(row, sheet)
                typed = typed or bool(steps)
                sheet = self._after(row, self._merge_row(row, steps), sheet)
            except (RuleError, forms.ValidationError) as error:
                self.add_error(row.announcement.name, self._explain(error))
                return
        if not typed and not self.edit.changes("first"):
            raise forms.ValidationError(_("Fill in at least one deal."))

    def _confirm_first_announcer(self) -> None:
        edit, name = self.edit, self.names[self.standings.first_announcer]
        refusal = _("Another device says that %(name)s called first. Save again if you are right.")
        self.add_error("first", refusal % {"name": name})
        self.edit = replace(
            edit, seen=edit.seen | {"first": edit.saved["first"]}, seen_is_unknown=False
        )

    def _typed_in(self, row: PaperRow, sheet: Standings) -> list[Step]:
        values, seen = self.cleaned_data, self.edit.seen
        contract = (
            seen["contract"]
            if row.number == seen["number"] and not self.edit.seen_is_unknown
            else ""
        )
        has_pas = row.pas is not None and values[row.pas.name] and not row.pas.field.disabled
        lines = [PAS] if has_pas else []
        announcement, counts = values[row.announcement.name], self._tricks_in(row, sheet)
        if any(count is not None for count in counts):
            if not announcement:
                raise RuleError(Fault.NOT_ANNOUNCED)
            lines.append(Line(announcement, complete_tricks(counts)))
        elif announcement and announcement != contract:
            lines.append(Line(announcement))
        return [Step(row.number, line, self.seat_ids, contract) for line in lines]

    def _tricks_in(self, row: PaperRow, sheet: Standings) -> list[int | None]:
        fields = [row.counts[self.columns.index(seat)] for seat in SEATS]
        counts = [self.cleaned_data[field.name] for field in fields]
        if self.cleaned_data["numbers"] == "scores":
            if not (contract := self.cleaned_data[row.announcement.name]):
                return counts
            targets = sheet.rules.targets_for(sheet.announcer_of(row.number), contract)
            return [
                None if count is None else tricks_behind(count, target, contract)
                for count, target in zip(counts, targets, strict=True)
            ]
        typed = "".join(field.data or "" for field in fields).translate(MINUS_SIGNS)
        if "+" in typed or "-" in typed:
            raise forms.ValidationError(_("Tricks have no sign. For scores, choose Scores above."))
        return counts

    def _saved_line(self, row: PaperRow) -> Line | None:
        """With its tricks as they lay."""
        line = contract_in(self.standings, row.number)
        return line and before_rulings(line, self.rulings.get(row.number, ()))

    def _merge_row(self, row: PaperRow, steps: Sequence[Step]) -> list[Step]:
        """The row's steps to save. If another device saved its deal, the keeper must choose."""
        saved, seen = self._saved_line(row), self.edit.seen
        key = line_key(saved, self.seat_ids)
        if key != (seen["contract"] if row.number == seen["number"] else ""):
            row.saved = saved
        new = [
            step
            for step in steps
            if not step.is_already_saved(saved, passes_in(self.standings, row.number))
        ]
        if all(step.fits(saved) for step in new):
            return new
        # The choice names the saved line, so it has to be made again if that changes again.
        name, mine = f"keep-{row.number}", f"instead of {key}"
        self.fields[name] = forms.ChoiceField(
            label=_("Another device has changed this deal. Which is right?"),
            choices=[(mine, _("Mine")), (KEEP_SAVED, _("The sheet’s"))],
            widget=forms.RadioSelect,
        )
        row.saved, row.mine, row.choice = saved, steps[-1].line, self[name]
        if self.data.get(name) not in (mine, KEEP_SAVED):
            self.add_error(name, _("Choose one of the two."))
        return [] if self.data.get(name) == KEEP_SAVED else new

    def _after(self, row: PaperRow, steps: Sequence[Step], sheet: Standings) -> Standings:
        """The sheet with this deal, as it will be once the steps are taken."""
        contract, passes = contract_in(self.standings, row.number), []
        for step in steps:
            if step.line == PAS:
                passes.append(PAS)
            else:
                saved = self._saved_line(row)
                line = step.line._replace(tricks=step.line.tricks or (saved and saved.tricks))
                rulings, announcer = (
                    self.rulings.get(row.number, ()),
                    sheet.announcer_of(row.number),
                )
                contract, _applied = apply_rulings(line, rulings, sheet.rules, announcer)
        passes += [PAS] * passes_in(self.standings, row.number)
        lines = [*passes, contract] if contract else passes
        if lines and row.number != sheet.number:
            sheet.check_between_deals()
            raise RuleError(Fault.DEAL_UNFINISHED)
        for line in lines:
            sheet = sheet.add(line)
        self.steps += steps
        return sheet

    def _explain(self, error: RuleError | forms.ValidationError) -> str | forms.ValidationError:
        if isinstance(error, forms.ValidationError):
            return error
        miscounted = error.fault in (Fault.TRICKS_RANGE, Fault.TRICKS_SUM)
        if miscounted and self.cleaned_data["numbers"] == "scores":
            return str(_("Give at least two scores. They must fit the targets and add up to 0."))
        return explain(error, self.names)
