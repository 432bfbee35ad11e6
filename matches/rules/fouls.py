"""What is done when something goes wrong at a real table. `rulings.py` moves the tricks."""

from enum import StrEnum

from .rulings import Foul


class Incident(StrEnum):
    # Not following suit, or not trumping or beating where the game demands it.
    REVOKE = "revoke"
    OUT_OF_TURN = "out-of-turn"
    CARD_SHOWN = "card-shown"
    # A wrong number of cards.
    MISDEAL = "misdeal"
    WRONG_DRAW = "wrong-draw"
    # The highest card of a suit that was drawn.
    KEPT_BACK = "kept-back"


class Circumstance(StrEnum):
    """The one thing about an incident that changes its ruling."""

    BEFORE_NEXT_TRICK = "before-next-trick"
    LATER = "later"
    TRICK_15 = "trick-15"
    LEAD_NOT_FOLLOWED = "lead-not-followed"
    LEAD_FOLLOWED = "lead-followed"
    NOT_A_LEAD = "not-a-lead"
    DEALING_OR_KUPON = "dealing-or-kupon"
    IN_PLAY = "in-play"
    BEFORE_FIRST_LEAD = "before-first-lead"
    DEALT_WRONGLY = "dealt-wrongly"
    BURIED_WRONGLY = "buried-wrongly"


class Remedy(StrEnum):
    CHANGE_CARD = "change-card"
    PAY_BOTH = "pay-both"
    REPLAY_TWO_TRICKS = "replay-two-tricks"
    NEXT_PLAYER_CHOOSES = "next-player-chooses"
    LEAD_STANDS = "lead-stands"
    CARD_STAYS = "card-stays"
    DEAL_AGAIN = "deal-again"
    FACE_UP = "face-up"
    VOID = "void"
    OPPONENTS_CHOOSE = "opponents-choose"
    RETURN_CARDS = "return-cards"
    DRAW_STANDS = "draw-stands"
    HAND_OVER = "hand-over"
    PAY_DRAWER = "pay-drawer"

    @property
    def foul(self) -> Foul | None:
        """What is noted on the deal. Where the opponents choose, it is the announcer's revoke."""
        return _FOULS.get(self)

    @property
    def deals_again(self) -> bool:
        """The same dealer deals, no announcement or pas is spent, and the draws are still owed."""
        return self in (Remedy.DEAL_AGAIN, Remedy.VOID, Remedy.OPPONENTS_CHOOSE)


_FOULS = {
    Remedy.PAY_BOTH: Foul.REVOKE,
    Remedy.OPPONENTS_CHOOSE: Foul.REVOKE,
    Remedy.PAY_DRAWER: Foul.KEPT_BACK,
}

REMEDIES = {
    Incident.REVOKE: {
        Circumstance.BEFORE_NEXT_TRICK: Remedy.CHANGE_CARD,
        Circumstance.LATER: Remedy.PAY_BOTH,
        Circumstance.TRICK_15: Remedy.REPLAY_TWO_TRICKS,
    },
    Incident.OUT_OF_TURN: {
        Circumstance.LEAD_NOT_FOLLOWED: Remedy.NEXT_PLAYER_CHOOSES,
        Circumstance.LEAD_FOLLOWED: Remedy.LEAD_STANDS,
        Circumstance.NOT_A_LEAD: Remedy.CARD_STAYS,
    },
    Incident.MISDEAL: {
        Circumstance.BEFORE_FIRST_LEAD: Remedy.DEAL_AGAIN,
        Circumstance.DEALT_WRONGLY: Remedy.VOID,
        Circumstance.BURIED_WRONGLY: Remedy.OPPONENTS_CHOOSE,
    },
    Incident.CARD_SHOWN: {
        Circumstance.DEALING_OR_KUPON: Remedy.DEAL_AGAIN,
        Circumstance.IN_PLAY: Remedy.FACE_UP,
    },
    Incident.WRONG_DRAW: {
        Circumstance.BEFORE_FIRST_LEAD: Remedy.RETURN_CARDS,
        Circumstance.LATER: Remedy.DRAW_STANDS,
    },
    Incident.KEPT_BACK: {
        Circumstance.BEFORE_FIRST_LEAD: Remedy.HAND_OVER,
        Circumstance.LATER: Remedy.PAY_DRAWER,
    },
}
