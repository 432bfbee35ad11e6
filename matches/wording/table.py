"""What the card table says. Seat `you` is spoken to; the others are spoken of."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from matches.bots import Level
from matches.rules import Announcement, Fault, Phase, SeatView, Standings
from matches.rules.cards import HAND_SIZE
from matches.rules.events import Announced, CardPlayed, Drew, Event, Started, Stopped, TrickWon
from matches.rules.tricks import Obligation

from .draws import describe_drawn
from .terms import announcement_name, card_name, suit_name

LEVEL_NAMES = {
    Level.BEGINNER: pgettext_lazy("bot level", "Beginner"),
    Level.CLUB: pgettext_lazy("bot level", "Intermediate"),
    Level.EXPERT: pgettext_lazy("bot level", "Expert"),
}

_WAITING = {
    Phase.ANNOUNCE: gettext_lazy("%(name)s is choosing trumps…"),
    Phase.KUPON: gettext_lazy("%(name)s is looking at the kitty…"),
    Phase.DRAW: gettext_lazy("%(name)s is drawing…"),
    Phase.PLAY: gettext_lazy("%(name)s is to play…"),
}

_OBLIGATIONS = {
    Fault.MUST_FOLLOW_SUIT: gettext_lazy("You hold %(suit)s, so you must follow suit."),
    Fault.MUST_TRUMP: gettext_lazy("You cannot follow suit, so you must play a trump."),
    Fault.MUST_BEAT: gettext_lazy("You hold higher %(suit)s, so you must beat the trick."),
}


class Tip(NamedTuple):
    """A line for a newcomer. The browser remembers by its `key` that it has been seen."""

    key: str
    text: str


def goal_text(standings: Standings, seat: int | None) -> str:
    """What the seat plays this deal for, and how a knockout or a race is won."""
    rules, is_misere = standings.rules, standings.contract is Announcement.MISERE
    sentences = []
    if seat is not None and is_misere:
        sentences.append(_("Your goal: take at most %(target)s of the 16 tricks."))
    elif seat is not None:
        sentences.append(_("Your goal: take %(target)s of the 16 tricks."))
    if rules.knockout and is_misere:
        # Translators: from 12 to 16 tricks.
        sentences.append(_("Outside misère, %(tricks)s tricks in a deal win the match."))
    elif rules.knockout:
        # Translators: from 12 to 16 tricks.
        sentences.append(_("%(tricks)s tricks in one deal win the match."))
    if rules.race_to:
        sentences.append(_("The first to a total of %(total)s wins the match."))
    target = None if seat is None else standings.targets[seat]
    numbers = {"target": target, "tricks": rules.knockout, "total": rules.race_to}
    return " ".join(sentences) % numbers


def tip_for(view: SeatView) -> Tip:
    """For the phase in which the seat is on turn."""
    rules, contract = view.standings.rules, view.standings.contract
    is_misere = contract is Announcement.MISERE
    match view.phase:
        case Phase.ANNOUNCE:
            return Tip(
                "announce",
                _("A trick is one card from each player. Your longest suit makes good trumps."),
            )
        case Phase.DRAW:
            return Tip("draw", _("You give your lowest card of the suit and get their highest."))
        case Phase.KUPON if is_misere:
            text = _("Get rid of high cards that have no low ones under them.")
        case Phase.KUPON if rules.is_blind:
            text = _("Bury cards that will not win. You then get the whole kitty.")
        case Phase.KUPON if view.trump is None:
            text = _("Take aces and cards of your long suits, and give up those that will not win.")
        case Phase.KUPON:
            text = _("Take trumps and aces, and give up cards that will not win.")
        case Phase.PLAY if is_misere:
            text = _("Take as few tricks as you can. The highest of the suit led takes it.")
        case Phase.PLAY if view.trump is None:
            text = _("There are no trumps: the highest of the suit led wins.")
        case _:
            text = _(
                "Each player lays a card. The highest trump (edged in gold) takes the trick, "
                "or else the highest of the suit led."
            )
    phase = "bury" if view.left_to_bury else view.phase
    return Tip(f"{phase}-{contract}" if contract and not contract.trump else phase, text)


def burial_prompt(count: int) -> str:
    text = ngettext("Choose %(count)s card to bury.", "Choose %(count)s cards to bury.", count)
    return text % {"count": count}


def prompt(view: SeatView, names: Sequence[str], binding: Sequence[Obligation]) -> str:
    """What the table is waiting for."""
    if view.turn is None:
        return ""
    if not view.on_turn:
        is_burying = view.phase is Phase.KUPON and view.standings.rules.is_blind
        text = _("%(name)s is burying four cards…") if is_burying else str(_WAITING[view.phase])
        return text % {"name": names[view.turn]}
    if view.phase is Phase.ANNOUNCE:
        if len(view.hand) < HAND_SIZE:
            return _("On these six cards, choose trumps: the suit that beats the others.")
        return _("Choose trumps: the suit that beats the others.")
    if view.left_to_bury:
        return burial_prompt(view.left_to_bury)
    if view.phase is Phase.KUPON:
        return _("Tap a kitty card, then the card to give for it.")
    if view.phase is Phase.DRAW:
        return _("Which suit do you draw?")
    if binding:
        return _("Your turn: play %(suit)s.") % {"suit": suit_name(binding[0].cards[0].suit)}
    return _("Your turn: play any card.") if view.trick.cards else _("Your lead.")


def obligation_text(obligation: Obligation) -> str:
    return str(_OBLIGATIONS[obligation.fault]) % {"suit": suit_name(obligation.cards[0].suit)}


def lot_text(first_announcer: int, names: Sequence[str], you: int | None) -> str:
    if first_announcer == you:
        return _("You call trumps first.")
    return _("%(name)s calls trumps first.") % {"name": names[first_announcer]}


def trick_text(winner: int, names: Sequence[str], you: int | None) -> str:
    if winner == you:
        return _("The last trick went to you.")
    return _("%(name)s took the last trick.") % {"name": names[winner]}


def claim_text(name: str, tricks: int) -> str:
    text = ngettext(
        "%(name)s claims the last %(count)s trick: nobody can beat this card.",
        "%(name)s claims the last %(count)s tricks: nobody can beat these cards.",
        tricks,
    )
    return text % {"name": name, "count": tricks}


def event_text(event: Event, names: Sequence[str], you: int | None) -> str:
    own, details = event.seat == you, {"name": names[event.seat]}
    match event:
        case CardPlayed(card=card):
            details["card"] = card_name(card)
            text = _("You play the %(card)s.") if own else _("%(name)s plays the %(card)s.")
        case TrickWon():
            text = _("You take the trick.") if own else _("%(name)s takes the trick.")
        case Announced(announcement=Announcement.PAS):
            text = _("You pass. New cards.") if own else _("%(name)s passes. New cards.")
        case Announced(announcement=announcement):
            details["what"] = announcement_name(announcement)
            # Translators: what is a suit, “no trump” or “misère”.
            text = _("You call %(what)s.") if own else _("%(name)s calls %(what)s.")
        case Started():
            text = (
                _("You are done with the kitty.") if own else _("%(name)s is done with the kitty.")
            )
        case Stopped():
            text = _("You stop drawing.") if own else _("%(name)s stops drawing.")
        case Drew():
            return describe_drawn(event, 1, names, you)
    return text % details
