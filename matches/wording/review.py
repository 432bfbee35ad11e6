"""What the replay and the review say."""

from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from matches.bots.review.parts import Parts
from matches.rules import Draw, Move, Phase
from matches.rules.events import Drew

from .draws import describe_trade
from .terms import card_name, suit_name


def decimal(tricks: float) -> str:
    return number_format(f"{abs(tricks):.1f}", 1)


def signed_decimal(tricks: float) -> str:
    return ("+" if tricks > 0 else "−" if tricks < 0 else "") + decimal(tricks)


def step_name(phase: Phase, trick_number: int) -> str:
    match phase:
        case Phase.ANNOUNCE:
            return _("Announcement")
        case Phase.KUPON:
            return _("The kupon")
        case Phase.DRAW:
            return _("Drawing cards")
    return _("Trick %(number)s") % {"number": trick_number}


def dealt_text(announcer: int, names: Sequence[str], you: int | None, *, again: bool) -> str:
    dealt = _("The cards are dealt again.") if again else _("The cards are dealt.")
    due = _("You are to announce.") if announcer == you else _("%(name)s is to announce.")
    return f"{dealt} {due % {'name': names[announcer]}}"


def kupon_text(name: str, count: int, *, is_blind: bool) -> str:
    if is_blind:
        return _("%(name)s buries four cards, and takes the kupon.") % {"name": name}
    if not count:
        return _("%(name)s leaves the kupon as it is.") % {"name": name}
    return ngettext(
        "%(name)s takes %(count)s card from the kupon.",
        "%(name)s takes %(count)s cards from the kupon.",
        count,
    ) % {"name": name, "count": count}


def own_kupon_text(count: int, *, is_blind: bool) -> str:
    if is_blind:
        return _("You bury four cards, and take the kupon.")
    if not count:
        return _("You leave the kupon as it is.")
    return ngettext(
        "You take %(count)s card from the kupon.", "You take %(count)s cards from the kupon.", count
    ) % {"count": count}


def draw_text(draw: Drew, names: Sequence[str], you: int | None) -> str:
    assert draw.exchange is not None
    if you in (draw.seat, draw.source):
        return describe_trade(draw, names, you)
    if draw.exchange.came_back:
        text = _("%(name)s offers the %(given)s, but %(source)s has nothing higher.")
    else:
        text = _("%(name)s draws: %(source)s gives the %(received)s for the %(given)s.")
    given, received = map(card_name, draw.exchange)
    players = {"name": names[draw.seat], "source": names[draw.source]}
    return text % {**players, "given": given, "received": received}


def draw_choice(move: Move, names: Sequence[str], you: int | None) -> str:
    if isinstance(move, Draw):
        text = _("%(suit)s from you") if move.source == you else _("%(suit)s from %(source)s")
        return text % {"suit": suit_name(move.suit), "source": names[move.source]}
    return _("no more draws")


def part_names(*, is_reader: bool) -> tuple[str, ...]:
    own = _("Your play") if is_reader else _("Own play")
    return pgettext("part of a score", "Cards"), _("Draws"), own, _("The others’ play")


def split_headline(parts: Parts, *, is_reader: bool) -> str:
    """Names the largest part on the score's own side, so it cannot contradict the figures."""
    score = round(sum(parts))
    if not score:
        is_quiet = max(map(abs, parts)) < 1
        return _("Nothing stands out.") if is_quiet else _("The gains and losses cancel out.")
    largest = max(parts) if score > 0 else min(parts)
    if largest == parts.cards:
        return _("Good cards helped most.") if score > 0 else _("Poor cards cost the most.")
    if largest == parts.draws:
        return _("The draws helped most.") if score > 0 else _("The draws cost the most.")
    if largest == parts.others_play:
        helped = _("The way the others played helped most.")
        return helped if score > 0 else _("The way the others played cost the most.")
    return _("Your own play cost the most.") if is_reader else _("Their own play cost the most.")


def where_most_go(phase: Phase | None, tricks: float) -> str:
    if phase is None or not round(tricks, 1):
        return _("The expert has found next to nothing to improve.")
    texts = {
        Phase.ANNOUNCE: _("Most go in the announcement: %(tricks)s a deal."),
        Phase.KUPON: _("Most go at the kupon: %(tricks)s a deal."),
        Phase.DRAW: _("Most go in the draws: %(tricks)s a deal."),
        Phase.PLAY: _("Most go in the play of the cards: %(tricks)s a deal."),
    }
    return texts[phase] % {"tricks": decimal(tricks)}
