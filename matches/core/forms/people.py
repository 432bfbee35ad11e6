"""Lists of people: typed or pasted into a box, and ticked among those who are known."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.models.group import MAX_GROUP_NAME_LENGTH
from matches.rules import HouseRules
from matches.rules.names import same_name
from matches.rules.seats import SEATS

from .fields import NameField, UncutCharField, check_looks_different
from .house_rules import HouseRulesForm, initial_for

_BETWEEN_NAMES = re.compile(r"[,;\t\r\n]")
# How a list from a chat numbers its lines, also empty ones. WhatsApp adds word joiners.
_LIST_MARK = re.compile(r"^[\s\u2060]*(\d{1,2}[.)-]|[-–•*])[\s\u2060]*(?=[^\W\d]|$)")


def _clean_names(texts: Iterable[str], accepted: Sequence[str]) -> list[str]:
    field, names = NameField(), []
    field.accepted = accepted
    for text in texts:
        try:
            names.append(field.clean(text))
        except forms.ValidationError as error:
            raise forms.ValidationError(f"{text.strip()[:40]}: {error.messages[0]}") from None
    return names


class NameListField(forms.CharField):
    """Cleans to a list of different names, of which there may be `most`."""

    # Names that are in use already, and are taken as they are.
    accepted: Sequence[str] = ()

    def __init__(self, *, most: int, **kwargs: Any) -> None:
        super().__init__(
            required=False,
            help_text=_("Put a comma between names, or paste a list."),
            widget=forms.Textarea({"autocapitalize": "words", "spellcheck": "false", "rows": 4}),
            **kwargs,
        )
        self.most = most

    def clean(self, value: Any) -> list[str]:
        texts = (_LIST_MARK.sub("", text) for text in _BETWEEN_NAMES.split(super().clean(value)))
        names = _clean_names(filter(str.strip, texts), self.accepted)
        # Comparing every pair of a longer list would take too long, and the form refuses it anyway.
        for index, name in enumerate(names[: self.most]):
            check_looks_different(name, names[:index])
        return names


def count_error(count: int, most: int) -> str:
    """Empty if so many people can play together."""
    message = gettext("That makes %(count)s. It takes from 3 to %(most)s different people.")
    return "" if len(SEATS) <= count <= most else message % {"count": count, "most": most}


class TickedNamesField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: str) -> bool:
        """Another device may have changed the list since it was shown."""
        return True


class GroupNameField(UncutCharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("The group’s name"),
            max_length=MAX_GROUP_NAME_LENGTH,
            error_messages={"required": _("Give the group a name.")},
            widget=forms.TextInput({"autocomplete": "off"}),
        )

    def clean(self, value: Any) -> str:
        return " ".join(super().clean(value).split())


class PeopleForm(HouseRulesForm):
    """Known names to tick, a box for new ones, and a game. A subclass labels `ticked`."""

    most: int
    people: list[str]

    ticked = TickedNamesField(required=False)

    def __init__(
        self, data: Any, known: Sequence[str], ticked: Sequence[str], rules: HouseRules, **rest: Any
    ) -> None:
        super().__init__(data, initial=initial_for(rules) | {"ticked": ticked} | rest)
        self._known = list(dict.fromkeys([*known, *ticked]))
        field = self.fields["ticked"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(name, name) for name in self._known]
        label = gettext("Anyone else?") if self._known else field.label
        typed = self.fields["typed"] = NameListField(most=self.most, label=label)
        typed.accepted, typed.widget.attrs["rows"] = self._known, 2 if self._known else 4

    def clean_ticked(self) -> list[str]:
        return _clean_names(self.cleaned_data["ticked"], self._known)

    def clean(self) -> None:
        super().clean()
        if "ticked" in self.errors or "typed" in self.errors:
            return
        ticked, typed = self.cleaned_data["ticked"], self.cleaned_data["typed"]
        people = list(dict.fromkeys(ticked))
        for name in typed[: self.most]:
            try:
                check_looks_different(name, ticked)
            except forms.ValidationError as repeated:
                self.add_error("typed", repeated)
                return
            # Typing a known name is the same as ticking it.
            people.append(next((each for each in self._known if same_name(each, name)), name))
        self.people = self.merged([*people, *typed[self.most :]])
        if error := count_error(len(self.people), self.most):
            self.add_error("typed", error)

    def merged(self, people: list[str]) -> list[str]:
        """Where a subclass takes in what another device has changed meanwhile."""
        return people
