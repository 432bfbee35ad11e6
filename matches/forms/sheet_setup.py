"""Who plays, in what order, and by which rules."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.actions.sheet.correcting import Setup
from matches.actions.sheet.lifecycle import Plan
from matches.models import Match
from matches.rules import HouseRules, RuleError
from matches.rules.names import clean_names
from matches.rules.seats import SEATS
from matches.wording.faults import explain

from .fields import NameField
from .house_rules import HouseRulesForm

NAME_FIELDS = tuple(f"name_{seat}" for seat in SEATS)


class PlayersForm(HouseRulesForm):
    name_0 = NameField(label=_("First player"))
    name_1 = NameField(label=_("Second player"))
    name_2 = NameField(label=_("Third player"))
    first_announcer = forms.TypedChoiceField(
        label=_("Who announces first, and needs 8?"),
        choices=list(enumerate((name_0.label, name_1.label, name_2.label))),
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
    )

    @staticmethod
    def choices_of(match: Match) -> dict[str, Any]:
        return {**dict(zip(NAME_FIELDS, match.names, strict=True)), **match.rules.as_dict()}

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in NAME_FIELDS]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in NAME_FIELDS]

    def clean(self) -> None:
        readable = [name for name in NAME_FIELDS if name in self.cleaned_data]
        try:
            clean_names(self.cleaned_data[name] for name in readable)
        except RuleError as error:
            self.add_error(readable[error.details["position"]], explain(error))


class NewSheetForm(PlayersForm):
    lot = forms.ChoiceField(
        label=_("The lot"),
        choices=[("draw", _("Draw it for us")), ("drawn", _("We drew it ourselves"))],
        initial="draw",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, last: Match | None) -> None:
        initial: dict[str, Any] = HouseRules().as_dict()
        if last:
            initial = self.choices_of(last) | {"lot": "draw" if last.by_lot else "drawn"}
        super().__init__(data, initial=initial)
        self.fields["first_announcer"].required = False
        self.fields["name_1"].label = _("Who sits on the first player’s right?")
        self.fields["name_2"].label = _("And on the second player’s right?")

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("lot") == "draw":
            self.cleaned_data["first_announcer"] = None
        elif self.cleaned_data.get("first_announcer", 0) is None:
            self.add_error("first_announcer", _("Choose who announces first."))

    @property
    def plan(self) -> Plan:
        return Plan(self.names, self.cleaned_data["first_announcer"], self.rules)


class SetupForm(PlayersForm):
    # Three people can sit round a table in only two ways.
    neighbour = forms.TypedChoiceField(
        label=_("Who sits on the first player’s right?"),
        help_text=_("Everyone keeps their tricks. Targets, scores and draws follow the new order."),
        choices=[(1, _("Second player")), (2, _("Third player"))],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, match: Match) -> None:
        initial = self.choices_of(match) | {"first_announcer": match.first_announcer}
        super().__init__(data, initial=initial)

    @property
    def setup(self) -> Setup:
        order = (0, 1, 2) if self.cleaned_data["neighbour"] == 1 else (0, 2, 1)
        return Setup(self.names, order, self.cleaned_data["first_announcer"], self.rules)
