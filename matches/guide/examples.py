"""The pictures of the rules page. The rules work out their answers, so the two cannot disagree."""

from dataclasses import dataclass
from typing import NamedTuple

from matches.rules import Announcement, Card, HouseRules, Line, Standings, Suit
from matches.rules.cards import DECK, Cards, of_suit, parse_cards
from matches.rules.seats import BySeat, by_seat
from matches.rules.standings import Row
from matches.rules.tricks import Trick, playable

TRUMP = Suit.SPADES


class Marked(NamedTuple):
    card: Card
    marked: bool


class Choice(NamedTuple):
    """The cards on the table, and a hand with its playable cards marked."""

    table: Cards
    hand: list[Marked]


@dataclass(frozen=True)
class RuleExamples:
    rules: HouseRules

    ranks = of_suit(DECK, Suit.HEARTS)
    kupon = parse_cards("SK CA D5 H2")
    discards = parse_cards("C3 D4 D5 H2")
    buried = parse_cards("C3 C6 D4 H5")
    draw_given = Card.parse("D3")
    draw_received = Card.parse("DA")

    @property
    def plain_trick(self) -> list[Marked]:
        return _with_winner("H9 HK DA")

    @property
    def trumped_trick(self) -> list[Marked]:
        return _with_winner("HA HK S2")

    @property
    def following(self) -> Choice:
        return self._choice(table="H9", hand="S7 HK H4 CA")

    @property
    def void(self) -> Choice:
        return self._choice(table="D10 S9", hand="SQ S3 H8 C5")

    @property
    def scored(self) -> Row:
        return self._scoring(Announcement(TRUMP), (-2, -2, 4))

    @property
    def misere(self) -> Row | None:
        has_misere = Announcement.MISERE in self.rules.contract_list
        return self._scoring(Announcement.MISERE, (2, -3, 1)) if has_misere else None

    @property
    def can_lose_draws(self) -> bool:
        return any(map(self.rules.cancels_draws, self.rules.contract_list))

    @property
    def plays_every_contract(self) -> bool:
        rules = self.rules
        may_end_sooner = rules.knockout or rules.race_to
        return rules.most_deals == rules.deals_for_all_contracts and not may_end_sooner

    def _scoring(self, contract: Announcement, scores: BySeat[int]) -> Row:
        pairs = zip(self.rules.targets_for(0, contract), scores, strict=True)
        tricks = by_seat(target + contract.sign * score for target, score in pairs)
        return Standings(self.rules).add(Line(contract, tricks)).rows[0]

    def _choice(self, table: str, hand: str) -> Choice:
        trick, cards = Trick(0, parse_cards(table)), parse_cards(hand)
        allowed = playable(cards, trick, TRUMP, self.rules)
        return Choice(trick.cards, [Marked(card, card in allowed) for card in cards])


def _with_winner(cards: str) -> list[Marked]:
    trick = Trick(0, parse_cards(cards))
    return [Marked(card, card == trick.best(TRUMP)) for card in trick.cards]
