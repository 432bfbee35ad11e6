"""Who may draw from whom."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from matches.rules import Announcement, Entitlement


def describe_draws(
    draws: Sequence[Entitlement], names: Sequence[str], you: int | None = None
) -> list[str]:
    """A sentence for each entitlement, in drawing order. Seat `you` is spoken to."""
    return [
        _pattern(draw, you)
        % {"by": names[draw.by], "source": names[draw.source], "cards": draw.cards}
        for draw in draws
    ]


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
