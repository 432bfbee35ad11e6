"""Correcting one deal: its contract, tricks, rulings, passes and notes."""

from collections.abc import Sequence
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.core.forms.fields import UncutCharField
from matches.models import Deal, Seat
from matches.records import MAX_NOTE_LENGTH, clean_note
from matches.rules import Announcement, Fault, HouseRules, Line, Passes, Standings
from matches.rules.corrections import contract_in, passes_in
from matches.rules.rulings import MOST_RULINGS, PENALTIES, Foul, Ruling, Rulings
from matches.rules.seats import by_seat
from matches.rules.standings import TRICKS_IN_DEAL
from matches.sheet.actions.correcting import Correction
from matches.sheet.steps import parse_ruling_key, ruling_key
from matches.wording.faults import FAULTS
from matches.wording.names import short_names
from matches.wording.rulings import describe_ruling
from matches.wording.terms import announcement_name, signed

from .deals import TricksForm, announcement_field
from .edits import Collision, Edit, Values

_CONTRACT = ("announcement", "tricks")
_RULING_FIELDS = [f"ruling-{index}" for index in range(MOST_RULINGS)]


def _pas_note(index: int) -> str:
    return f"pas-note-{index}"


def deal_values(
    standings: Standings, seats: Sequence[Seat], number: int, entries: Sequence[Deal]
) -> Values:
    """What the sheet says of a deal, whose `entries` these are. Its tricks are as they lay."""
    line, passes = contract_in(standings, number), passes_in(standings, number)
    values: Values = {_pas_note(index): pas.note for index, pas in enumerate(entries[:passes])}
    if line and entries:
        tricks = {str(seat.pk): line.tricks[seat.index] for seat in seats} if line.tricks else None
        values |= {"announcement": line.announcement, "tricks": tricks, "note": entries[-1].note}
        seat_ids = [seat.pk for seat in seats]
        values["rulings"] = [ruling_key(each, seat_ids) for each in entries[-1].rulings]
    return values | {"passes": passes}


