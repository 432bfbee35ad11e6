"""The house rules, as part of any form that makes or corrects a match."""

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.rules import HouseRules, MustBeat, Passes
from matches.rules.house import RULE_VALUES


class HouseRulesForm(forms.Form):
    """Start it from `initial=rules.as_dict()`; `core/house_rules_fields.html` shows it."""

    passes = forms.ChoiceField(
        label=_("Pas"),
        help_text=_("How often may each player have the cards dealt again?"),
        choices=[
            (Passes.ONCE, _("Once")),
            (Passes.UNLIMITED, _("No limit")),
            (Passes.NONE, _("Never")),
        ],
        initial=HouseRules().passes,
        widget=forms.RadioSelect,
    )
    draw_first = forms.BooleanField(label=_("Draws come before the kupon"), required=False)
    must_trump = forms.BooleanField(label=_("Who cannot follow suit must trump"), required=False)
    must_beat = forms.ChoiceField(
        label=_("Must beat the trick"),
        choices=[
            (MustBeat.NEVER, _("No")),
            (MustBeat.TRUMPS, _("In trumps")),
            (MustBeat.ALWAYS, _("Always")),
        ],
        initial=HouseRules().must_beat,
        widget=forms.RadioSelect,
    )

    @property
    def rules(self) -> HouseRules:
        return HouseRules.parse({rule: self.cleaned_data[rule] for rule in RULE_VALUES})

    @property
    def changed_folded_rules(self) -> int:
        """How many of the rules that are folded away differ from the usual game."""
        usual = HouseRules().as_dict()
        folded = usual.keys() - {"passes"}
        return sum((self[rule].value() or usual[rule]) != usual[rule] for rule in folded)
