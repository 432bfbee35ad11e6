"""Opening a table, and taking a seat at one."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.bots import Level
from matches.core.house_rules_form import HouseRulesForm
from matches.core.name_field import NameField, check_looks_different
from matches.rules.names import same_name
from matches.wording.table import LEVEL_NAMES

FRIEND = "friend"


def _seat_field(label: Any) -> forms.ChoiceField:
    choices = [(FRIEND, _("Friend")), *LEVEL_NAMES.items()]
    return forms.ChoiceField(label=label, choices=choices, initial=FRIEND, widget=forms.RadioSelect)


class NewTableForm(HouseRulesForm):
    name = NameField(label=_("Your name"))
    right = _seat_field(_("On your right"))
    left = _seat_field(_("On your left"))

    @property
    def others(self) -> list[Level | None]:
        """In playing order: the next player sits on your right."""
        chosen = (self.cleaned_data["right"], self.cleaned_data["left"])
        return [None if each == FRIEND else Level(each) for each in chosen]


class TakeSeatForm(forms.Form):
    name = NameField(label=_("Your name"))

    def __init__(self, *args: Any, seated: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seated = seated

    def clean_name(self) -> str:
        # The very same name may be that of a seat which is kept free for this guest.
        name: str = self.cleaned_data["name"]
        check_looks_different(name, [each for each in self.seated if not same_name(each, name)])
        return name


class FillWithBotsForm(forms.Form):
    level = forms.TypedChoiceField(
        label=_("Not waiting any longer?"),
        choices=list(LEVEL_NAMES.items()),
        coerce=Level,
        initial=Level.CLUB,
        widget=forms.RadioSelect,
    )
