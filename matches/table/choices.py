"""What a new table starts from: the reader's last choice for bots, or for friends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q

from matches.bots import Level
from matches.core.forms.house_rules import local_game
from matches.models import Match, Notebook, Seat
from matches.rules import Game, HouseRules
from matches.wording.games import describe_length, game_name
from matches.wording.table import LEVEL_NAMES

FIRST_LENGTH = 3


class BotChoice(NamedTuple):
    rules: HouseRules
    # In playing order.
    levels: list[Level]

    @property
    def summary(self) -> str:
        """As in "Beginner · 3 deals". The game is named unless it is the local one."""
        game = "" if Game.of(self.rules) is local_game() else game_name(self.rules)
        parts = describe_levels(self.levels), describe_length(self.rules), game
        return " · ".join(filter(None, parts))


def describe_levels(levels: Sequence[Level]) -> str:
    return " + ".join(str(LEVEL_NAMES[level]) for level in dict.fromkeys(levels))


def load_bot_choice(notebook: Notebook | None) -> BotChoice:
    """Until the reader chooses, it is a short match of their country's game against beginners."""
    if notebook and (stored := notebook.bot_choice):
        return BotChoice(HouseRules.parse(stored["rules"]), list(map(Level, stored["levels"])))
    return BotChoice(replace(local_game().rules, deals=FIRST_LENGTH), [Level.BEGINNER] * 2)


def save_bot_choice(notebook: Notebook, choice: BotChoice) -> None:
    notebook.bot_choice = {"rules": choice.rules.as_dict(), "levels": choice.levels}
    notebook.save(update_fields=["bot_choice"])


def choice_for_friends(notebook: Notebook) -> tuple[HouseRules, str]:
    """The rules and pace of the last table that it hosted for friends, or a full live match."""
    friends = Seat.objects.filter(Q(bot_level="") | Q(away=True), index__gt=0)
    hosted = Match.objects.filter(accesses__notebook=notebook, accesses__is_host=True)
    tables = hosted.filter(kind=Match.Kind.TABLE, purpose="", seats__in=friends)
    if last := tables.order_by("-started_at").first():
        return last.rules, last.pace
    return Game.nearest_to(load_bot_choice(notebook).rules).rules, Match.Pace.LIVE
