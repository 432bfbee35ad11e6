"""Choosing bots, and a pace."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext_lazy as _

from matches.bots import Level
from matches.core.forms.house_rules import HouseRulesForm, initial_for
from matches.core.storage.writing import RefusedError
from matches.models import Match
from matches.rules.seats import SEATS
from matches.wording.table import LEVEL_NAMES

from .choices import BotChoice, describe_levels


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
    def level_options(self) -> list[tuple[BoundWidget, list[Level]]]:
        """Each radio button, with the two bots that it stands for."""
        return list(zip(self["level"], self._levels.values(), strict=True))

    @property
    def choice(self) -> BotChoice:
        return BotChoice(self.rules, self._levels[self.cleaned_data["level"]])


class SeatBotForm(forms.Form):
    """Without a level, the seat's bot leaves."""

    seat = forms.TypedChoiceField(choices=[(seat, seat) for seat in SEATS], coerce=int)
    level = forms.TypedChoiceField(
        choices=list(LEVEL_NAMES.items()), coerce=Level, required=False, empty_value=None
    )


def parse_pace(text: str) -> Match.Pace:
    if text not in Match.Pace.values:
        raise RefusedError(str(_("Choose whether to play together, now, or over days.")))
    return Match.Pace(text)
