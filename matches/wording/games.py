"""The named games, the house rules, and how a match ends."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from matches.rules import Game, HouseRules, Standings
from matches.rules.house import RULE_VALUES

GAME_NAMES = {
    Game.BATAK: pgettext_lazy("game", "Classic"),
    Game.UCBESSEKIZ: pgettext_lazy("game", "Blind burying"),
    Game.BLATO: pgettext_lazy("game", "Blato"),
    Game.POLISH: pgettext_lazy("game", "Polish style"),
    Game.SERGEANT_MAJOR: pgettext_lazy("game", "Sergeant Major"),
    Game.NINE_FIVE_TWO: pgettext_lazy("game", "Canadian 9-5-2"),
}
GAME_LINES = {
    Game.BATAK: gettext_lazy("Batak 3-5-8: each suit and no trump once, with an open kitty."),
    Game.UCBESSEKIZ: gettext_lazy(
        "Üçbeşsekiz at home: discard before you see the kitty, always beat the trick. "
        "12 tricks win outright."
    ),
    Game.BLATO: gettext_lazy(
        "From Bulgaria: draw first, and play a trump if you cannot follow suit."
    ),
    Game.POLISH: gettext_lazy(
        "Call on six cards. One more call, misère, is about avoiding tricks."
    ),
    Game.SERGEANT_MAJOR: gettext_lazy(
        "From Britain: draw before trumps are called, and play until someone takes 12 tricks."
    ),
    Game.NINE_FIVE_TWO: gettext_lazy("Targets of 9, 5 and 2, in a race to 12 points."),
}

RULE_NAMES = {
    "passes": gettext_lazy("Pass"),
    "draw_first": gettext_lazy("Draws come before the kitty"),
    "must_trump": gettext_lazy("Must trump when void"),
    "must_beat": gettext_lazy("Must beat the trick"),
    "contracts": gettext_lazy("Contracts"),
    "repeat": gettext_lazy("A contract may be called again"),
    "deals": gettext_lazy("Length"),
    "knockout": gettext_lazy("Tricks that win the match outright"),
    "race_to": gettext_lazy("Total that ends the match"),
    "targets": gettext_lazy("Targets"),
    "kupon": gettext_lazy("Kitty"),
    "announce_on": gettext_lazy("Cards seen when calling"),
    "draw_early": gettext_lazy("Draws come before the call"),
    "leader": gettext_lazy("First lead"),
    "rotation": gettext_lazy("Next to call"),
    "clockwise": gettext_lazy("Play goes clockwise"),
}
_NONE = pgettext_lazy("house rule", "None")
_VALUE_NAMES: dict[str, dict[Any, Any]] = {
    "passes": {
        "once": pgettext_lazy("passing", "Once"),
        "unlimited": pgettext_lazy("passing", "No limit"),
        "none": pgettext_lazy("passing", "Never"),
    },
    "must_beat": {
        "never": pgettext_lazy("must beat the trick", "No"),
        "trumps": gettext_lazy("In trumps"),
        "always": gettext_lazy("Always"),
    },
    "contracts": {
        "five": gettext_lazy("With no trump"),
        "six": gettext_lazy("With misère too"),
        "suits": gettext_lazy("Suits only"),
    },
    "deals": {"all": gettext_lazy("Each contract once")},
    "knockout": {0: _NONE},
    "race_to": {0: _NONE},
    "kupon": {
        "open": pgettext_lazy("kupon", "Seen first"),
        "blind": pgettext_lazy("kupon", "Buried blind"),
    },
    "leader": {"announcer": gettext_lazy("The caller"), "next": gettext_lazy("The next player")},
    "rotation": {
        "next": gettext_lazy("The next player"),
        "previous": gettext_lazy("The player before"),
    },
}


def is_switch(rule: str) -> bool:
    return isinstance(RULE_VALUES[rule][0], bool)


def value_name(rule: str, value: Any) -> str:
    if is_switch(rule):
        return _("Yes") if value else pgettext("answer", "No")
    if rule == "deals" and isinstance(value, int):
        return ngettext("%(count)s deal", "%(count)s deals", value) % {"count": value}
    return str(_VALUE_NAMES.get(rule, {}).get(value, value))


def describe_rule(rule: str, value: Any) -> str:
    name = str(RULE_NAMES[rule])
    return name if value is True else f"{name}: {value_name(rule, value)}"


def describe_length(rules: HouseRules) -> str:
    """As in "15 deals", or "until a knockout"."""
    if not rules.is_open_ended:
        return value_name("deals", rules.most_deals)
    if rules.race_to:
        # Translators: a match’s length: it ends at a total of 5 to 99 points.
        return _("Race to %(total)s") % {"total": rules.race_to}
    # Translators: a match’s length: it ends when someone takes 12 to 16 tricks in a deal.
    return _("Until %(tricks)s tricks") % {"tricks": rules.knockout}


def game_name(rules: HouseRules) -> str:
    """Of the nearest named game, with a mark if the rules differ from it."""
    name = str(GAME_NAMES[Game.nearest_to(rules)])
    return name if Game.of(rules) else _("%(game)s, with house rules") % {"game": name}


def describe_rules(rules: HouseRules) -> list[str]:
    """The game and its length, then each rule in which the match differs from that game."""
    game, values = Game.nearest_to(rules), rules.every_value()
    return [
        f"{GAME_NAMES[game]} · {describe_length(rules)}",
        *(describe_rule(rule, values[rule]) for rule in game.differences(rules)),
    ]


def deal_title(rules: HouseRules, number: object) -> str:
    if rules.is_open_ended:
        return _("Deal %(number)s") % {"number": number}
    return _("Deal %(number)s of %(deals)s") % {"number": number, "deals": rules.most_deals}


def describe_ending(standings: Standings, names: Sequence[str], you: int | None = None) -> str:
    """Why a match stopped short of its last deal. Blank if it has not."""
    row, rules = standings.last_played, standings.rules
    if row and row.tricks and (seat := standings.knockout_winner) is not None:
        if seat == you:
            # Translators: from 12 to 16 tricks.
            text = _("Knockout! You took %(tricks)s tricks, and win the match.")
        else:
            text = _("Knockout! %(name)s took %(tricks)s tricks, and wins the match.")
        return text % {"name": names[seat], "tricks": row.tricks[seat]}
    if standings.race_is_won:
        leaders = [name for name, place in zip(names, standings.places, strict=True) if place == 1]
        return _("The race to %(total)s is over. First place: %(names)s.") % {
            "total": rules.race_to,
            "names": ", ".join(leaders),
        }
    return ""
