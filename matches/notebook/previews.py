"""Loading what an upload's pages show, and the copies that a merge set aside."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Q, QuerySet

from matches.models import Match, SpareCopy, Upload, UploadedCompany, UploadedMatch

from .comparing import Outline, differing_deals
from .copies import Copy, load_twins
from .glances import Glance
from .planning import Group, changeable_sheets
from .uploads import unpacked

MATCHES_SHOWN = 20


class Pair(NamedTuple):
    """A match of the file, and the notebook's copy if it has one."""

    theirs: Glance
    ours: Glance | None
    twin_id: UUID | None
    differing_deals: list[int]


class Listing(NamedTuple):
    size: int
    pairs: list[Pair]
    # Matches played with cards that will open as score sheets, and running deals among them.
    become_sheets: bool = False
    lose_running_deal: bool = False

    @property
    def more(self) -> int:
        return self.size - len(self.pairs)


class Spare(NamedTuple):
    pk: int
    pair: Pair
    # Of the notebook's copy, if it still has that.
    version: int | None = None
    may_replace: bool = False


class Result(NamedTuple):
    added: int
    replaced: int
    skipped: Listing
    # If just one was saved.
    only_match_id: UUID | None
    has_company: bool
    has_personal: bool


def groups_in(upload: Upload) -> set[Group]:
    return set(map(Group, upload.matches.order_by().values_list("group", flat=True).distinct()))


def load_listings(upload: Upload) -> dict[Group, Listing]:
    groups = groups_in(upload)
    return {
        group: _listing(upload, upload.matches.filter(group=group))
        for group in Group
        if group in groups
    }


def only_copy(upload: Upload) -> Copy | None:
    held = list(upload.matches.all()[:2])
    return unpacked(held[0]) if len(held) == 1 else None


def load_result(upload: Upload) -> Result:
    matches, outcome = upload.matches, UploadedMatch.Outcome
    saved = list(matches.exclude(saved_as=None).values_list("saved_as", flat=True)[:2])
    return Result(
        matches.filter(outcome=outcome.ADDED).count(),
        matches.filter(outcome=outcome.REPLACED).count(),
        _listing(upload, matches.filter(outcome=outcome.SKIPPED)),
        saved[0] if len(saved) == 1 else None,
        UploadedCompany.objects.filter(upload=upload, is_restored=True).exists(),
        UploadedCompany.objects.filter(upload=upload, is_personal_restored=True).exists(),
    )


def load_spares(notebook_id: int) -> list[Spare]:
    held = list(SpareCopy.objects.filter(notebook=notebook_id)[:MATCHES_SHOWN])
    ids = [each.twin_id for each in held if each.twin_id]
    twins = {twin.match.pk: twin for twin in load_twins(notebook_id, ids)}
    changeable = set(changeable_sheets(notebook_id).filter(pk__in=ids))
    spares = []
    for each in held:
        theirs = unpacked(each)
        if each.twin_id not in twins:
            spares.append(Spare(each.pk, Pair(Glance.of_copy(theirs), None, None, [])))
            continue
        match, ours = twins[each.twin_id]
        deals = differing_deals(Outline.of(theirs, str), Outline.of(ours, str))
        pair = Pair(Glance.of_copy(theirs), Glance.of_match(match), match.pk, deals)
        spares.append(Spare(each.pk, pair, match.version, match in changeable))
    return spares


def _listing(upload: Upload, matches: QuerySet[UploadedMatch]) -> Listing:
    shown = list(matches.values_list("glance", "twin_id", "differing_deals")[:MATCHES_SHOWN])
    twins = Match.objects.held_by(upload.notebook_id).filter(
        pk__in=[twin_id for _glance, twin_id, _deals in shown if twin_id],
    )
    ours: dict[UUID | None, Glance] = {
        twin.pk: Glance.of_match(twin) for twin in twins.prefetch_related("seats")
    }
    counts = matches.aggregate(
        size=Count("pk"),
        sheets=Count("pk", filter=Q(becomes_sheet=True)),
        cut=Count("pk", filter=Q(cut_short=True)),
    )
    pairs = [Pair(Glance.from_json(each), ours.get(pk), pk, deals) for each, pk, deals in shown]
    return Listing(counts["size"], pairs, counts["sheets"] > 0, counts["cut"] > 0)
