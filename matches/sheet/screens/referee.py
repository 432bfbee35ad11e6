"""The referee's questions and answers, for every state that the sheet can be in.

referee.js shows each under its `conditions`, and so needs no rule and no server.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from matches.rules import Announcement, Card, HouseRules, Suit
from matches.rules.cards import DECK, format_cards, of_suit
from matches.rules.fouls import REMEDIES, Circumstance, Incident, Remedy
from matches.rules.rulings import Foul, Ruling, move_for
from matches.rules.seats import SEATS, seat_after
from matches.rules.tricks import winning_order
from matches.wording import referee as words
from matches.wording.names import short_names
from matches.wording.rulings import describe_agreement, describe_ruling

from .outcomes import contracts_by_scoring, ruling_table

# The contract while none is entered.
NO_CALL = "none"
# Their questions name the offender, so that is asked first.
_OFFENDER_FIRST = (Incident.REVOKE, Incident.KEPT_BACK)

# For each part of the state, the values that fit, separated by spaces.
Conditions = dict[str, str]


class Choice(NamedTuple):
    value: str
    label: str
    conditions: Conditions


class Question(NamedTuple):
    """Its answer is the part `asks` of the state."""

    asks: str
    conditions: Conditions
    headings: list[tuple[Conditions, str]]
    choices: list[Choice]


class Answer(NamedTuple):
    conditions: Conditions
    headline: str
    text: str
    deals_again: bool
    # For a penalty: its `ruling_table` with a label as JSON.
    ruling: str
    # Each name with the tricks that it gains, and the points: in misère they are opposite.
    moves: tuple[tuple[str, int, int], ...]


class Referee:
    def __init__(self, rules: HouseRules, names: Sequence[str], seat_ids: Sequence[int]) -> None:
        self.rules, self.names, self.seat_ids = rules, names, seat_ids
        self.labels = short_names(names)

    @property
    def incidents(self) -> list[tuple[Incident, str]]:
        return [(each, words.incident_name(each, self.rules)) for each in REMEDIES]

    @property
    def questions(self) -> Iterator[Question]:
        for incident, remedies in REMEDIES.items():
            if incident in _OFFENDER_FIRST:
                yield self._who(incident, {})
            yield self._circumstances(incident)
            for circumstance, remedy in remedies.items():
                if remedy is Remedy.NEXT_PLAYER_CHOOSES:
                    yield self._who(incident, {"case": circumstance})

    def _who(self, incident: Incident, conditions: Conditions) -> Question:
        heading = words.offender_question(incident, self.rules)
        choices = [Choice(str(seat), self.labels[seat], {}) for seat in SEATS]
        return Question("offender", {"topic": incident, **conditions}, [({}, heading)], choices)

    def _circumstances(self, incident: Incident) -> Question:
        conditions: Conditions = {"topic": incident}
        if incident in _OFFENDER_FIRST:
            conditions["offender"] = _any_of(SEATS)
        headings = [
            ({"offender": str(seat)}, words.circumstance_question(incident, self.rules, name))
            for seat, name in enumerate(self.names)
        ]
        if incident is not Incident.REVOKE:
            headings = [({}, headings[0][1])]
        choices = [
            Choice(
                _case(circumstance, drawer),
                words.circumstance_name(
                    incident, circumstance, "" if drawer is None else self.labels[drawer]
                ),
                {} if drawer is None else {"offender": _any_of(_others(drawer))},
            )
            for circumstance, remedy in REMEDIES[incident].items()
            for drawer in _drawers(remedy)
        ]
        return Question("case", conditions, headings, choices)

    @property
    def answers(self) -> Iterator[Answer]:
        for incident, remedies in REMEDIES.items():
            for circumstance, remedy in remedies.items():
                is_asked = incident in _OFFENDER_FIRST or remedy is Remedy.NEXT_PLAYER_CHOOSES
                for offender, drawer in product(SEATS if is_asked else [None], _drawers(remedy)):
                    conditions = {"topic": str(incident), "case": _case(circumstance, drawer)}
                    if offender is not None:
                        conditions["offender"] = str(offender)
                    if offender is None or offender != drawer:
                        yield from self._answers(remedy, conditions, offender, drawer)

    def _answers(
        self, remedy: Remedy, conditions: Conditions, offender: int | None, drawer: int | None
    ) -> Iterator[Answer]:
        """One for each announcer and kind of contract that makes a difference."""
        kinds = contracts_by_scoring(self.rules)
        for kind in kinds if remedy.foul else [self.rules.contract_list]:
            contracts = {"contract": _any_of([*kind, NO_CALL] if kind is kinds[0] else kind)}
            fitting = conditions | contracts if remedy.foul else conditions
            announcers: dict[tuple[Any, ...], list[int]] = {}
            for seat in SEATS:
                parties = words.Parties(seat, seat if offender is None else offender, drawer)
                announcers.setdefault(self._content(remedy, parties, kind[0]), []).append(seat)
            for content, seats in announcers.items():
                yield Answer(fitting | {"announcer": _any_of(seats)}, *content)

    def _content(
        self, remedy: Remedy, parties: words.Parties, contract: Announcement
    ) -> tuple[str, str, bool, str, tuple[tuple[str, int, int], ...]]:
        headline, text = words.describe_remedy(remedy, parties, contract, self.rules, self.names)
        if not remedy.foul:
            return headline, text, remedy.deals_again, "", ()
        ruling = Ruling(remedy.foul, parties.offender, drawer=parties.drawer)
        targets = self.rules.targets_for(parties.announcer, contract)
        table = ruling_table(ruling, contract, targets, self.seat_ids)
        labelled = json.dumps(table | {"text": describe_ruling(ruling, self.labels)})
        gains = zip(self.labels, move_for(ruling, contract, targets), strict=True)
        moves = tuple((name, gain, contract.sign * gain) for name, gain in gains)
        return headline, text, remedy.deals_again, labelled, moves

    @property
    def blank_agreement(self) -> str:
        """As JSON. Its label has `{moves}` in place of them."""
        contract, targets = self.rules.contract_list[0], self.rules.target_list
        table = ruling_table(Ruling(Foul.AGREED), contract, targets, self.seat_ids)
        return json.dumps(table | {"text": describe_agreement("{moves}")})

    @property
    def deck(self) -> list[list[Card]]:
        return [list(reversed(of_suit(DECK, suit))) for suit in Suit]

    @property
    def winning_orders(self) -> str:
        """As JSON: by contract and suit led, the cards that can take a trick, the best first."""
        trumps = {NO_CALL: None, **{each.value: each.trump for each in self.rules.contract_list}}
        return json.dumps(
            {
                contract: {led: format_cards(winning_order(led, trump)) for led in Suit}
                for contract, trump in trumps.items()
            }
        )

    @property
    def trump_suits(self) -> list[tuple[Suit, str]]:
        """Each suit, and the other three."""
        return [(suit, _any_of([each for each in Suit if each is not suit])) for suit in Suit]

    @property
    def playing_orders(self) -> list[list[str]]:
        """For each seat that may lead: who plays the first, the second and the third card."""
        return [[self.labels[seat_after(leader, steps)] for steps in SEATS] for leader in SEATS]

    @property
    def without_trumps(self) -> str:
        return _any_of([each for each in self.rules.contract_list if not each.trump])

    @property
    def without_draws(self) -> str:
        return _any_of(
            [each for each in self.rules.contract_list if self.rules.cancels_draws(each)]
        )


def _any_of(values: Sequence[object]) -> str:
    return " ".join(map(str, values))


def _others(seat: int) -> list[int]:
    return [other for other in SEATS if other != seat]


def _drawers(remedy: Remedy) -> Sequence[int | None]:
    return SEATS if remedy.foul is Foul.KEPT_BACK else [None]


def _case(circumstance: Circumstance, drawer: int | None) -> str:
    return circumstance if drawer is None else f"{circumstance}-{drawer}"
