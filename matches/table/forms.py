"""Opening a table, and taking a seat at one."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.bots import Level
from matches.core.display.standings import sides_for
from matches.core.forms.fields import NameField
from matches.core.forms.house_rules import HouseRulesForm, initial_for
from matches.wording.table import LEVEL_NAMES

from .choices import BotChoice, describe_levels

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
        """In playing order."""
        chosen = (self.cleaned_data[side] for side in sides_for(self.rules)[1:])
        return [None if each == FRIEND else Level(each) for each in chosen]


class BotChoiceForm(HouseRulesForm):
    level = forms.ChoiceField(label=_("Bots"), widget=forms.RadioSelect)

    def __init__(self, data: Any, last: BotChoice) -> None:
        self._levels = {str(level): [level, level] for level in Level}
        # Bots of two levels stay on offer for as long as they are the choice.
        key = "+".join(dict.fromkeys(last.levels))
        self._levels[key] = last.levels
        super().__init__(data, initial=initial_for(last.rules) | {"level": key})
        field = self.fields["level"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, describe_levels(levels)) for key, levels in self._levels.items()]

    @property
    def choice(self) -> BotChoice:
        return BotChoice(self.rules, self._levels[self.cleaned_data["level"]])


class FillWithBotsForm(forms.Form):
    level = forms.TypedChoiceField(
        label=_("Tired of waiting?"),
        choices=list(LEVEL_NAMES.items()),
        coerce=Level,
        initial=Level.CLUB,
        widget=forms.RadioSelect,
    )
