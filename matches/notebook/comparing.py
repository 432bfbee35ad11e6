"""How a file's copy of a match relates to the notebook's own."""

from dataclasses import replace
from enum import StrEnum

from matches.records import Remark
from matches.rules import HouseRules, Line, Passes, RuleError
from matches.rules.names import same_name
from matches.rules.replay import replay

from .copies import Cards, Copy

_RULES_OF_A_CSV_SHEET = (HouseRules(), HouseRules(passes=Passes.UNLIMITED))


class Likeness(StrEnum):
    """The file's copy, seen from the notebook; the closest first."""

    SAME = "same"
    LONGER = "longer"
    SHORTER = "shorter"
    DIFFERENT = "different"


def compare(theirs: Copy, ours: Copy) -> Likeness:
    """A file that merely lacks our notes or cards, as a CSV sheet does, is the same."""
    if not _agree(theirs, ours):
        return Likeness.DIFFERENT
    if _progress(theirs) != _progress(ours):
        return Likeness.LONGER if _progress(theirs) > _progress(ours) else Likeness.SHORTER
    adds_detail = any(their and not our for their, our in _details(theirs, ours))
    adds_ending = theirs.sheet.ended_early and not ours.is_over
    return Likeness.LONGER if adds_detail or adds_ending else Likeness.SAME


def could_be_one_match(theirs: Copy, ours: Copy) -> bool:
    """For copies that no id connects: they are equal, or one goes on where the other stops."""
    if not _agree(theirs, ours):
        return False
    shorter, longer = sorted((theirs, ours), key=_progress)
    return shorter.lines == longer.lines or not shorter.is_over


def filled_in(theirs: Copy, ours: Copy) -> Copy:
    """The file's copy, with what only we know about the lines that both begin with."""
    sheet, own = theirs.sheet, ours.sheet
    remarks, cards = list(sheet.remarks), list(theirs.cards)
    for index, (line, our_line) in enumerate(zip(theirs.lines, ours.lines, strict=False)):
        if not _lines_agree(line, our_line):
            break
        remark = own.remarks[index] if remarks[index] == Remark() else remarks[index]
        remarks[index] = remark._replace(note=remark.note or own.remarks[index].note)
        if line == our_line and cards[index] == Cards():
            cards[index] = ours.cards[index]
    sheet = replace(
        sheet,
        remarks=tuple(remarks),
        started_at=sheet.started_at or own.started_at,
        taken_back=sheet.taken_back or own.taken_back,
        hinted=sheet.hinted or own.hinted,
        by_lot=sheet.by_lot if theirs.has_id else own.by_lot,
        bots=sheet.bots if theirs.has_id else own.bots,
    )
    origin = theirs.origin if theirs.has_id else ours.origin
    rules = sheet.rules if _states_rules(theirs) else own.rules
    filled = Copy(replace(sheet, rules=rules), tuple(cards), origin)
    if rules == sheet.rules and filled.cards == theirs.cards:
        return filled
    try:
        replay(rules, sheet.first_announcer, filled.record.entries)
    except RuleError:
        # Our rules or cards do not fit the file's lines.
        return Copy(sheet, theirs.cards, origin)
    return filled


def _agree(one: Copy, other: Copy) -> bool:
    """Neither says anything that the other contradicts."""
    return (
        one.sheet.first_announcer == other.sheet.first_announcer
        and all(map(_lines_agree, one.lines, other.lines))
        and all(map(same_name, one.sheet.players, other.sheet.players))
        and (one.sheet.rules == other.sheet.rules or not all(map(_states_rules, (one, other))))
        and all(a == b for a, b in _details(one, other) if a and b)
    )


def _lines_agree(one: Line, other: Line) -> bool:
    both_scored = one.tricks and other.tricks
    return one == other if both_scored else one.announcement is other.announcement


def _states_rules(copy: Copy) -> bool:
    return copy.has_id or copy.has_cards or copy.sheet.rules not in _RULES_OF_A_CSV_SHEET


def _progress(copy: Copy) -> tuple[int, int]:
    return len(copy.lines), sum(line.tricks is not None for line in copy.lines)


def _details(one: Copy, other: Copy) -> list[tuple[str, str]]:
    """The notes and the cards of the entries that both have, in pairs."""
    notes = zip(one.sheet.remarks, other.sheet.remarks, strict=False)
    cards = zip(one.cards, other.cards, strict=False)
    return [(a.note, b.note) for a, b in notes] + [("".join(a), "".join(b)) for a, b in cards]
