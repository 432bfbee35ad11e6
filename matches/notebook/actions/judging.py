"""From an upload's bytes to its preview."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import msgspec

from matches.groups.filed import Company
from matches.models import Stage, Upload, UploadedCompany, UploadedMatch
from matches.notebook.comparing import Outline
from matches.notebook.copies import Copy
from matches.notebook.exports import oldest_first
from matches.notebook.planning import Group, changeable_sheets
from matches.notebook.readings import Judged, in_every_language, judge, with_left_out
from matches.notebook.twins import Pairing, load_outlines, name_keys, pair_up
from matches.notebook.uploads import packed, unpacked
from matches.records import RecordError
from matches.records.files import open_file
from matches.records.notebook import MatchReader
from matches.records.sheet_games import Topic

from .jobs import Steps, Turn, enter, move_on

_MATCHES_AT_ONCE = 50
_BYTES_AT_ONCE = 256 * 1024


def read(upload: Upload, turn: Turn) -> Steps:
    try:
        opened = open_file(_content(upload), upload.answers.get(Topic.ENCODING, ""))
        judged = judge(opened, upload.answers, upload.zone)
        yield from keep_matches(upload, judged, turn)
    except RecordError as error:
        with turn():
            enter(upload, Stage.REFUSED, refusal=in_every_language(error))


def keep_matches(upload: Upload, judged: Judged, turn: Turn) -> Steps:
    """A match that the file holds twice is kept once. A notebook's faulty one is left out."""
    readers = judged.readers
    for done, batch, faults in _batches(upload, readers):
        reading = with_left_out(upload.reading, faults)
        with turn():
            move_on(upload, done=done, total=len(readers), reading=reading)
            UploadedMatch.objects.bulk_create(batch, ignore_conflicts=True)
        yield
    with turn():
        if not judged.reading and upload.reading.get("left_out_count") == len(readers):
            # No match can be saved.
            enter(upload, Stage.REFUSED, refusal=upload.reading["left_out"][0])
            return
        enter(upload, Stage.PLANNING, len(readers), reading=judged.reading or upload.reading)
        if judged.company != Company():
            UploadedCompany.objects.create(upload=upload, data=msgspec.json.encode(judged.company))


def plan(upload: Upload, turn: Turn) -> Steps:
    pairings = _pairings(upload)
    changeable = set(changeable_sheets(upload.notebook_id).values_list("pk", flat=True))
    indexes = upload.matches.values_list("index", flat=True)
    while batch := list(indexes.filter(index__gte=upload.done)[:_MATCHES_AT_ONCE]):
        with turn():
            move_on(upload, done=batch[-1] + 1)
            upload.matches.filter(index__in=batch).update(group=Group.NEW)
            for index in pairings.keys() & batch:
                twin, likeness, deals, is_closest = pairings[index]
                upload.matches.filter(index=index).update(
                    group=Group.of(likeness, may_replace=is_closest and twin.pk in changeable),
                    twin_id=twin.pk,
                    twin_version=twin.version,
                    differing_deals=deals,
                )
        yield
    with turn():
        enter(upload, Stage.PREVIEW)


def _pairings(upload: Upload) -> dict[int, Pairing]:
    ours = load_outlines(upload.notebook_id, oldest_first(upload.notebook_id))
    who = name_keys(upload.notebook_id)
    held = upload.matches.only("upload", "index", "content").iterator(_MATCHES_AT_ONCE)
    return pair_up({h.index: Outline.of(unpacked(h), who) for h in held}, ours) if ours else {}


def _content(upload: Upload) -> bytes:
    content = BytesIO()
    # One by one: PostgreSQL would send them all at once, at twice their size.
    for pk in upload.chunks.order_by("pk").values_list("pk", flat=True):
        content.writelines(upload.chunks.filter(pk=pk).values_list("data", flat=True))
    return content.getvalue()


def _batches(
    upload: Upload, readers: Sequence[MatchReader]
) -> Iterator[tuple[int, list[UploadedMatch], list[RecordError]]]:
    """How many have been read so far, with the new matches and faults among them."""
    batch: list[UploadedMatch] = []
    faults: list[RecordError] = []
    for index in range(upload.done, len(readers)):
        try:
            batch.append(packed(upload, index, Copy.of(readers[index]())))
        except RecordError as error:
            if error.match is None:
                raise
            faults.append(error)
        size = sum(len(each.content) for each in batch)
        is_full = len(batch) + len(faults) == _MATCHES_AT_ONCE or size >= _BYTES_AT_ONCE
        if is_full or index == len(readers) - 1:
            yield index + 1, batch, faults
            batch, faults = [], []
