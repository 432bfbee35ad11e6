"""From an upload's bytes to its preview."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO

from django.conf import settings
from django.utils import translation

from matches.models import Stage, Upload, UploadedMatch
from matches.notebook.copies import Copy
from matches.notebook.planning import Group, group_of, protected_matches
from matches.notebook.readings import Opened, open_upload
from matches.notebook.shelf import Shelf
from matches.notebook.twins import closest_twins
from matches.notebook.uploads import packed, unpacked
from matches.records import RecordError, record_as_json
from matches.records.notebook import MatchReader
from matches.wording.records import explain_file

from .jobs import Steps, Turn, enter, move_on

_MATCHES_AT_ONCE = 20
_BYTES_AT_ONCE = 256 * 1024


def read(upload: Upload, turn: Turn) -> Steps:
    try:
        yield from keep_matches(upload, open_upload(_content(upload)), turn)
    except RecordError as error:
        with turn():
            enter(upload, Stage.REFUSED, refusal=_in_every_language(error))


def keep_matches(upload: Upload, opened: Opened, turn: Turn) -> Steps:
    """A match that the file holds twice is kept once."""
    readers, readings = opened.readers, list(map(record_as_json, opened.readings))
    doubt = _in_every_language(opened.doubt) if opened.doubt else {}
    for batch in _batches(upload, readers):
        with turn():
            move_on(upload, done=batch[-1].index + 1, total=len(readers))
            UploadedMatch.objects.bulk_create(batch, ignore_conflicts=True)
        yield
    with turn():
        enter(upload, Stage.PLANNING, len(readers), readings=readings, refusal=doubt)


def plan(upload: Upload, turn: Turn) -> Steps:
    shelf = Shelf(upload.notebook_id)
    while batch := list(upload.matches.filter(index__gte=upload.done)[:_MATCHES_AT_ONCE]):
        found = closest_twins(shelf, list(map(unpacked, batch)))
        with turn():
            move_on(upload, done=batch[-1].index + 1)
            by_plan = defaultdict(list)
            for held, closest in zip(batch, found, strict=True):
                twin = (closest.match.pk, closest.match.version) if closest else (None, None)
                by_plan[group_of(closest), twin].append(held.pk)
            for (group, (twin_id, version)), ids in by_plan.items():
                planned = UploadedMatch.objects.filter(pk__in=ids)
                planned.update(group=group, twin_id=twin_id, twin_version=version)
        yield
    protected = protected_matches(upload)
    for start in range(0, len(protected), _MATCHES_AT_ONCE):
        with turn():
            move_on(upload)
            ids = protected[start : start + _MATCHES_AT_ONCE]
            UploadedMatch.objects.filter(pk__in=ids).update(group=Group.PROTECTED)
        yield
    with turn():
        enter(upload, Stage.PREVIEW)


def _content(upload: Upload) -> bytes:
    content = BytesIO()
    # One by one: PostgreSQL would send them all at once, at twice their size.
    for pk in upload.chunks.order_by("pk").values_list("pk", flat=True):
        content.writelines(upload.chunks.filter(pk=pk).values_list("data", flat=True))
    return content.getvalue()


def _batches(upload: Upload, readers: Sequence[MatchReader]) -> Iterator[list[UploadedMatch]]:
    batch: list[UploadedMatch] = []
    for index in range(upload.done, len(readers)):
        batch.append(packed(upload, index, Copy.of(readers[index]())))
        size = sum(len(each.content) for each in batch)
        if len(batch) == _MATCHES_AT_ONCE or size >= _BYTES_AT_ONCE or index == len(readers) - 1:
            yield batch
            batch = []


def _in_every_language(error: RecordError) -> dict[str, str]:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = explain_file(error)
    return texts
