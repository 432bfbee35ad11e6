"""Saving a confirmed upload, all or nothing.

New matches are first staged: stored one by one without an access row, so that nobody sees
them and no other writer waits long. One short transaction then puts them all in the notebook.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from matches.core.ledger import Kept, insert_entries
from matches.core.writing import RefusedError, RepeatedError, writing
from matches.models import Access, Deal, Link, Match, Notebook, Role, Seat, Upload
from matches.notebook.comparing import filled_in
from matches.notebook.copies import Copy, own_origin
from matches.notebook.planning import Choice, Group, PlannedMatch
from matches.rules.seats import SEATS

from .roster import players_named
from .uploads import clear_staged


class Saved(NamedTuple):
    added: list[Match]
    replaced: list[Match]


class OutdatedPreviewError(RefusedError):
    def __init__(self) -> None:
        super().__init__(_("The notebook changed meanwhile, so nothing was saved. Look again."))


def save_upload(
    upload: Upload, plan: Sequence[PlannedMatch], choices: Mapping[Group, Choice]
) -> Saved:
    """Raises `RepeatedError` while another request is saving the same upload."""
    new = [
        (Match(kind=planned.copy.kind, origin=planned.copy.origin), planned.copy)
        for planned in plan
        if choices[planned.group] is Choice.ADD
    ]
    changed = [
        (planned.twin.match, filled_in(planned.copy, planned.twin.copy))
        for planned in plan
        if planned.twin and choices[planned.group] is Choice.REPLACE
    ]
    staged_ids = [match.pk for match, _copy in new]
    row = Upload.objects.filter(pk=upload.pk)
    if not row.filter(staged_ids__isnull=True).update(staged_ids=list(map(str, staged_ids))):
        raise RepeatedError
    try:
        _stage(new)
        with transaction.atomic():
            if not row.delete()[0]:
                raise OutdatedPreviewError
            for match, copy in changed:
                _replace(match, copy)
            _seat_players(upload.notebook, [*new, *changed])
            _hand_over(upload.notebook, [match for match, _copy in new])
    except Exception as error:
        clear_staged(staged_ids)
        still_held = row.update(staged_ids=None)
        if isinstance(error, IntegrityError) and not still_held:
            # A newer upload took its place, and cleared the staged matches away under us.
            raise OutdatedPreviewError from error
        raise
    return Saved([match for match, _copy in new], [match for match, _copy in changed])


def _stage(new: Sequence[tuple[Match, Copy]]) -> None:
    for match, copy in new:
        _describe(match, copy)
    Match.objects.bulk_create(match for match, _copy in new)
    for match, copy in new:
        _insert_deals(match, copy)


def _replace(seen: Match, copy: Copy) -> None:
    with writing(seen.pk) as write:
        if write.match.version != seen.version:
            raise OutdatedPreviewError
        _describe(write.match, copy)
        if copy.origin != own_origin(seen.pk):
            write.match.origin = copy.origin
        write.match.seats.all().delete()
        write.match.deals.all().delete()
        _insert_deals(write.match, copy)


def _describe(match: Match, copy: Copy) -> None:
    sheet = copy.sheet
    match.first_announcer, match.rules = sheet.first_announcer, sheet.rules
    match.by_lot, match.taken_back = sheet.by_lot, sheet.taken_back
    match.started_at = sheet.started_at or match.started_at
    match.deals_played = copy.standings.deals_played
    if copy.standings.finished:
        match.status = Match.Status.FINISHED
    else:
        match.status = Match.Status.ENDED_EARLY if sheet.ended_early else Match.Status.RUNNING


def _insert_deals(match: Match, copy: Copy) -> None:
    kept = list(map(Kept, copy.lines, copy.sheet.remarks))
    deals = insert_entries(match, copy.standings, kept, start=0)
    if copy.has_cards:
        # As text, and as an upsert: parsing the moves again or `bulk_update` is far slower.
        for deal, cards in zip(deals, copy.cards, strict=True):
            deal.cards, deal.moves = cards
        Deal.objects.bulk_create(
            deals, update_conflicts=True, update_fields=["cards", "moves"], unique_fields=["id"]
        )


def _seat_players(notebook: Notebook, matches: Sequence[tuple[Match, Copy]]) -> None:
    seats = []
    for match, copy in matches:
        standings = copy.standings
        decided = copy.is_over and standings.can_be_decided
        seats += [
            Seat(
                match=match,
                index=seat,
                name=copy.sheet.players[seat],
                bot_level=copy.sheet.bots[seat] or "",
                total=standings.totals[seat],
                place=standings.places[seat] if decided else None,
            )
            for seat in SEATS
        ]
    people = [seat for seat in seats if not seat.is_bot]
    players = players_named(notebook, (seat.name for seat in people))
    for person in people:
        person.player = players[person.name]
    Seat.objects.bulk_create(seats)


def _hand_over(notebook: Notebook, matches: Sequence[Match]) -> None:
    accesses, links = [], []
    for match in matches:
        role = Role.KEEP if match.kind == Match.Kind.SHEET else Role.WATCH
        accesses.append(
            Access(
                notebook=notebook,
                match=match,
                role=role,
                is_host=True,
                results_seen=match.deals_played,
            )
        )
        links += [Link(match=match, role=each) for each in {role, Role.WATCH}]
    Access.objects.bulk_create(accesses)
    Link.objects.bulk_create(links)
