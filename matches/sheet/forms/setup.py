"""Correcting the names, the seating, the first announcer or a rule."""

from collections.abc import Sequence
from typing import Any, Self, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.core.forms.fields import NameField
from matches.core.forms.house_rules import FOLDED_RULES, initial_for
from matches.models import Match
from matches.rules import Game, HouseRules, RuleError
from matches.rules.house import RULE_VALUES
from matches.rules.names import same_name
from matches.rules.seats import SEATS
from matches.sheet.actions.correcting import Setup
from matches.wording.games import RULE_NAMES, value_name

from .edits import Collision, Edit, Values
from .players import NAME_FIELDS, PlayersForm


def setup_values(match: Match) -> Values:
    """The setup as an `Edit`'s values. Seat ids name the players, since ids never change."""
    seats = list(match.seats.all())
    return {
        **{f"name-{seat.pk}": seat.name for seat in seats},
        "order": [seat.pk for seat in seats],
        "first": seats[match.first_announcer].pk,
        **match.rules.every_value(),
    }


def _rules_in(values: Values) -> HouseRules:
    return HouseRules.parse({rule: values[rule] for rule in RULE_VALUES})


def _picker_values(edit: Edit) -> Values:
    try:
        return initial_for(_rules_in(edit.mine))
    except RuleError:
        # Two keepers' changes can add up to a mixture that is not allowed.
        return initial_for(_rules_in(edit.saved)) | {rule: edit.mine[rule] for rule in RULE_VALUES}


class SetupForm(PlayersForm):
    """The name fields keep the order that the seats had when the form was opened."""

    # Three people can sit round a table in only two ways.
    neighbour = forms.TypedChoiceField(
        help_text=_("Everyone keeps their tricks. Targets, scores and draws follow the new order."),
        choices=[(1, _("Second player")), (2, _("Third player"))],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    keep_scores = forms.BooleanField(required=False)

    def __init__(self, data: Any, edit: Edit) -> None:
        self.edit, self.seats, mine = edit, edit.seen["order"], edit.mine
        self.collisions: list[Collision] = []
        order = mine["order"]
        neighbour = order[(order.index(self.seats[0]) + 1) % len(order)]
        initial = {
            **_picker_values(edit),
            **dict(zip(NAME_FIELDS, self._names_in(mine), strict=True)),
            "first_announcer": self.seats.index(mine["first"]),
            "neighbour": self.seats.index(neighbour),
        }
        super().__init__(data, initial)
        self.fields["neighbour"].label = self.neighbour_question
        for field in NAME_FIELDS:
            cast(NameField, self.fields[field]).accepted = self._names_in(edit.seen)

    def _names_in(self, values: Values) -> list[str]:
        return [values[f"name-{seat}"] for seat in self.seats]

    def _names_to_compare(self, name: str, earlier: Sequence[str]) -> Sequence[str]:
        """Two names that the sheet already has may stay, however alike they look."""
        known = self._names_in(self.edit.seen)
        return [each for each in earlier if each == name or not {each, name} <= set(known)]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        people, values = self._people(), self.cleaned_data
        order = people if values["neighbour"] == 1 else [people[0], people[2], people[1]]
        self.edit = self.edit.typed(
            {
                **{f"name-{seat}": name for seat, name in zip(people, self.names, strict=True)},
                "order": order,
                "first": people[values["first_announcer"]],
                **self.rules.every_value(),
            }
        )
        if self.shown_game is not Game.nearest_to(_rules_in(self.edit.seen)):
            # A game is chosen whole, so that two keepers' games do not blend into a third.
            self.edit = self.edit.relying_on(*FOLDED_RULES)

    def _people(self) -> list[int]:
        """The seat that each name field stands for. A name that has moved takes its seat along."""
        free = dict(zip(self.seats, self._names_in(self.edit.seen), strict=True))
        people: dict[int, int] = {}
        for field, name in enumerate(self.names):
            # The very same spelling first: ALI is the same name as both Ali and Alı.
            found = sorted(free, key=lambda seat: free[seat] != name)
            if seat := next((each for each in found if same_name(free[each], name)), None):
                people[field] = seat
                del free[seat]
        for field, own in enumerate(self.seats):
            if field not in people and own in free:
                people[field] = own
                del free[own]
        return [people.get(field) or free.popitem()[0] for field in SEATS]

    @property
    def setup(self) -> Setup:
        values, seats = self.edit.merged, self.edit.saved["order"]
        return Setup(
            [values[f"name-{seat}"] for seat in seats],
            [seats.index(seat) for seat in values["order"]],
            seats.index(values["first"]),
            _rules_in(values),
            self.cleaned_data["keep_scores"],
        )

    def rebased_form(self) -> Self:
        """A new form to show after a refusal: the edits, applied to the setup as it is now."""
        form = type(self)(None, self.edit.rebased())
        form.collisions = [self._describe_collision(key) for key in self.edit.collisions]
        return form

    def _describe_collision(self, key: str) -> Collision:
        def text(values: Values) -> str:
            if key == "order":
                return " → ".join(values[f"name-{seat}"] for seat in values[key])
            if key == "first":
                return str(values[f"name-{values[key]}"])
            return value_name(key, values[key]) if key in RULE_VALUES else str(values[key])

        labels = {"order": _("Seating"), "first": _("Calls first"), **RULE_NAMES}
        label = labels.get(key, _("Name"))
        return Collision(str(label), text(self.edit.mine), text(self.edit.saved))
