"""Fields that several forms share."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from matches.rules import Fault, RuleError, UnreadableError
from matches.rules.names import clean_name, same_name
from matches.wording.faults import explain
from matches.wording.names import default_names

# Letters, marks and symbols that are drawn as nothing. The rules allow them, since stored names
# and fingerprints must stay as they are.
_VARIATION_SELECTORS = "\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef"
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U0001d159"
_INVISIBLE = re.compile(f"[{_VARIATION_SELECTORS}{_BLANKS}]")
_EMOJI_STYLE = re.compile("(.)[\ufe0e\ufe0f]")


class UncutCharField(forms.CharField):
    """Refuses a text over `max_length`. With `maxlength`, a browser would silently cut it."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attrs = super().widget_attrs(widget)
        attrs.pop("maxlength", None)
        return attrs


class NameField(forms.CharField):
    """A player's name, judged by the rules. A new one may hide no invisible character."""

    # Names that are in use already, and are taken as they are.
    accepted: Collection[str] = ()

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.widget.attrs.update(autocomplete="off", autocapitalize="words", spellcheck="false")

    def to_python(self, value: Any) -> str:
        try:
            name = clean_name(value or "")
        except RuleError as error:
            raise forms.ValidationError(explain(error), code=error.fault) from None
        if name not in self.accepted and _INVISIBLE.search(_EMOJI_STYLE.sub(_unstyled, name)):
            raise forms.ValidationError(
                _("This name has an invisible character. Clear the field and type it again.")
            )
        return name


class OwnNameForm(forms.Form):
    """The reader's name. It must differ from those of the others who are `seated`."""

    name = NameField(label=gettext_lazy("Your name"))

    def __init__(self, *args: Any, seated: Collection[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seated = seated

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name in default_names():
            raise forms.ValidationError(_("Give a name that your friends know you by."))
        check_looks_different(name, self.seated)
        return name


def _unstyled(styled: re.Match[str]) -> str:
    """Phones put a selector behind emoji such as ❤️, where it belongs."""
    is_emoji = unicodedata.category(styled[1])[0] in "SPN"
    return styled[1] if is_emoji else styled[0]


def check_looks_different(name: str, others: Iterable[str]) -> None:
    if any(same_name(_INVISIBLE.sub("", name), _INVISIBLE.sub("", other)) for other in others):
        raise forms.ValidationError(explain(UnreadableError(Fault.NAME_REPEATED, text=name)))
