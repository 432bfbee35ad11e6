"""The game, its length and the house rules, as part of any form that makes or corrects a match."""

import json
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from matches.rules import Fault, Game, HouseRules, RuleError
from matches.rules.house import EARLY_DRAWS_NEED, MOST_DEALS, RULE_VALUES, Contracts
from matches.wording import games as wording
from matches.wording.faults import explain

# In the order of a deal.
FOLDED_RULES = (
    *("contracts", "repeat", "passes", "announce_on", "targets", "kupon", "draw_first"),
    *("draw_early", "leader", "must_trump", "must_beat", "knockout", "race_to"),
    *("rotation", "clockwise"),
)
_GAMES = [(game, game) for game in Game]
_MOST_SEGMENTS = 3
_FIELD_FOR_FAULT = {Fault.TOO_MANY_DEALS: "deals", Fault.EARLY_DRAWS_CLASH: "draw_early"}


class GameChoice(NamedTuple):
    game: Game
    name: str
    line: str
    # The game's rules as JSON, for picker.js.
    values: str


def _rule_field(rule: str) -> forms.Field:
    label, values = wording.RULE_NAMES[rule], RULE_VALUES[rule]
    if wording.is_switch(rule):
        return forms.BooleanField(label=label, required=False)
    return forms.TypedChoiceField(
        label=label,
        required=False,
        choices=lambda: [(value, wording.value_name(rule, value)) for value in values],
        coerce={str(value): value for value in values}.get,
        empty_value=None,
        widget=forms.RadioSelect if len(values) <= _MOST_SEGMENTS else forms.Select,
    )


def _game_in(text: Any) -> Game | None:
    with suppress(ValueError):
        return Game(text)
    return None


def initial_for(rules: HouseRules) -> dict[str, Any]:
    game = Game.nearest_to(rules)
    length = "" if rules.deals == game.rules.deals else rules.deals
    return {**rules.every_value(), "game": game, "folded_game": game, "deals": length}


class HouseRulesForm(forms.Form):
    """Start it from `initial_for(rules)`; `core/house_rules_fields.html` shows it.

    A blank `deals` is the game's own length.
    """

    game = forms.TypedChoiceField(
        label=gettext_lazy("Game"), choices=_GAMES, coerce=Game, required=False
    )
    # The game that the folded rules were shown for. Without scripts they do not follow `game`.
    folded_game = forms.CharField(required=False, widget=forms.HiddenInput)
    rules: HouseRules

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = initial_for(HouseRules()) | dict(self.initial)
        self.fields |= {rule: _rule_field(rule) for rule in RULE_VALUES}
        length = self.fields["deals"]
        assert isinstance(length, forms.ChoiceField)
        lengths = [(count, wording.value_name("deals", count)) for count in RULE_VALUES["deals"]]
        length.choices = [("", _("Full match")), *lengths]
        if self.is_bound:
            self._fill_in_the_game()

    def _fill_in_the_game(self) -> None:
        """Set the rules that the user left alone to the chosen game's values, in `self.data`."""
        game, folded = self.shown_game, _game_in(self.data.get("folded_game"))
        shown = (folded or game).rules.every_value()
        data: Any = copy(self.data)
        for rule in FOLDED_RULES:
            sent = self.fields[rule].widget.value_from_datadict(self.data, self.files, rule)
            if sent in (None, "") or str(sent) == str(shown[rule]):
                data[rule] = str(getattr(game.rules, rule))
        data["folded_game"] = game
        self.data = data

    def clean(self) -> None:
        if any(name in self.errors for name in ("game", *RULE_VALUES)):
            return
        values = {rule: self.cleaned_data[rule] for rule in RULE_VALUES}
        values["deals"] = values["deals"] or self.shown_game.rules.deals
        try:
            self.rules = HouseRules(**values)
        except RuleError as error:
            self.add_error(_FIELD_FOR_FAULT[error.fault], explain(error))

    def following(self, rule: str, texts: Mapping[Any, str]) -> SafeString:
        """Words that depend on a rule, with a text for each value. picker.js keeps them in step."""
        by_value = {str(value).lower(): text for value, text in texts.items()}
        shown = by_value.get(str(self[rule].value()).lower(), texts[RULE_VALUES[rule][0]])
        return format_html(
            '<span data-follows="{}" data-texts="{}">{}</span>',
            rule,
            json.dumps(by_value, ensure_ascii=False),
            shown,
        )

    @property
    def shown_game(self) -> Game:
        return _game_in(self["game"].value()) or Game.BATAK

    @property
    def game_choices(self) -> list[GameChoice]:
        return [
            GameChoice(
                game,
                str(wording.GAME_NAMES[game]),
                str(wording.GAME_LINES[game]),
                json.dumps(game.rules.every_value()),
            )
            for game in Game
        ]

    @property
    def constraints_json(self) -> str:
        """For picker.js, which offers only what the other choices allow."""
        # What the greatest length is called if one of these rules is in use. The first counts.
        endings = {
            "race_to": _("Race to %(total)s") % {"total": "{value}"},
            "knockout": _("Until %(tricks)s tricks") % {"tricks": "{value}"},
        }
        return json.dumps(
            {
                "earlyDrawsNeed": EARLY_DRAWS_NEED,
                "dealsForAll": {each: HouseRules(contracts=each).most_deals for each in Contracts},
                "openEnd": {"deals": MOST_DEALS, "names": endings},
            }
        )

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        return [self[rule] for rule in FOLDED_RULES]

    @property
    def changed_folded_rules(self) -> int:
        """How many of the rules that are folded away differ from the chosen game."""
        usual = self.shown_game.rules.every_value()
        return sum(str(self[rule].value()) != str(usual[rule]) for rule in FOLDED_RULES)

    @property
    def has_folded_errors(self) -> bool:
        return any(field.errors for field in self.folded_fields)


_BY_LANGUAGE = {"bg": Game.BLATO, "pl": Game.POLISH}


def local_game() -> Game:
    """What is played where the page's language is spoken."""
    return _BY_LANGUAGE.get(get_language() or "", Game.BATAK)
