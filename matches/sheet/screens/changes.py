"""What a change to the sheet did, or why it has to wait for a decision."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from matches.core.display.standings import Option, announcement_options
from matches.rules import Announcement, Fault, Line, RuleError, Standings
from matches.rules.corrections import (
    changed_draws,
    clashing_row,
    contract_in,
    passes_in,
    possible_scores,
)
from matches.rules.rulings import PENALTIES, Foul, Ruling, Rulings, apply_rulings
from matches.rules.seats import by_seat
from matches.rules.standings import Row
from matches.sheet.actions.totals import TotalChange
from matches.sheet.steps import Step, line_key, rulings_key
from matches.wording.draws import describe_draws
from matches.wording.faults import explain
from matches.wording.rulings import describe_ruling, describe_rulings
from matches.wording.terms import announcement_name, signed

from .outcomes import contracts_by_scoring, ruling_table
from .sheet import Sheet, turn_of


class Conflict(NamedTuple):
    """A refused step, beside what the sheet says in its place."""

    # Its `seen` is the saved line that the conflict shows, so it can replace only that line.
    step: Step
    refusal: str
    # The step's ruling, and the deal's saved ones, in words.
    ruling: str
    saved_rulings: list[str]
    rulings_key: str
    # With their tricks as they lay.
    saved: list[Row]
    totals: list[TotalChange]
    # The sheet has not reached its deal yet.
    is_early: bool
    can_save: bool
    # The announcement is spent or not in this game, so the step can only be saved with another.
    needs_announcement: bool
    # What could have been announced instead, in this deal.
    options: list[Option]


class Clash(NamedTuple):
    number: int
    cause: str
    offer: str


def conflict_over(step: Step, sheet: Sheet, refusal: str) -> Conflict:
    standings = sheet.standings
    seat_ids, (announcement, tricks) = sheet.seat_ids, step.line
    if tricks:
        tricks = by_seat(tricks[step.seat_ids.index(seat)] for seat in seat_ids)
    ruling = step.ruling and step.ruling.reordered([step.seat_ids.index(s) for s in seat_ids])
    saved = contract_in(sheet.as_they_lay, step.number)
    noted = sheet.rulings_by_deal.get(step.number, ())
    if ruling and saved:
        announcement = saved.announcement
    clash = clashing_row(standings, step.number, announcement)
    fits = step.number <= (standings.deals_played if standings.finished else standings.number)
    is_barred = bool(clash) or announcement not in standings.rules.announcements
    try:
        mine = (*noted, ruling) if ruling else noted
        totals = _total_changes(sheet, step.number, Line(announcement, tricks), mine)
        is_possible = True
    except RuleError as error:
        refusal, totals, is_possible = explain(error, sheet.names), [], False
    return Conflict(
        Step(
            step.number,
            Line(announcement, tricks),
            seat_ids,
            line_key(saved, seat_ids),
            passes_in(standings, step.number),
            ruling,
        ),
        ruling=describe_ruling(ruling, sheet.names) if ruling else "",
        saved_rulings=[describe_ruling(each, sheet.names) for each in noted],
        rulings_key=rulings_key(noted, seat_ids),
        refusal=_cause(clash, sheet.names) if clash and fits else refusal,
        saved=[
            lying
            for row, lying in zip(standings.rows, sheet.as_they_lay.rows, strict=True)
            if row.number == step.number or row == clash
        ],
        totals=totals,
        is_early=not fits and not sheet.match.is_over,
        can_save=fits and is_possible and not is_barred,
        needs_announcement=fits and is_barred and announcement is not Announcement.PAS,
        options=_contracts_for(standings, step.number),
    )


def _contracts_for(standings: Standings, number: int) -> list[Option]:
    return [
        option._replace(available=not clashing_row(standings, number, option.announcement))
        for option in announcement_options(standings, standings.announcer_of(number))
        if option.announcement is not Announcement.PAS
    ]


def _total_changes(sheet: Sheet, number: int, new: Line, rulings: Rulings) -> list[TotalChange]:
    """If the deal had this line and these rulings. Raises if its tricks cannot meet them."""
    old, lying = contract_in(sheet.standings, number), contract_in(sheet.as_they_lay, number)
    # A pas leaves the contract alone, and an announcement alone takes over the saved tricks.
    if not old or not lying or new.announcement is Announcement.PAS:
        return []
    announcer, line = sheet.standings.announcer_of(number), Line(new[0], new.tricks or lying.tricks)
    counted, _applied = apply_rulings(line, rulings, sheet.rules, announcer)
    if not old.tricks or not counted.tricks:
        return []
    was = sheet.rules.scores_for(announcer, old.announcement, old.tricks)
    now = sheet.rules.scores_for(announcer, counted.announcement, counted.tricks)
    return [
        TotalChange(seat.pk, seat.name, seat.total, seat.total + after - before)
        for seat, before, after in zip(sheet.seats, was, now, strict=True)
        if was != now
    ]


def _cause(row: Row, names: Sequence[str]) -> str:
    fault = Fault.PAS_USED if row.announcement is Announcement.PAS else Fault.ANNOUNCEMENT_REPEATED
    error = RuleError(fault, seat=row.announcer, announcement=row.announcement, number=row.number)
    return explain(error, names)


def clash_between(number: int, line: Line | None, clash: Row, names: Sequence[str]) -> Clash:
    if clash.announcement is Announcement.PAS:
        pattern = _("The pass can move from deal %(other)s to deal %(number)s.")
    else:
        pattern = _("Swapped, deal %(number)s is %(new)s and deal %(other)s is %(old)s.")
    offer = pattern % {
        "number": number,
        "other": clash.number,
        "new": announcement_name(clash.announcement),
        "old": announcement_name(line.announcement) if line else "—",
    }
    return Clash(clash.number, _cause(clash, names), offer)


def scores_by_contract(standings: Standings, announcer: int) -> str:
    """For correct.js, as JSON: by contract and seat, the score for each number of tricks."""
    rules = standings.rules
    return json.dumps(
        {
            each: [possible_scores(target, each) for target in rules.targets_for(announcer, each)]
            for each in rules.contract_list
        }
    )


def penalties_by_contract(sheet: Sheet, announcer: int, noted: Rulings) -> str:
    """For correct.js, as JSON: contracts, with the table of each ruling that can be chosen.

    The last table is that of a blank agreement.
    """
    rulings = (*PENALTIES, *noted, Ruling(Foul.AGREED))

    def tables(contract: Announcement) -> list[dict[str, object]]:
        targets = sheet.rules.targets_for(announcer, contract)
        return [ruling_table(r, contract, targets, sheet.seat_ids) for r in rulings]

    return json.dumps([[kind, tables(kind[0])] for kind in contracts_by_scoring(sheet.rules)])


def describe_new_rulings(sheet: Sheet, step: Step, rulings_seen: str) -> str:
    """A warning if the deal's rulings are not those that its tricks were typed with. Else blank."""
    noted, line = (
        sheet.rulings_by_deal.get(step.number, ()),
        contract_in(sheet.standings, step.number),
    )
    if not line or not line.tricks or rulings_seen == rulings_key(noted, sheet.seat_ids):
        return ""
    news = _(
        "Another device has changed the rulings of deal %(number)s. Your tricks are saved, and "
        "count as %(tricks)s."
    ) % {"number": step.number, "tricks": _row(line.tricks)}
    return " ".join([news, *(f"{each}." for each in describe_rulings(noted, sheet.names))])


