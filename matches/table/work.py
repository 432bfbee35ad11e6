"""What the workers do for the tables."""

from matches.core.background.dispatcher import Work
from matches.core.background.workers import PLAYERS
from matches.models import Hint, Match

from .actions.bots import give_up_on_bot, move_bot
from .actions.hints import answer_hint, give_up_on_hint

_DUE_BOTS = (
    Match.objects.filter(bot_is_due=True).order_by("changed_at").values_list("pk", flat=True)
)
_DUE_HINTS = Hint.objects.filter(move="", text="").order_by("asked_at").values_list("pk", flat=True)

BOTS = Work("bots", PLAYERS, _DUE_BOTS.all, move_bot, give_up_on_bot)
HINTS = Work("hints", PLAYERS, _DUE_HINTS.all, answer_hint, give_up_on_hint)
