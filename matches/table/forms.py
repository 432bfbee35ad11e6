"""Opening a table, and taking a seat at one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.bots import Level
from matches.core.display.standings import sides_for
from matches.core.forms.fields import NameField, check_looks_different
from matches.core.forms.house_rules import HouseRulesForm
from matches.rules import HouseRules
from matches.wording.games import describe_length
from matches.wording.table import LEVEL_NAMES

from .choices import Choices

FRIEND = "friend"
SHORT_MATCHES = (3, 9)


def _seat_field(label: Any) -> forms.ChoiceField:
    choices = [(FRIEND, _("Friend")), *LEVEL_NAMES.items()]
    return forms.ChoiceField(label=label, choices=choices, initial=FRIEND, widget=forms.RadioSelect)


class NewTableForm(HouseRulesForm):
    name = NameField(label=_("Your name"))
    right = _seat_field(_("On your right"))
    left = _seat_field(_("On your left"))

    @property
    def others(self) -> list[Level | None]:
        """In playing order."""
        chosen = (self.cleaned_data[side] for side in sides_for(self.rules)[1:])
        return [None if each == FRIEND else Level(each) for each in chosen]


class QuickTableForm(forms.Form):
    """On the home page. Left alone, it brings the last table back with bots in both seats."""

    def __init__(self, last: Choices, data: Any = None) -> None:
        short = [replace(last.rules, deals=count) for count in SHORT_MATCHES]
        by_length = {each.most_deals: each for each in (*short, last.at_own_length, last.rules)}
        self._last, self._lengths = last, {str(n): by_length[n] for n in sorted(by_length)}
        first, second = last.levels
        initial = {"level": first if first == second else "", "length": last.rules.most_deals}
        super().__init__(data, initial=initial)
        mixed = [] if first == second else [("", f"{LEVEL_NAMES[first]} + {LEVEL_NAMES[second]}")]
        self.fields["level"] = forms.TypedChoiceField(
            label=_("Bots"), choices=[*mixed, *LEVEL_NAMES.items()], coerce=Level, required=False
        )
        choices = [(count, describe_length(rules)) for count, rules in self._lengths.items()]
        self.fields["length"] = forms.ChoiceField(
            label=_("Length"), choices=choices, required=False
        )

    @property
    def rules(self) -> HouseRules:
        return self._lengths.get(self.cleaned_data["length"], self._last.rules)

    @property
    def levels(self) -> list[Level]:
        chosen = self.cleaned_data["level"]
        return [chosen, chosen] if chosen else self._last.levels


class TakeSeatForm(forms.Form):
    name = NameField(label=_("Your name"))

    def __init__(self, *args: Any, seated: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seated = seated

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_looks_different(name, self.seated)
        return name


class FillWithBotsForm(forms.Form):
    level = forms.TypedChoiceField(
        label=_("Tired of waiting?"),
        choices=list(LEVEL_NAMES.items()),
        coerce=Level,
        initial=Level.CLUB,
        widget=forms.RadioSelect,
    )
