"""What is called out at a table of friends: reactions, and who came or went."""

from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

REACTIONS = {
    "hello": pgettext_lazy("reaction", "Hello!"),
    "good-luck": pgettext_lazy("reaction", "Good luck!"),
    "well-played": pgettext_lazy("reaction", "Well played!"),
    "thanks": pgettext_lazy("reaction", "Thanks!"),
    "oops": pgettext_lazy("reaction", "Oops!"),
    "what-a-hand": pgettext_lazy("reaction", "What a hand!"),
    "one-moment": pgettext_lazy("reaction", "One moment…"),
    "good-game": pgettext_lazy("reaction", "Good game!"),
}


class Happening(StrEnum):
    LEFT = "left"
    BACK = "back"
    STAND_IN = "stand-in"
    BACK_FROM_BOT = "back-from-bot"
    MOVED = "moved"
    TOOK_OVER = "took-over"
    RECLAIMED = "reclaimed"
    FREED = "freed"
    QUIT = "quit"
    REMATCH = "rematch"
    OVER_DAYS = "over-days"
    TOGETHER = "together"
    PACE_DECLINED = "pace-declined"


# These give someone a hand or take it away, so they stay on record.
CHANGES_OF_HANDS = (
    Happening.MOVED,
    Happening.TOOK_OVER,
    Happening.RECLAIMED,
    Happening.FREED,
    Happening.QUIT,
)


def describe_happening(happening: Happening, name: str, by: str, *, is_you: bool = False) -> str:
    """Empty if it is no news to the reader."""
    if happening is Happening.OVER_DAYS:
        return _("From here on you play over days.")
    if happening is Happening.TOGETHER:
        return _("From here on you play together, now.")
    if is_you:
        is_news = happening is Happening.BACK_FROM_BOT
        return _("Welcome back. A bot played for you meanwhile.") if is_news else ""
    sentences = {
        Happening.LEFT: _("%(name)s has left."),
        Happening.BACK: _("%(name)s is back."),
        Happening.STAND_IN: _("A bot is playing for %(name)s."),
        Happening.BACK_FROM_BOT: _("%(name)s is back. A bot played meanwhile."),
        Happening.MOVED: _("%(name)s now plays in another browser."),
        Happening.TOOK_OVER: _("%(name)s has taken a free seat."),
        Happening.RECLAIMED: _("%(name)s has taken the seat back in the earlier browser."),
        Happening.FREED: _("The host has freed %(name)s’s seat."),
        Happening.QUIT: _("%(name)s has given up the seat."),
        Happening.REMATCH: _("%(name)s asks for a rematch."),
        Happening.PACE_DECLINED: _("%(name)s would rather go on as before."),
    }
    allowed = _("%(name)s allowed it.") % {"name": by} if by else ""
    return f"{sentences[happening] % {'name': name}} {allowed}".strip()
