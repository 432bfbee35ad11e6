"""Who plays, in what order, and by which rules."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.core.forms.fields import NameField, check_looks_different
from matches.core.forms.house_rules import HouseRulesForm, initial_for, local_game
from matches.models import Match
from matches.rules import HouseRules, Targets
from matches.rules.seats import SEATS
from matches.sheet.actions.lifecycle import Plan

NAME_FIELDS = tuple(f"name_{seat}" for seat in SEATS)
_LONGEST_WAIT = timedelta(days=400)


class PlayersForm(HouseRulesForm):
    name_0 = NameField(label=_("First player"))
    name_1 = NameField(label=_("Second player"))
    name_2 = NameField(label=_("Third player"))
    first_announcer = forms.TypedChoiceField(
        choices=list(enumerate((name_0.label, name_1.label, name_2.label))),
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        question = _("Who calls trumps first, and needs %(target)s?")
        self.fields["first_announcer"].label = self.following(
            "targets",
            {t: question % {"target": HouseRules(targets=t).target_list[0]} for t in Targets},
        )

    def _by_direction(self, right: str, left: str) -> SafeString:
        return self.following("clockwise", {False: right, True: left})

    @property
    def neighbour_question(self) -> SafeString:
        """Asks for whoever plays after the first player."""
        return self._by_direction(
            gettext("Who sits on the first player’s right?"),
            gettext("Who sits on the first player’s left?"),
        )

    @property
    def direction(self) -> SafeString:
        return self._by_direction(
            gettext("Play goes to the right, counter-clockwise."),
            gettext("Play goes to the left, clockwise."),
        )

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in NAME_FIELDS]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in NAME_FIELDS]

    def clean(self) -> None:
        super().clean()
        earlier: list[str] = []
        for field in NAME_FIELDS:
            if name := self.cleaned_data.get(field):
                try:
                    check_looks_different(name, self._names_to_compare(name, earlier))
                except forms.ValidationError as error:
                    self.add_error(field, error)
                earlier.append(name)

    def _names_to_compare(self, name: str, earlier: Sequence[str]) -> Sequence[str]:
        return earlier


class NewSheetForm(PlayersForm):
    lot = forms.ChoiceField(
        label=_("Drawing lots"),
        choices=[("draw", _("Draw for us")), ("drawn", _("We drew already"))],
        initial="draw",
        widget=forms.RadioSelect,
    )
    # For a start that may have to wait for a connection: the device's lot, and the seconds since.
    drawn_lot = forms.TypedChoiceField(
        choices=[(seat, seat) for seat in SEATS],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.HiddenInput,
    )
    waited = forms.IntegerField(min_value=0, required=False)

    def __init__(self, data: Any, last: Match | None) -> None:
        initial = initial_for(local_game().rules)
        if last:
            initial = dict(zip(NAME_FIELDS, last.names, strict=True)) | initial_for(last.rules)
            initial["lot"] = "draw" if last.by_lot else "drawn"
        super().__init__(data, initial)
        self.fields["first_announcer"].required = False
        self.fields["name_1"].label = self.neighbour_question
        self.fields["name_2"].label = self._by_direction(
            gettext("And on the second player’s right?"),
            gettext("And on the second player’s left?"),
        )

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("lot") == "draw":
            self.cleaned_data["first_announcer"] = None
        elif self.cleaned_data.get("first_announcer", 0) is None:
            self.add_error("first_announcer", _("Choose who calls trumps first."))

    @property
    def plan(self) -> Plan:
        values, waited = self.cleaned_data, self.cleaned_data["waited"] or 0
        return Plan(
            self.names,
            values["first_announcer"],
            self.rules,
            values["drawn_lot"],
            # Any longer, and the device's clock was reset meanwhile.
            timedelta(seconds=waited if waited < _LONGEST_WAIT.total_seconds() else 0),
        )
