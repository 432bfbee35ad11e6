"""A match's format: its game and its length. Only totals of one format are compared."""

from functools import lru_cache
from typing import Any, NamedTuple

from matches.rules import Game, HouseRules
from matches.rules.house import MOST_DEALS
from matches.wording.games import GAME_NAMES, describe_length, describe_rule, value_name

# The house rules that change what a total is worth, or when a match stops.
_SCORING_RULES = ("contracts", "targets", "knockout", "race_to")


class MatchFormat(NamedTuple):
    game: Game
    # None if the match runs to a knockout or to the end of a race.
    deals: int | None
    house_rules: tuple[tuple[str, Any], ...]

    @property
    def slug(self) -> str:
        changes = (f"{rule}-{value}" for rule, value in self.house_rules)
        return ".".join([self.game, str(self.deals or "open"), *changes])

    @property
    def label(self) -> str:
        changes = dict(self.house_rules)
        if self.deals:
            length = value_name("deals", self.deals)
        else:
            rules = self.game.rules.every_value() | changes | {"repeat": True, "deals": MOST_DEALS}
            length = describe_length(HouseRules.parse(rules))
            changes.pop("race_to" if rules["race_to"] else "knockout", None)
        described = (describe_rule(rule, value) for rule, value in changes.items())
        return " · ".join([str(GAME_NAMES[self.game]), length, *described])


@lru_cache(maxsize=256)
def format_of(rules: HouseRules, ended_after: int | None = None) -> MatchFormat:
    """`ended_after` is the number of deals of a match that was ended early, and is its length."""
    game = Game.nearest_to(rules)
    changed = (rule for rule in game.differences(rules) if rule in _SCORING_RULES)
    deals = ended_after or (None if rules.is_open_ended else rules.most_deals)
    return MatchFormat(game, deals, tuple((rule, getattr(rules, rule)) for rule in changed))


DEFAULT_FORMAT = format_of(HouseRules())
