"""Who may draw from whom, and what came of it. Seat `you` is spoken to."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from matches.rules import Announcement, Entitlement
from matches.rules.events import Drew
from matches.rules.standings import Row

from .terms import card_name

# By whether the last deal was a misère, and whether it went well.
_REASONS = {
    (False, True): ngettext_lazy(
        "You took %(count)s extra trick last deal, so you may draw.",
        "You took %(count)s extra tricks last deal, so you may draw.",
        "count",
    ),
    (False, False): ngettext_lazy(
        "You fell %(count)s trick short last deal, so you give high cards for low ones.",
        "You fell %(count)s tricks short last deal, so you give high cards for low ones.",
        "count",
    ),
    (True, True): ngettext_lazy(
        "You stayed %(count)s trick under your limit last deal, so you may draw.",
        "You stayed %(count)s tricks under your limit last deal, so you may draw.",
        "count",
    ),
    (True, False): ngettext_lazy(
        "You took %(count)s trick too many last deal, so you give high cards for low ones.",
        "You took %(count)s tricks too many last deal, so you give high cards for low ones.",
        "count",
    ),
}


def describe_reason(last_deal: Row | None, you: int | None) -> str:
    """Why the deal after `last_deal` has draws."""
    if last_deal and last_deal.scores and you is not None and (score := last_deal.scores[you]):
        is_misere = last_deal.announcement is Announcement.MISERE
        return str(_REASONS[is_misere, score > 0] % {"count": abs(score)})
    return _("The last deal’s winners draw cards from its losers.")


def describe_draws(
    draws: Sequence[Entitlement], names: Sequence[str], you: int | None = None
) -> list[str]:
    """A sentence for each entitlement, in drawing order."""
    return [
        _pattern(draw, you)
        % {"by": names[draw.by], "source": names[draw.source], "cards": draw.cards}
        for draw in draws
    ]


def describe_drawn(draw: Drew, times: int, names: Sequence[str], you: int | None) -> str:
    if draw.seat == you:
        text = ngettext(
            "You drew %(cards)s card from %(source)s.",
            "You drew %(cards)s cards from %(source)s.",
            times,
        )
    elif draw.source == you:
        text = ngettext(
            "%(by)s drew %(cards)s card from you.", "%(by)s drew %(cards)s cards from you.", times
        )
    else:
        text = ngettext(
            "%(by)s drew %(cards)s card from %(source)s.",
            "%(by)s drew %(cards)s cards from %(source)s.",
            times,
        )
    return text % {"by": names[draw.seat], "source": names[draw.source], "cards": times}


def describe_trade(draw: Drew, names: Sequence[str], you: int | None) -> str:
    """For one of the two players concerned."""
    assert draw.exchange is not None
    if draw.seat == you and draw.exchange.came_back:
        text = _("Your %(given)s came back: %(source)s had nothing higher.")
    elif draw.seat == you:
        text = _("You gave the %(given)s and got the %(received)s.")
    elif draw.exchange.came_back:
        text = _("%(by)s offered the %(given)s. You had nothing higher, so you lost nothing.")
    else:
        text = _("%(by)s took your %(received)s and gave you the %(given)s.")
    given, received = map(card_name, draw.exchange)
    return text % {
        "by": names[draw.seat],
        "source": names[draw.source],
        "given": given,
        "received": received,
    }


def describe_cancelling(contracts: Sequence[Announcement]) -> str:
    if not contracts:
        return ""
    if len(contracts) > 1:
        return _("No trump and misère cancel the draws.")
    if contracts[0] is Announcement.MISERE:
        return _("Misère cancels the draws.")
    return _("No trump cancels the draws.")


def _pattern(draw: Entitlement, you: int | None) -> str:
    if draw.by == you:
        return ngettext(
            # Translators: in all the draws, by draws and source gives. Both are players’ names.
            "You draw %(cards)s card from %(source)s.",
            "You draw %(cards)s cards from %(source)s.",
            draw.cards,
        )
    if draw.source == you:
        return ngettext(
            "%(by)s draws %(cards)s card from you.",
            "%(by)s draws %(cards)s cards from you.",
            draw.cards,
        )
    return ngettext(
        "%(by)s draws %(cards)s card from %(source)s.",
        "%(by)s draws %(cards)s cards from %(source)s.",
        draw.cards,
    )
