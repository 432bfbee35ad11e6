"""Making matches of copies. The rows are worked out first, to keep the write itself short."""

from uuid import UUID

from django.db.models import Model

from matches.core.storage.deals import bulk_insert, deal_rows, delete_deals
from matches.core.storage.hands import hands_of
from matches.core.storage.writing import writing
from matches.models import Access, Link, Match, Role, Seat
from matches.notebook.combining import filled_in
from matches.notebook.copies import Copy, load_twins, own_origin
from matches.notebook.planning import changeable_sheets
from matches.rules.seats import SEATS


class Store:
    """Of one notebook."""

    def __init__(self, notebook_id: int) -> None:
        self.notebook_id = notebook_id

    def add_match(self, rows: list[Model], copy: Copy) -> UUID:
        """It is saved when the rows are inserted."""
        match = Match(kind=copy.kind, origin=copy.origin)
        _describe(match, copy)
        role = Role.KEEP if match.kind == Match.Kind.SHEET else Role.WATCH
        access = Access(
            notebook_id=self.notebook_id,
            match_id=match.pk,
            role=role,
            is_host=True,
            results_seen=match.deals_played,
            unseated="",
        )
        rows += [match, access, *(Link(match_id=match.pk, role=r) for r in {role, Role.WATCH})]
        self.fill(rows, match, copy)
        return match.pk

    def fill(self, rows: list[Model], match: Match, copy: Copy) -> None:
        standings, sheet = copy.standings, copy.sheet
        rows += deal_rows(match, standings, sheet.remarks, copy.cards)
        places = standings.places if copy.is_over and standings.can_be_decided else None
        for index, name, bot_level in zip(SEATS, sheet.players, sheet.bots, strict=True):
            seat = Seat(
                match_id=match.pk,
                index=index,
                name=name,
                bot_level=bot_level or "",
                total=standings.totals[index],
                place=places[index] if places else None,
                hands=hands_of(standings, index) if places else "",
            )
            rows.append(seat)


class Replacement:
    """Of a sheet that the notebook keeps, as it stood at `version`."""

    def __init__(self, store: Store, match_id: UUID, version: int, theirs: Copy) -> None:
        self._as_seen = changeable_sheets(store.notebook_id).filter(pk=match_id, version=version)
        self._rows: list[Model] = []
        self._copy = None
        for match, ours in load_twins(store.notebook_id, [match_id]):
            self._copy = filled_in(theirs, ours)
            store.fill(self._rows, match, self._copy)

    def save(self) -> bool:
        """Call inside a transaction. It does nothing if the sheet has changed or left."""
        match = self._as_seen.select_for_update(of=["self"]).first()
        if match is None or self._copy is None:
            return False
        with writing(match):
            _describe(match, self._copy)
            if self._copy.origin != own_origin(match.pk):
                match.origin = self._copy.origin
            match.seats.all().delete()
            delete_deals(match)
            bulk_insert(self._rows)
        return True


def _describe(match: Match, copy: Copy) -> None:
    sheet = copy.sheet
    match.first_announcer, match.rules = sheet.first_announcer, sheet.rules
    match.by_lot, match.taken_back, match.hinted = sheet.by_lot, sheet.taken_back, sheet.hinted
    match.started_at = sheet.started_at or match.started_at
    match.deals_played = copy.standings.deals_played
    if copy.standings.finished:
        match.status = Match.Status.FINISHED
    else:
        match.status = Match.Status.ENDED_EARLY if sheet.ended_early else Match.Status.RUNNING
