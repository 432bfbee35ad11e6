"""Refusals. Each carries a code and details, so that it can be worded in any language."""

from enum import StrEnum
from typing import Any, Self


class Fault(StrEnum):
    UNKNOWN_CARD = "unknown-card"
    UNKNOWN_MOVE = "unknown-move"
    UNKNOWN_ANNOUNCEMENT = "unknown-announcement"
    UNKNOWN_RULE = "unknown-rule"
    UNKNOWN_RULE_VALUE = "unknown-rule-value"
    UNKNOWN_SEAT = "unknown-seat"
    TOO_MANY_DEALS = "too-many-deals"
    EARLY_DRAWS_CLASH = "early-draws-clash"

    NAME_BLANK = "name-blank"
    NAME_TOO_LONG = "name-too-long"
    NAME_UNPRINTABLE = "name-unprintable"
    NAME_REPEATED = "name-repeated"

    MATCH_OVER = "match-over"
    DEAL_UNFINISHED = "deal-unfinished"
    NOT_ANNOUNCED = "not-announced"
    ANNOUNCEMENT_REPEATED = "announcement-repeated"
    PAS_USED = "pas-used"
    PAS_NOT_ALLOWED = "pas-not-allowed"
    PAS_WITH_TRICKS = "pas-with-tricks"
    TRICKS_RANGE = "tricks-range"
    TRICKS_SUM = "tricks-sum"

    RULING_SUM = "ruling-sum"
    RULING_RANGE = "ruling-range"
    RULING_TAKES_TOO_MANY = "ruling-takes-too-many"
    TOO_MANY_RULINGS = "too-many-rulings"

    HAND_SIZE = "hand-size"
    CARD_DEALT_TWICE = "card-dealt-twice"
    DEAL_OVER = "deal-over"
    OUT_OF_TURN = "out-of-turn"
    WRONG_PHASE = "wrong-phase"
    NOT_IN_HAND = "not-in-hand"
    NOT_IN_KUPON = "not-in-kupon"
    KUPON_IS_BLIND = "kupon-is-blind"
    KUPON_IS_OPEN = "kupon-is-open"
    DRAW_NOT_OWED = "draw-not-owed"
    DRAW_IN_TRUMPS = "draw-in-trumps"
    DRAW_SUIT_NOT_HELD = "draw-suit-not-held"
    MUST_FOLLOW_SUIT = "must-follow-suit"
    MUST_TRUMP = "must-trump"
    MUST_BEAT = "must-beat"
    CANNOT_CLAIM = "cannot-claim"


class RuleError(Exception):
    """A refusal. `entry` and `move` locate it when a whole match was being replayed."""

    def __init__(self, fault: Fault, **details: Any) -> None:
        super().__init__(fault)
        self.fault = fault
        self.details = details
        self.entry: int | None = None
        self.move: int | None = None

    def at(self, *, entry: int | None = None, move: int | None = None) -> Self:
        if entry is not None:
            self.entry = entry
        if move is not None:
            self.move = move
        return self


class UnreadableError(RuleError):
    """The input names no card, move, rule or player."""


class IllegalError(RuleError):
    """The input is understood, and the rules forbid it."""
