"""What the referee asks and answers. No sentence needs an ending on a name."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from matches.rules import Announcement, HouseRules, MustBeat, Passes
from matches.rules.fouls import Circumstance, Incident, Remedy
from matches.rules.seats import seat_after

_INCIDENTS = {
    Incident.REVOKE: _("Did not follow suit"),
    Incident.OUT_OF_TURN: _("Out of turn"),
    Incident.MISDEAL: _("Misdeal"),
    Incident.CARD_SHOWN: _("Card shown"),
    Incident.WRONG_DRAW: _("Wrong draw"),
    Incident.KEPT_BACK: _("Card kept back"),
}

_QUESTIONS = {
    Incident.REVOKE: _("Has %(name)s played to the next trick?"),
    Incident.OUT_OF_TURN: _("Which card was it?"),
    Incident.MISDEAL: _("Someone has too many cards, or too few. When did you notice?"),
    Incident.CARD_SHOWN: _("When was the card seen?"),
    Incident.WRONG_DRAW: _(
        "A trump, one card too many, the wrong player, or not the lowest card. When did you notice?"
    ),
    Incident.KEPT_BACK: _("When did you notice?"),
}
_WRONG_EARLY_DRAW = _(
    "One card too many, the wrong player, or not the lowest card. When did you notice?"
)

_CIRCUMSTANCES = {
    Circumstance.BEFORE_NEXT_TRICK: pgettext_lazy("referee", "Not yet"),
    Circumstance.LATER: pgettext_lazy("referee", "Later"),
    Circumstance.TRICK_15: _("It was trick 15"),
    Circumstance.LEAD_NOT_FOLLOWED: _("A lead, not yet followed"),
    Circumstance.LEAD_FOLLOWED: _("A lead, already followed"),
    Circumstance.NOT_A_LEAD: _("Not a lead"),
    Circumstance.DEALING_OR_KUPON: _("While dealing, or in the kitty"),
    Circumstance.IN_PLAY: _("During play"),
    Circumstance.BEFORE_FIRST_LEAD: _("Before the first lead"),
    Circumstance.DEALT_WRONGLY: _("Later: dealt wrongly"),
    Circumstance.BURIED_WRONGLY: _("Later: discarded wrongly"),
}

# Translators: in the referee’s answers, name is whoever made the mistake, and next and third play
# after them. Dealer, caller, leader and drawer are names too.
_DEALS_AGAIN = _("%(dealer)s deals again.")
_PLAY_OUT = _("Play the deal out.")
_PLAY_ON = _("Play on. There is no penalty.")
_REMEDIES = {
    Remedy.CHANGE_CARD: (
        _("%(name)s changes the card."),
        _("Whoever played after it may change theirs too. There is no penalty."),
    ),
    Remedy.PAY_BOTH: (
        _PLAY_OUT,
        _("Then %(name)s gives one trick each to %(next)s and %(third)s."),
    ),
    Remedy.REPLAY_TWO_TRICKS: (
        _("Play the last two tricks again."),
        _("This time %(name)s plays a legal card. There is no penalty."),
    ),
    Remedy.NEXT_PLAYER_CHOOSES: (
        _("%(next)s decides."),
        _("Either %(next)s accepts the lead and plays to it, or %(name)s takes the card back."),
    ),
    Remedy.LEAD_STANDS: (_("The lead stands."), _PLAY_ON),
    Remedy.CARD_STAYS: (
        _("The card stays on the table."),
        _("It is that player’s card for this trick. Only an illegal card is changed."),
    ),
    Remedy.DEAL_AGAIN: (_DEALS_AGAIN, ""),
    Remedy.FACE_UP: (
        _("The card stays face up."),
        _("Its owner must play it as soon as the rules allow."),
    ),
    Remedy.VOID: (_("The deal does not count: %(dealer)s deals again."), ""),
    Remedy.OPPONENTS_CHOOSE: (
        _("%(next)s and %(third)s decide."),
        _(
            "If both prefer it, play on, and %(caller)s pays as for not following suit. "
            "Otherwise %(dealer)s deals again."
        ),
    ),
    Remedy.RETURN_CARDS: (
        _("Both cards go back."),
        _("A draw that was owed may be made again, before %(leader)s leads."),
    ),
    Remedy.DRAW_STANDS: (_("The draw stands."), _PLAY_ON),
    Remedy.HAND_OVER: (
        _("%(name)s hands the highest card over."),
        _("It replaces the card that the drawer got. There is no penalty."),
    ),
    Remedy.PAY_DRAWER: (_PLAY_OUT, _("Then %(name)s gives one trick to %(drawer)s.")),
}
_IN_MISERE = {
    Remedy.PAY_BOTH: _(
        "In misère, %(name)s then takes one trick each from %(next)s and %(third)s."
    ),
    Remedy.PAY_DRAWER: _("In misère, %(name)s then takes one trick from %(drawer)s."),
}


class Parties(NamedTuple):
    """The seats that an answer may name."""

    announcer: int
    offender: int
    drawer: int | None = None


def incident_name(incident: Incident, rules: HouseRules) -> str:
    if incident is Incident.REVOKE and (rules.must_trump or rules.must_beat is not MustBeat.NEVER):
        return gettext("Illegal card")
    return str(_INCIDENTS[incident])


def offender_question(incident: Incident, rules: HouseRules) -> str:
    if incident is Incident.KEPT_BACK:
        return gettext("Who was drawn from, and kept their highest card?")
    if incident is Incident.OUT_OF_TURN:
        return gettext("Who led it?")
    if rules.must_beat is not MustBeat.NEVER:
        if rules.must_trump:
            return gettext("Who did not follow suit, trump or beat the trick?")
        return gettext("Who did not follow suit or beat the trick?")
    return gettext("Who did not follow suit or trump?") if rules.must_trump else gettext("Who?")


def circumstance_question(incident: Incident, rules: HouseRules, offender: str) -> str:
    # Early draws come before any suit is trumps.
    if incident is Incident.WRONG_DRAW and rules.draw_early:
        return str(_WRONG_EARLY_DRAW)
    return str(_QUESTIONS[incident]) % {"name": offender}


def circumstance_name(incident: Incident, circumstance: Circumstance, drawer: str = "") -> str:
    if drawer:
        return gettext("Later: %(drawer)s drew") % {"drawer": drawer}
    if (incident, circumstance) == (Incident.REVOKE, Circumstance.LATER):
        return str(pgettext_lazy("referee", "Yes"))
    return str(_CIRCUMSTANCES[circumstance])


def describe_remedy(
    remedy: Remedy,
    parties: Parties,
    announcement: Announcement,
    rules: HouseRules,
    names: Sequence[str],
) -> tuple[str, str]:
    """A headline, and a sentence or two below it."""
    headline, text = _REMEDIES[remedy]
    if announcement is Announcement.MISERE:
        text = _IN_MISERE.get(remedy, text)
    seats = {
        "name": parties.offender,
        "next": seat_after(parties.offender),
        "third": seat_after(parties.offender, 2),
        "drawer": parties.drawer,
        "caller": parties.announcer,
        "dealer": rules.dealer_for(parties.announcer),
        "leader": rules.leader_for(parties.announcer),
    }
    named = {role: names[seat] for role, seat in seats.items() if seat is not None}
    return str(headline) % named, str(text or _after_a_new_deal(rules)) % named


def _after_a_new_deal(rules: HouseRules) -> str:
    if rules.passes is Passes.NONE:
        return gettext("%(caller)s calls afresh. No call is used up, and any draws are still owed.")
    return gettext(
        "%(caller)s calls afresh. No call or pass is used up, and any draws are still owed."
    )
