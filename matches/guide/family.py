"""The named games side by side. The table is read from their rules, so it cannot go stale."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from matches.rules import Game, HouseRules
from matches.wording.games import GAME_LINES, GAME_NAMES, RULE_NAMES, describe_length, value_name


class Member(NamedTuple):
    game: Game
    name: str
    line: str


class Cell(NamedTuple):
    game_name: str
    text: str
    differs: bool


def members() -> list[Member]:
    return [Member(game, str(GAME_NAMES[game]), str(GAME_LINES[game])) for game in Game]


def comparison() -> list[tuple[str, list[Cell]]]:
    """A row for each point, in the order of a deal, with a cell for each game."""
    points = [
        *map(_point, ("targets", "contracts", "repeat", "passes", "announce_on", "kupon")),
        (pgettext("rule link", "Draws"), _when_to_draw),
        *map(_point, ("leader", "must_trump", "must_beat", "rotation", "clockwise")),
        (str(RULE_NAMES["deals"]), describe_length),
        _point("knockout"),
    ]
    return [(title, _cells(publish)) for title, publish in points]


def _cells(publish: Callable[[HouseRules], str]) -> list[Cell]:
    texts = {game: publish(game.rules) for game in Game}
    usual = texts[Game.BATAK]
    return [Cell(str(GAME_NAMES[game]), text, text != usual) for game, text in texts.items()]


def _point(rule: str) -> tuple[str, Callable[[HouseRules], str]]:
    return str(RULE_NAMES[rule]), partial(_value, rule)


def _value(rule: str, rules: HouseRules) -> str:
    value = getattr(rules, rule)
    return pgettext("answer", "No") if value is False else value_name(rule, value)


def _when_to_draw(rules: HouseRules) -> str:
    if rules.draw_early:
        return _("Before the call")
    return _("Before the kitty") if rules.draw_first else _("After the kitty")
