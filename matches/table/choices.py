"""What a notebook chose for its last table, which the next one starts from."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from matches.bots import Level
from matches.core.forms.house_rules import local_game
from matches.core.storage.creating import last_hosted
from matches.models import Match, Notebook
from matches.rules import Game, HouseRules, RuleError


class Choices(NamedTuple):
    rules: HouseRules
    # The seats after the host's, in playing order: a bot's level, or `None` for a friend.
    others: list[Level | None]

    @property
    def levels(self) -> list[Level]:
        """With a bot in each friend's place."""
        return [level or Level.CLUB for level in self.others]

    @property
    def at_own_length(self) -> HouseRules:
        """As long as the nearest named game, if these rules allow that."""
        with suppress(RuleError):
            return replace(self.rules, deals=Game.nearest_to(self.rules).rules.deals)
        return replace(self.rules, deals="all")


def last_choices(notebook: Notebook | None) -> Choices:
    last = last_hosted(notebook, Match.Kind.TABLE)
    if last is None:
        return Choices(local_game().rules, [None, None])
    others = last.seats.all()[1:]
    return Choices(last.rules, [Level(seat.bot_level) if seat.is_bot else None for seat in others])