class CorrectionForm(TricksForm):
    """Has fields only for what the deal says. The note of its last entry is called `note`."""

    def __init__(
        self,
        data: Any,
        edit: Edit,
        seats: Sequence[Seat],
        rules: HouseRules,
        noted: Rulings,
        *,
        has_cards: bool,
    ) -> None:
        super().__init__(data, seats)
        self.edit, self.seats, self.rules, self.has_cards = edit, seats, rules, has_cards
        self.noted = noted
        self.names = short_names([seat.name for seat in seats])
        self.collisions: list[Collision] = []
        self.ruling_fields: list[forms.BoundField] = []
        self.moved_fields: list[forms.BoundField] = []
        shown = edit.mine
        # A form that is shown again after a refusal may hold a contract that the sheet has lost.
        has_contract = shown.get("announcement") or "announcement" in self.data
        self.has_tricks = bool(shown.get("tricks") or self.is_scored) and not has_cards
        self.initial = {
            **shown,
            **{f"tricks-{seat}": count for seat, count in (shown.get("tricks") or {}).items()},
        }
        if has_contract and not has_cards:
            self.fields["announcement"] = announcement_field(
                rules.contract_list, widget=forms.RadioSelect, required=False
            )
            self._add_rulings(shown.get("rulings") or [])
        if rules.passes is not Passes.NONE:
            most = max(shown["passes"] + 2, 3) if rules.passes is Passes.UNLIMITED else 1
            self.fields["passes"] = forms.TypedChoiceField(
                label=_("Did the caller pass in this deal?"),
                choices=[(count, _passes_text(count)) for count in range(most + 1)],
                coerce=int,
                widget=forms.RadioSelect,
            )
        self._add_notes(shown["passes"], has_contract=bool(has_contract))

    def _ruling(self, key: str) -> Ruling | None:
        """A saved ruling keeps what its key does not say."""
        saved = (each for each in self.noted if ruling_key(each, self.seat_ids) == key)
        return next(saved, None) or parse_ruling_key(key, self.seat_ids)

    def _add_rulings(self, keys: Sequence[str]) -> None:
        """A list to choose from for each ruling and for one more, and a new agreement's moves."""
        # After a refusal, the form that is sent holds rulings that the sheet does not.
        posted = [self.data[name] for name in _RULING_FIELDS if name in self.data]
        offered = [*filter(None, map(self._ruling, [*keys, *posted])), *PENALTIES]
        choices = {ruling_key(r, self.seat_ids): describe_ruling(r, self.names) for r in offered}
        for name, key in zip(_RULING_FIELDS, posted or [*keys, ""], strict=False):
            self.initial[name] = key
            self.fields[name] = forms.ChoiceField(
                label=_("Ruling") if key else _("Add a foul"),
                choices={"": _("Remove this ruling") if key else "—"} | choices,
                required=False,
            )
            self.ruling_fields.append(self[name])
        for seat, label in zip(self.seat_ids, self.names, strict=True):
            self.fields[f"moved-{seat}"] = forms.TypedChoiceField(
                label=label,
                choices=[(n, signed(n)) for n in range(TRICKS_IN_DEAL, -TRICKS_IN_DEAL - 1, -1)],
                coerce=int,
                initial=0,
                required=False,
            )
            self.moved_fields.append(self[f"moved-{seat}"])

    @property
    def shows_rulings(self) -> bool:
        fields = (*self.ruling_fields, *self.moved_fields)
        return len(self.ruling_fields) > 1 or any(
            f.value() not in (None, "", 0, "0") for f in fields
        )

    def _typed_rulings(self) -> list[str]:
        keys = [self.cleaned_data[field.name] for field in self.ruling_fields]
        moved = by_seat(self.cleaned_data[field.name] or 0 for field in self.moved_fields)
        if sum(moved):
            raise forms.ValidationError(str(FAULTS[Fault.RULING_SUM]) % {"total": sum(moved)})
        if any(moved):
            keys.append(ruling_key(Ruling(Foul.AGREED, moved=moved), self.seat_ids))
        chosen = list(filter(None, keys))
        return chosen if chosen == self.edit.seen.get("rulings") else list(dict.fromkeys(chosen))

    def _add_notes(self, passes: int, *, has_contract: bool) -> None:
        posted = sum(name.startswith("pas-note-") for name in self.data)
        keys = [_pas_note(index) for index in range(max(passes, posted))]
        keys += ["note"] * has_contract
        self.note_keys = dict(zip([*keys[:-1], "note"], keys, strict=False))
        for name, key in self.note_keys.items():
            self.initial[name] = self.edit.mine.get(key)
            self.fields[name] = UncutCharField(
                label=_("Note") if key == "note" else _("Note on the pass"),
                max_length=MAX_NOTE_LENGTH,
                required=False,
            )

    @property
    def note_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.note_keys]

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        typed: Values = {key: clean_note(values[name]) for name, key in self.note_keys.items()}
        if values.get("announcement"):
            typed["announcement"] = values["announcement"]
        if self.has_tricks:
            typed["tricks"] = dict(zip(map(str, self.seat_ids), self.parse_tricks(), strict=True))
        if self.ruling_fields and self.ruling_fields[0].name in self.data:
            typed["rulings"] = self._typed_rulings()
        if "passes" in values:
            typed["passes"] = values["passes"]
        edit = self.edit.typed(typed)
        self.edit = edit.relying_on(*_relied_on(edit))

    def correction(self, number: int) -> Correction:
        values = self.edit.merged
        line = None
        if announcement := values.get("announcement"):
            tricks = values.get("tricks")
            counts = by_seat(tricks[str(seat)] for seat in self.seat_ids) if tricks else None
            line = Line(Announcement(announcement), counts)
        pas_notes = [values.get(_pas_note(index)) or "" for index in range(values["passes"])]
        rulings = None
        if self.edit.changes("rulings") or not self.edit.saved.get("announcement"):
            rulings = tuple(filter(None, map(self._ruling, values.get("rulings") or ())))
        return Correction(number, line, pas_notes, values.get("note") or "", rulings)

    def rebased_form(self) -> Self:
        """A new form to show after a refusal: the edits, applied to the deal as it is now."""
        edit = self.edit
        form = type(self)(
            None, edit.rebased(), self.seats, self.rules, self.noted, has_cards=self.has_cards
        )
        form.collisions = [self._describe_collision(key) for key in edit.collisions]
        return form

    def _describe_collision(self, key: str) -> Collision:
        def text(values: Values) -> str:
            value = values.get(key)
            if key == "passes":
                return _passes_text(value or 0)
            if value and key == "announcement":
                return announcement_name(Announcement(value))
            if value and key == "tricks":
                return " / ".join(str(value[str(seat)]) for seat in self.seat_ids)
            if value and key == "rulings":
                rulings = filter(None, map(self._ruling, value))
                return "; ".join(describe_ruling(each, self.names) for each in rulings)
            return value or "—"

        labels = {
            "announcement": _("Call"),
            "tricks": _("Tricks"),
            "passes": _("Pass"),
            "rulings": _("Rulings"),
        }
        label = labels.get(key, _("Note") if key == "note" else _("Note on the pass"))
        return Collision(str(label), text(self.edit.mine), text(self.edit.saved))


def _relied_on(edit: Edit) -> list[str]:
    """The unedited keys that the edit depends on, such as the contract under edited tricks."""
    keys: list[str] = []
    if not edit.saved.get("announcement") and any(
        map(edit.changes, (*_CONTRACT, "note", "rulings"))
    ):
        keys += _CONTRACT
    kept, saved = edit.mine["passes"], edit.saved["passes"]
    if any(edit.changes(_pas_note(index)) for index in range(saved, kept)):
        keys.append("passes")
    if edit.changes("passes"):
        keys += map(_pas_note, range(kept, saved))
    return keys


def _passes_text(count: int) -> str:
    return str({0: _("No pass"), 1: _("Pass")}.get(count, f"{count}×"))
