"""How a deal or a match went, in one line. Seat `you` is spoken to."""

from collections.abc import Sequence
from itertools import takewhile

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from matches.rules import Announcement, Standings
from matches.rules.seats import SEATS
from matches.rules.standings import Row, places_for

from .terms import signed

# By whether the deal was a misère, and by the sign of the score.
_OWN_DEAL = {
    (False, 1): ngettext_lazy(
        "You took %(count)s trick, %(gap)s over your target!",
        "You took %(count)s tricks, %(gap)s over your target!",
        "count",
    ),
    (False, 0): ngettext_lazy(
        "You took %(count)s trick, right on target.",
        "You took %(count)s tricks, right on target.",
        "count",
    ),
    (False, -1): ngettext_lazy(
        "You took %(count)s trick, %(gap)s short of your target.",
        "You took %(count)s tricks, %(gap)s short of your target.",
        "count",
    ),
    (True, 1): ngettext_lazy(
        "You took %(count)s trick, %(gap)s under your limit!",
        "You took %(count)s tricks, %(gap)s under your limit!",
        "count",
    ),
    (True, 0): ngettext_lazy(
        "You took %(count)s trick, right on your limit.",
        "You took %(count)s tricks, right on your limit.",
        "count",
    ),
    (True, -1): ngettext_lazy(
        "You took %(count)s trick, %(gap)s too many.",
        "You took %(count)s tricks, %(gap)s too many.",
        "count",
    ),
}
_BETTER = ngettext_lazy("%(count)s point better!", "%(count)s points better!", "count")
_WORSE = ngettext_lazy("%(count)s point worse.", "%(count)s points worse.", "count")


def deal_headline(row: Row, names: Sequence[str], you: int | None) -> str:
    assert row.scores is not None
    assert row.tricks is not None
    if you is not None:
        score = row.scores[you]
        text = _OWN_DEAL[row.announcement is Announcement.MISERE, (score > 0) - (score < 0)]
        return str(text % {"count": row.tricks[you], "gap": abs(score)})
    best = [names[seat] for seat in SEATS if row.scores[seat] == max(row.scores)]
    if len(best) == len(SEATS):
        return _("All three came out even.")
    if len(best) > 1:
        return _("%(first)s and %(second)s did best.") % {"first": best[0], "second": best[1]}
    return _("%(name)s did best.") % {"name": best[0]}


def retry_headline(gain: int) -> str:
    """`gain` is this time's score less the match's."""
    if not gain:
        return _("The same score as in the match.")
    return str((_BETTER if gain > 0 else _WORSE) % {"count": abs(gain)})


def match_headline(standings: Standings, names: Sequence[str], you: int | None) -> str:
    winners = [seat for seat in SEATS if standings.places[seat] == 1]
    others = [names[seat] for seat in winners if seat != you]
    if len(winners) == len(SEATS):
        return _("A three-way tie!")
    if not others:
        return _("You won!")
    if len(winners) == 1:
        return _("%(name)s won!") % {"name": others[0]}
    if you in winners:
        return _("You and %(name)s won!") % {"name": others[0]}
    return _("%(first)s and %(second)s won!") % {"first": others[0], "second": others[1]}


def describe_own_place(standings: Standings, you: int | None) -> str:
    """Blank for a watcher, and for a winner, of whom the headline speaks."""
    if you is None or standings.places[you] == 1:
        return ""
    if standings.places[you] == len(SEATS):
        text = _("You came third with %(total)s.")
    elif standings.places.count(standings.places[you]) > 1:
        text = _("You share second place with %(total)s.")
    else:
        text = _("You came second with %(total)s.")
    return text % {"total": signed(standings.totals[you])}


def describe_lead(standings: Standings) -> str:
    """Since when the one winner has led alone. Blank if first place is shared."""
    if standings.places.count(1) > 1:
        return ""
    winner = standings.places.index(1)
    places = [places_for(row.totals) for row in reversed(standings.rows) if row.tricks]
    led = len(list(takewhile(lambda each: each[winner] == each.count(1) == 1, places)))
    if led == len(places):
        return _("In the lead from the first deal to the last.")
    if led == 1:
        return _("The last deal decided it.")
    return _("In the lead from deal %(number)s on.") % {"number": len(places) - led + 1}
