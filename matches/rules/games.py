"""The named games. Each is only a set of house rules."""

from dataclasses import replace
from enum import StrEnum

from .house import (
    MOST_DEALS,
    Contracts,
    HouseRules,
    Kupon,
    Leader,
    MustBeat,
    Passes,
    Rotation,
    Targets,
)


class Game(StrEnum):
    BATAK = "batak"
    UCBESSEKIZ = "ucbessekiz"
    BLATO = "blato"
    POLISH = "polish"
    SERGEANT_MAJOR = "sergeant-major"
    NINE_FIVE_TWO = "9-5-2"

    @property
    def rules(self) -> HouseRules:
        return _RULES[self]

    @classmethod
    def of(cls, rules: HouseRules) -> "Game | None":
        """The game that these rules are, whatever their length."""
        game = cls.nearest_to(rules)
        return None if game.differences(rules) else game

    @classmethod
    def nearest_to(cls, rules: HouseRules) -> "Game":
        return min(cls, key=lambda game: len(game.differences(rules)))

    def differences(self, rules: HouseRules) -> list[str]:
        """The rules, other than `deals`, in which these are not this game."""
        own = self.rules.every_value()
        return [r for r, value in rules.every_value().items() if r != "deals" and value != own[r]]


_SERGEANT_MAJOR = HouseRules(
    passes=Passes.NONE,
    contracts=Contracts.SUITS,
    repeat=True,
    deals=MOST_DEALS,
    knockout=12,
    kupon=Kupon.BLIND,
    draw_early=True,
    leader=Leader.NEXT,
    clockwise=True,
)
_RULES = {
    Game.BATAK: HouseRules(),
    Game.UCBESSEKIZ: HouseRules(
        repeat=True,
        deals=12,
        knockout=12,
        kupon=Kupon.BLIND,
        rotation=Rotation.PREVIOUS,
        must_trump=True,
        must_beat=MustBeat.ALWAYS,
    ),
    Game.BLATO: HouseRules(draw_first=True, must_trump=True, must_beat=MustBeat.TRUMPS),
    Game.POLISH: HouseRules(
        passes=Passes.NONE, contracts=Contracts.SIX, announce_on=6, draw_first=True, clockwise=True
    ),
    Game.SERGEANT_MAJOR: _SERGEANT_MAJOR,
    Game.NINE_FIVE_TWO: replace(
        _SERGEANT_MAJOR, targets=Targets.NINE, kupon=Kupon.OPEN, knockout=0, race_to=12
    ),
}
