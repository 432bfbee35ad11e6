"""What the workers do for the tables."""

from matches.core.lanes import PLAYERS
from matches.core.work import Work
from matches.models import Hint, Match

from .actions.bots import move_bot
from .actions.hints import answer_hint

_DUE_BOTS = Match.objects.filter(bot_is_due=True).order_by("changed_at")
_DUE_HINTS = Hint.objects.filter(move="").order_by("asked_at")

BOTS = Work("bots", PLAYERS, lambda: _DUE_BOTS.values_list("pk", flat=True), move_bot)
HINTS = Work("hints", PLAYERS, lambda: _DUE_HINTS.values_list("pk", flat=True), answer_hint)
