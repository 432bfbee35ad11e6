"""The game, its length and the house rules, as part of any form that makes or corrects a match."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy

from matches.rules import Fault, Game, HouseRules, RuleError
from matches.rules.house import EARLY_DRAWS_NEED, RULE_VALUES, Contracts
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
_CULPRITS = {Fault.TOO_MANY_DEALS: "deals", Fault.EARLY_DRAWS_CLASH: "draw_early"}


class GameChoice(NamedTuple):
    game: Game
    name: str
    line: str
    # For picker.js: the game's values, and what its own length is called.
    values: str
    length: str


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


def initial_for(rules: HouseRules) -> dict[str, Any]:
    game = Game.nearest_to(rules)
    length = "" if rules.deals == game.rules.deals else rules.deals
    return {**rules.every_value(), "game": game, "folded_game": game, "deals": length}


class HouseRulesForm(forms.Form):
    """Start it from `initial_for(rules)`; `core/house_rules_fields.html` shows it.

    A blank `deals` is the game's own length. Version 1.0 sent four rules and no game.
    """

    game = forms.TypedChoiceField(
        label=gettext_lazy("Game"), choices=_GAMES, coerce=Game, required=False
    )
    # The game that the folded rules were shown for. Without scripts they do not follow `game`.
    folded_game = forms.TypedChoiceField(
        choices=_GAMES, coerce=Game, required=False, widget=forms.HiddenInput
    )
    rules: HouseRules

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {rule: _rule_field(rule) for rule in RULE_VALUES}
        own = ("", wording.describe_length(self.shown_game.rules))
        length = self.fields["deals"]
        assert isinstance(length, forms.ChoiceField)
        length.choices = [own, *((n, wording.value_name("deals", n)) for n in RULE_VALUES["deals"])]

    def clean(self) -> None:
        values = self.cleaned_data
        game = values.get("game") or Game.BATAK
        shown = (values.get("folded_game") or game).rules.every_value()
        # An unticked box sends nothing, which says "no" only if the box was there.
        sent = [rule for rule in FOLDED_RULES if values.get("folded_game") or rule in self.data]
        chosen = {
            rule: values[rule] for rule in sent if values.get(rule) not in (None, shown[rule])
        }
        if values.get("deals"):
            chosen["deals"] = values["deals"]
        try:
            self.rules = replace(game.rules, **chosen)
        except RuleError as error:
            self.add_error(_CULPRITS[error.fault], explain(error))

    @property
    def shown_game(self) -> Game:
        with suppress(ValueError):
            return Game(self["game"].value())
        return Game.BATAK

    @property
    def game_choices(self) -> list[GameChoice]:
        return [
            GameChoice(
                game,
                str(wording.GAME_NAMES[game]),
                str(wording.GAME_LINES[game]),
                json.dumps({**game.rules.every_value(), "deals": "", "folded_game": game}),
                wording.describe_length(game.rules),
            )
            for game in Game
        ]

    @property
    def what_fits(self) -> str:
        """For picker.js, which offers only what the other choices allow."""
        deals = {each: HouseRules(contracts=each).most_deals for each in Contracts}
        own = {game: game.rules.deals for game in Game}
        return json.dumps({"earlyDrawsNeed": EARLY_DRAWS_NEED, "mostDeals": deals, "ownDeals": own})

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        return [self[rule] for rule in FOLDED_RULES]

    @property
    def changed_folded_rules(self) -> int:
        """How many of the rules that are folded away differ from the chosen game."""
        usual = self.shown_game.rules.every_value()
        shown = {rule: self[rule].value() for rule in FOLDED_RULES}
        return sum(str(value) != str(usual[r]) for r, value in shown.items() if value is not None)

    @property
    def has_folded_errors(self) -> bool:
        return any(field.errors for field in self.folded_fields)
