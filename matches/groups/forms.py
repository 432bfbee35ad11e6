"""Who belongs to a group, who is here tonight, and who plays next."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.core.forms.fields import NameField, UncutCharField
from matches.core.forms.house_rules import HouseRulesForm, initial_for
from matches.models import Evening
from matches.models.group import MAX_GROUP_NAME_LENGTH, MOST_AT_AN_EVENING, MOST_REGULARS
from matches.rules import HouseRules
from matches.rules.names import same_name
from matches.rules.seats import SEATS
from matches.wording.alphabet import alphabetical

_BETWEEN_NAMES = re.compile(r"[,;\r\n]")


class _TickedNames(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """Another phone may have changed the list since it was shown."""
        return True


class PeopleForm(HouseRulesForm):
    """Known names to tick, a box for new ones, and a game."""

    most: int

    ticked = _TickedNames(required=False, widget=forms.CheckboxSelectMultiple)
    typed = forms.CharField(
        required=False,
        help_text=_("Put a comma between names."),
        widget=forms.Textarea({"autocapitalize": "words", "spellcheck": "false"}),
    )
    people: list[str]

    def __init__(
        self, data: Any, known: Sequence[str], ticked: Sequence[str], rules: HouseRules, **rest: Any
    ) -> None:
        super().__init__(data, initial=initial_for(rules) | {"ticked": ticked} | rest)
        self._known = list(dict.fromkeys([*known, *ticked]))
        field = self.fields["ticked"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(name, name) for name in self._known]
        self.fields["typed"].label = gettext("Anyone else?") if self._known else field.label
        self.fields["typed"].widget.attrs["rows"] = 2 if self._known else 4

    def clean_ticked(self) -> list[str]:
        return self._names(self.cleaned_data["ticked"])

    def clean_typed(self) -> list[str]:
        names = self._names(filter(str.strip, _BETWEEN_NAMES.split(self.cleaned_data["typed"])))
        # Typing a known name is the same as ticking it.
        return [next((k for k in self._known if same_name(k, name)), name) for name in names]

    def _names(self, texts: Any) -> list[str]:
        field, names = NameField(), []
        field.accepted = self._known
        for text in texts:
            try:
                names.append(field.clean(text))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{text.strip()[:40]}: {error.messages[0]}") from None
        return names

    def clean(self) -> None:
        super().clean()
        if "ticked" in self.errors or "typed" in self.errors:
            return
        self.people = list(dict.fromkeys(self.cleaned_data["ticked"]))
        for name in self.cleaned_data["typed"]:
            if not any(same_name(name, other) for other in self.people):
                self.people.append(name)
        if not len(SEATS) <= len(self.people) <= self.most:
            message = gettext("That makes %(count)s. It takes from 3 to %(most)s different people.")
            self.add_error("typed", message % {"count": len(self.people), "most": self.most})


class GroupForm(PeopleForm):
    most = MOST_REGULARS

    name = UncutCharField(
        label=_("The group’s name"),
        max_length=MAX_GROUP_NAME_LENGTH,
        error_messages={"required": _("Give the group a name.")},
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    ticked = _TickedNames(
        label=_("Who belongs to it?"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class EveningForm(PeopleForm):
    most = MOST_AT_AN_EVENING

    ticked = _TickedNames(
        label=_("Who is here?"), required=False, widget=forms.CheckboxSelectMultiple
    )
    turns = forms.ChoiceField(
        label=_("Who sits out?"),
        choices=[
            (Evening.Turns.EVEN, _("Each in turn")),
            (Evening.Turns.LAST_GOES_OUT, _("Last place goes out")),
        ],
        widget=forms.RadioSelect,
    )


class NextMatchForm(forms.Form):
    """The next match's players. The proposed three are preselected."""

    seat_0 = forms.ChoiceField(label=_("First player"))
    seat_1 = forms.ChoiceField(label=_("Second player"))
    seat_2 = forms.ChoiceField(label=_("Third player"))
    own_lot = forms.BooleanField(label=_("The first player calls trumps first"), required=False)
    # How many matches the evening had, on the page that was sent.
    after = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, here: Sequence[str], proposal: Sequence[str], after: int) -> None:
        seats = {f"seat_{seat}": name for seat, name in enumerate(proposal)}
        super().__init__(data, initial=seats | {"after": after})
        for bound in self.seat_fields:
            assert isinstance(bound.field, forms.ChoiceField)
            bound.field.choices = [(name, name) for name in here]
            bound.field.error_messages["invalid_choice"] = gettext("%(value)s is no longer here.")

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"seat_{seat}"] for seat in SEATS]

    @property
    def players(self) -> list[str]:
        return [self.cleaned_data.get(field.name, "") for field in self.seat_fields]

    def clean(self) -> None:
        players = self.players
        for seat, name in enumerate(players):
            if name and name in players[:seat]:
                message = gettext("%(name)s has a seat already.") % {"name": name}
                self.add_error(f"seat_{seat}", message)


class JoinForm(forms.Form):
    name = forms.ChoiceField(label=_("Whose phone is this?"), required=False)

    def __init__(self, data: Any, regulars: Sequence[str]) -> None:
        super().__init__(data)
        field = self.fields["name"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "—"), *((name, name) for name in sorted(regulars, key=alphabetical))]


class SinceForm(forms.Form):
    since = forms.DateField(
        label=_("Only from this day on"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
