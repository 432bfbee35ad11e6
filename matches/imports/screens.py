"""What an import's pages show: its status, its preview and its result."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum
from django.forms import BoundField, Form
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from matches.core.display.score_table import ScoreTable, score_table
from matches.core.people import PersonJson
from matches.groups.serialization import NotebookMetadata, references
from matches.models import Import, ImportItem, Match
from matches.records import Flaw, RecordError
from matches.wording.faults import quoted
from matches.wording.records import explain_file

from . import metadata
from .copies import MatchCopy, MatchSummary, load_copies
from .duplicates import conflicts_of
from .matching import CHOICES, Category, Choice, Outline, differing_deals
from .pipeline import UNFIT_SHOWN

MATCHES_SHOWN = 20

_STATUSES = {
    Import.Status.READING: _("Reading the file…"),
    Import.Status.COMPARING: _("Comparing it with the notebook…"),
    Import.Status.PREVIEW: _("The preview is ready."),
    Import.Status.SAVING: _("Saving the matches…"),
    Import.Status.DONE: _("Saving is done."),
    Import.Status.FAILED: _("This file could not be finished."),
}
_TITLES = {
    Category.NEW: _("New to the notebook"),
    Category.LONGER: _("The file has more than your copy"),
    Category.SHORTER: _("Your copy has more than the file"),
    Category.DIFFERENT: _("The file and your copy differ"),
    Category.PROTECTED: _("Your copy differs, and the file cannot replace it"),
    Category.SAME: _("Already in the notebook"),
}


def status_text(job: Import) -> str:
    return str(
        _("The file could not be read.") if job.error else _STATUSES[Import.Status(job.status)]
    )


# The preview


class Pair(NamedTuple):
    """An incoming match, and the notebook's copy if it has one."""

    theirs: MatchSummary
    ours: MatchSummary | None
    existing_id: UUID | None
    differing_deals: list[int]


class Listing(NamedTuple):
    """How many matches there are, and the first few of them."""

    size: int
    pairs: list[Pair]
    # Some were played with cards and will open as score sheets, and some have a running deal.
    become_sheets: bool = False
    lose_running_deal: bool = False

    @property
    def more(self) -> int:
        return self.size - len(self.pairs)


class Section(NamedTuple):
    """Matches that share one question."""

    title: str
    listing: Listing
    question: BoundField | None
    warns_of_sheets: bool = False
    is_new: bool = False
    shows_both_copies: bool = True


class Conflict(NamedTuple):
    """A copy that was set aside, compared with the notebook's as that stands now."""

    item: ImportItem
    pair: Pair
    choices: Sequence[Choice]
    version: int | None = None

    @property
    def key(self) -> str:
        return f"copy_{self.item.pk}"


def categories_in(job: Import) -> list[Category]:
    found = set(job.matches.order_by().values_list("category", flat=True).distinct())
    return [each for each in Category if each in found]


def load_listings(job: Import) -> dict[Category, Listing]:
    return {each: _listing(job, job.matches.filter(category=each)) for each in categories_in(job)}


def _listing(job: Import, items: QuerySet[ImportItem]) -> Listing:
    shown = list(items.values_list("summary", "existing_id", "differing_deals")[:MATCHES_SHOWN])
    existing = Match.objects.held_by(job.notebook_id).filter(pk__in=[row[1] for row in shown])
    ours: dict[UUID | None, MatchSummary] = {
        match.pk: MatchSummary.of_match(match) for match in existing.prefetch_related("seats")
    }
    counts = items.aggregate(
        size=Count("pk"),
        sheets=Count("pk", filter=Q(becomes_sheet=True)),
        cut=Count("pk", filter=Q(cut_short=True)),
    )
    pairs = [Pair(MatchSummary.from_json(s), ours.get(pk), pk, deals) for s, pk, deals in shown]
    return Listing(counts["size"], pairs, counts["sheets"] > 0, counts["cut"] > 0)


def file_sections(listings: Mapping[Category, Listing], form: Form) -> list[Section]:
    return [
        Section(
            str(_TITLES[category]),
            listing,
            question=form[category] if category in form.fields else None,
            warns_of_sheets=listing.become_sheets and category is not Category.SAME,
            is_new=category is Category.NEW,
            shows_both_copies=category is not Category.SAME,
        )
        for category, listing in listings.items()
    ]


def single_match_table(job: Import) -> ScoreTable | None:
    """The whole sheet, if the file holds exactly one match."""
    contents = list(job.matches.values_list("content", flat=True)[:2])
    if len(contents) != 1:
        return None
    copy = MatchCopy.unpack(contents[0])
    return score_table(
        copy.standings, copy.sheet.players, copy.sheet.remarks, rulings=copy.sheet.rulings
    )


def load_conflicts(notebook_id: int) -> list[Conflict]:
    items = list(conflicts_of(notebook_id)[:MATCHES_SHOWN])
    ids = [item.existing_id for item in items if item.existing_id]
    existing = {each.match.pk: each for each in load_copies(notebook_id, ids)}
    changeable = set(Match.objects.kept_by(notebook_id).filter(pk__in=ids))
    conflicts = []
    for item in items:
        theirs = MatchCopy.unpack(item.content)
        if item.existing_id not in existing:
            pair = Pair(MatchSummary.of_copy(theirs), None, None, [])
            conflicts.append(Conflict(item, pair, (Choice.ADD, Choice.KEEP)))
            continue
        match, ours = existing[item.existing_id]
        deals = differing_deals(Outline.of(theirs, str), Outline.of(ours, str))
        pair = Pair(MatchSummary.of_copy(theirs), MatchSummary.of_match(match), match.pk, deals)
        choices = CHOICES[Category.DIFFERENT if match in changeable else Category.PROTECTED]
        conflicts.append(Conflict(item, pair, choices, match.version))
    return conflicts


