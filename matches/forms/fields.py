"""Fields that several forms share."""

from typing import Any

from django import forms

from matches.rules import RuleError
from matches.rules.names import MAX_NAME_LENGTH, clean_name
from matches.wording.faults import explain


class NameField(forms.CharField):
    """A player's name, judged by the rules."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.widget.attrs.update(
            maxlength=MAX_NAME_LENGTH,
            autocomplete="off",
            autocapitalize="words",
            spellcheck="false",
        )

    def to_python(self, value: Any) -> str:
        try:
            return clean_name(value or "")
        except RuleError as error:
            raise forms.ValidationError(explain(error), code=error.fault) from None
