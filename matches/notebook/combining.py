"""Taking another copy of a match without losing what only ours knows."""

from dataclasses import replace

from matches.core.storage.deals import NO_CARDS
from matches.records import Remark
from matches.rules import RuleError
from matches.rules.replay import replay

from .comparing import different_days
from .copies import Copy


def filled_in(theirs: Copy, ours: Copy) -> Copy:
    """Their deals. Our notes stay with their deals, and our cards with the lines that are equal."""
    sheet, own = theirs.sheet, ours.sheet
    remarks, cards = list(sheet.remarks), list(theirs.cards)
    for index, (line, our_line) in enumerate(zip(theirs.lines, ours.lines, strict=False)):
        if line.announcement is our_line.announcement or (line.tricks and our_line.tricks):
            remark = own.remarks[index] if remarks[index] == Remark() else remarks[index]
            remarks[index] = remark._replace(note=remark.note or own.remarks[index].note)
        if line == our_line and cards[index] == NO_CARDS:
            cards[index] = ours.cards[index]
    is_redated = theirs.date and (
        theirs.has_id or not ours.date or different_days(theirs.date, ours.date)
    )
    sheet = replace(
        sheet,
        remarks=tuple(remarks),
        started_at=theirs.date if is_redated else own.started_at,
        taken_back=sheet.taken_back or own.taken_back,
        hinted=sheet.hinted or own.hinted,
    )
    if not theirs.has_id:
        # A CSV sheet cannot say these.
        ends_alike = own.ended_early and len(theirs.lines) == len(ours.lines)
        seated_alike = sheet.first_announcer == own.first_announcer
        sheet = replace(
            sheet,
            by_lot=own.by_lot,
            ended_early=sheet.ended_early or ends_alike,
            bots=own.bots if seated_alike and not any(sheet.bots) else sheet.bots,
        )
    origin = theirs.origin if theirs.has_id else ours.origin
    rules = sheet.rules if theirs.states_rules else own.rules
    # Our cards, and then our rules, may not fit their lines.
    for attempt in (tuple(cards), theirs.cards):
        filled = Copy(replace(sheet, rules=rules), attempt, origin)
        if (rules, attempt) == (sheet.rules, theirs.cards) or _is_legal(filled):
            return filled
    return Copy(sheet, theirs.cards, origin)


def _is_legal(copy: Copy) -> bool:
    try:
        standings, _deal = replay(copy.sheet.rules, copy.sheet.first_announcer, copy.record.entries)
    except RuleError:
        return False
    return standings.lines == copy.lines