def describe_new_targets(sheet: Sheet, number: int, targets_seen: str) -> str:
    """A warning if the deal's targets have changed since its tricks were typed. Else blank."""
    turn = turn_of(sheet.standings, sheet.seats, sheet.standings.announcer_of(number))
    if targets_seen in ("", turn.targets):
        return ""
    return _(
        "Another device has corrected the seating, the first caller or a rule. Your tricks are "
        "saved, and scored against the new targets."
    )


def describe_undo(step: Step, names: Sequence[str]) -> str:
    announcement, tricks = step.line
    if step.ruling:
        pattern = _("Deal %(number)s: the ruling (%(what)s) was taken back.")
        what = describe_ruling(step.ruling, names)
    elif tricks:
        pattern, what = _("Deal %(number)s: the tricks %(what)s were taken back."), _row(tricks)
    else:
        pattern = _("Deal %(number)s: the call (%(what)s) was taken back.")
        what = announcement_name(announcement)
    return pattern % {"number": step.number, "what": what}


def describe_correction(
    number: int, before: Standings, after: Standings, names: Sequence[str]
) -> list[str]:
    """The deal's new scores, and every deal whose draws have changed with it."""
    scores = next((row.scores for row in after.rows if row.number == number and row.scores), ())
    if scores and before.totals != after.totals:
        saved = _("Deal %(number)s now scores %(scores)s.")
    else:
        saved = _("Deal %(number)s is saved.")
    sentences = [saved % {"number": number, "scores": _row([signed(each) for each in scores])}]
    for changed, draws in changed_draws(before, after).items():
        if after.finished and changed == after.number:
            continue
        if changed < after.number:
            pattern = _(
                "The draws of deal %(number)s have already been made, and its tricks stay. "
                "They should have been: %(draws)s"
            )
        elif after.contract or after.rules.draw_early:
            pattern = _(
                "The draws of deal %(number)s may already have been made. They should be: %(draws)s"
            )
        else:
            pattern = _("The draws of deal %(number)s are now: %(draws)s")
        wording = " ".join(describe_draws(draws, names)) or _("Nobody draws.")
        sentences.append(pattern % {"number": changed, "draws": wording})
    if before.finished and not after.finished:
        sentences.append(_("The match is no longer over, and goes on."))
    return sentences


def _row(values: Sequence[object]) -> str:
    return " / ".join(map(str, values))
