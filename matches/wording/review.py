"""What the replay and the review say."""

from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from matches.bots.review.summary import Parts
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
            return _("Call")
        case Phase.KUPON:
            return _("The kitty")
        case Phase.DRAW:
            return _("Drawing cards")
    return _("Trick %(number)s") % {"number": trick_number}


def dealt_text(announcer: int, names: Sequence[str], you: int | None, *, again: bool) -> str:
    dealt = _("The cards are dealt again.") if again else _("The cards are dealt.")
    due = _("It is your call.") if announcer == you else _("%(name)s is to call trumps.")
    return f"{dealt} {due % {'name': names[announcer]}}"


def kupon_text(name: str, count: int, *, is_blind: bool) -> str:
    if is_blind:
        return _("%(name)s buries four cards, and takes the kitty.") % {"name": name}
    if not count:
        return _("%(name)s leaves the kitty as it is.") % {"name": name}
    return ngettext(
        "%(name)s takes %(count)s card from the kitty.",
        "%(name)s takes %(count)s cards from the kitty.",
        count,
    ) % {"name": name, "count": count}


def own_kupon_text(count: int, *, is_blind: bool) -> str:
    if is_blind:
        return _("You bury four cards, and take the kitty.")
    if not count:
        return _("You leave the kitty as it is.")
    return ngettext(
        "You take %(count)s card from the kitty.", "You take %(count)s cards from the kitty.", count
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
        # Translators: a draw, as a label: the suit, and the player who must give the card.
        text = _("%(suit)s from you") if move.source == you else _("%(suit)s from %(source)s")
        return text % {"suit": suit_name(move.suit), "source": names[move.source]}
    return _("no more draws")


def part_names(*, is_reader: bool, missed_call: bool, missed_draws: bool) -> tuple[str, ...]:
    cards = _("Cards, with the best call") if missed_call else pgettext("part of a score", "Cards")
    own = _("Your play") if is_reader else _("Own play")
    draws = _("Draws, with the best call") if missed_draws else _("Draws")
    return cards, draws, own, _("The others’ play")


def split_headline(parts: Parts, *, is_reader: bool) -> str:
    """Name the largest part with the score's own sign, so it cannot contradict the figures."""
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
        helped = _("Chance and the others’ play helped most.")
        return helped if score > 0 else _("Chance and the others’ play cost the most.")
    return _("Your own play cost the most.") if is_reader else _("Their own play cost the most.")


def where_most_go(phase: Phase | None, tricks: float) -> str:
    if phase is None or not round(tricks, 1):
        return _("The expert has found next to nothing to improve.")
    texts = {
        # Translators: in these four, tricks has one decimal, as in 0.4.
        Phase.ANNOUNCE: _("You lose most when calling trumps: %(tricks)s a deal."),
        Phase.KUPON: _("You lose most at the kitty: %(tricks)s a deal."),
        Phase.DRAW: _("You lose most when drawing: %(tricks)s a deal."),
        Phase.PLAY: _("You lose most in the play: %(tricks)s a deal."),
    }
    return texts[phase] % {"tricks": decimal(tricks)}
