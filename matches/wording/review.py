"""What the replay and the review say."""

from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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


def luck_text(luck: float, margin: float, *, in_points: bool = False) -> str:
    """Within `margin` tricks of zero, it is not worth a remark.

    `in_points` is for deals among which is a misère, where more tricks are worse.
    """
    if abs(luck) < margin:
        return _("Fair cards: worth about what was needed.")
    if in_points:
        good = _("Good cards: worth %(tricks)s points.")
        text = good if luck > 0 else _("Poor cards: they cost %(tricks)s points.")
    elif luck > 0:
        text = _("Good cards: worth %(tricks)s tricks more than was needed.")
    else:
        text = _("Poor cards: worth %(tricks)s tricks less than was needed.")
    return text % {"tricks": decimal(luck)}


def skill_text(skill: float, margin: float, *, in_points: bool = False) -> str:
    if abs(skill) < margin:
        return _("Made about as much of them as the expert would.")
    if in_points:
        more = _("Scored %(tricks)s points more than the expert would.")
        text = more if skill > 0 else _("Scored %(tricks)s points less than the expert would.")
    elif skill > 0:
        text = _("Took %(tricks)s tricks more than the expert would.")
    else:
        text = _("Took %(tricks)s tricks fewer than the expert would.")
    return text % {"tricks": decimal(skill)}