def conflict_sections(conflicts: Sequence[Conflict], form: Form) -> list[Section]:
    """One for each, because a copy that is not chosen is gone for good."""
    gone = gettext("The copy that was in your notebook is gone.")
    return [
        Section("" if each.pair.ours else gone, Listing(1, [each.pair]), form[each.key])
        for each in conflicts
    ]


# The result


class ImportResult(NamedTuple):
    job: Import
    added: int
    replaced: int
    skipped: Listing
    # Set if exactly one match was saved.
    only_match_id: UUID | None


def load_result(job: Import) -> ImportResult:
    saved = list(job.matches.exclude(saved_as=None).values_list("saved_as", flat=True)[:2])
    return ImportResult(
        job,
        job.matches.filter(outcome=ImportItem.Outcome.ADDED).count(),
        job.matches.filter(outcome=ImportItem.Outcome.REPLACED).count(),
        _listing(job, job.matches.filter(outcome=ImportItem.Outcome.SKIPPED)),
        saved[0] if len(saved) == 1 else None,
    )


def saved_sentences(result: ImportResult) -> list[str]:
    sentences = []
    if count := result.added:
        text = ngettext("%(count)s match was added.", "%(count)s matches were added.", count)
        sentences.append(text % {"count": count})
    if count := result.replaced:
        text = ngettext("%(count)s match was updated.", "%(count)s matches were updated.", count)
        sentences.append(text % {"count": count})
    if result.job.restored_groups:
        sentences.append(gettext("The file’s players and groups are in the notebook."))
    if result.job.restored_personal:
        sentences.append(gettext("Your seats, daily matches and puzzle answers are restored."))
    return sentences or [gettext("The notebook stays as it was.")]


# Values that saving would leave out or shorten


class UnfitValues(NamedTuple):
    # The first few, each with its place in the file.
    causes: list[str]
    size: int

    @property
    def more(self) -> int:
        return self.size - len(self.causes)


def load_unfit(job: Import) -> UnfitValues:
    """In the active language."""
    size = job.matches.aggregate(size=Sum("unfit_count"))["size"] or 0
    causes = list(islice(_unfit_in_matches(job), UNFIT_SHOWN)) if size else []
    if (rest := metadata.load(job)) != NotebookMetadata():
        items = list(job.matches.exclude(record_id="").values_list("record_id", "summary__entries"))
        entries = dict(
            zip(references(row[0] for row in items), (row[1] for row in items), strict=True)
        )
        for key, cause, value in _unfit_in_metadata(rest, entries):
            size += 1
            if len(causes) < UNFIT_SHOWN:
                causes.append(f"“{key}”: {cause % {'value': quoted(str(value))}}")
    return UnfitValues(causes, size)


def _unfit_in_matches(job: Import) -> Iterator[str]:
    has_several = "left_out" in job.report or job.matches.filter(index__gt=0).exists()
    items = job.matches.filter(unfit_count__gt=0)[:UNFIT_SHOWN]
    for index, values in items.values_list("index", "unfit"):
        for key, entry in values:
            error = RecordError(Flaw.KEY_MALFORMED, key=key)
            error.match, error.entry = index if has_several else None, entry
            yield explain_file(error)


def _unfit_in_metadata(
    rest: NotebookMetadata, entries: Mapping[str, int]
) -> Iterator[tuple[str, str, object]]:
    """The place, the cause and the value of each. `entries` counts those of each match by id."""
    absent = gettext("The file has no match “%(value)s” that could be read.")
    repeated = gettext("“%(value)s” comes more than once, and only the first counts.")
    seen: set[Hashable] = set()

    def is_repeat(*what: Hashable) -> bool:
        found = what in seen
        seen.add(what)
        return found

    def in_people(key: str, people: Sequence[PersonJson]) -> Iterator[tuple[str, str, object]]:
        for index, person in enumerate(people):
            for name in dict.fromkeys([person["name"], *person["spellings"]]):
                if is_repeat(key, "name", name):
                    yield f"{key}[{index}]", repeated, name
            if person["me"] and is_repeat(key, "me"):
                yield f"{key}[{index}]", repeated, "me"

    def in_match(key: str, list_name: str, match: str) -> Iterator[tuple[str, str, object]]:
        if match not in entries:
            yield key, absent, match
        elif is_repeat(list_name, match):
            yield key, repeated, match

    yield from in_people("people", rest.people)
    for index, group in enumerate(rest.groups):
        yield from in_people(f"groups[{index}].people", group.people)
        for match in group.all_matches:
            yield from in_match(f"groups[{index}]", "groups", match)
    no_entry = gettext("The match has no entry %(value)s.")
    for index, seat in enumerate(rest.seats):
        key = f"seats[{index}]"
        yield from in_match(key, "seats", seat.match)
        for answer in seat.answers if seat.match in entries else ():
            if answer.entry >= entries[seat.match]:
                yield key, no_entry, answer.entry + 1
            elif is_repeat(key, answer.entry, answer.move):
                yield key, repeated, answer.choice
    no_day = gettext("There was no daily match on %(value)s.")
    for index, daily in enumerate(rest.dailies):
        key = f"dailies[{index}]"
        if not daily.is_possible:
            yield key, no_day, daily.day
        elif is_repeat(daily.day):
            yield key, repeated, daily.day
        elif daily.match:
            yield from in_match(key, "dailies", daily.match)
