"""What a person does with an upload: send it, confirm it, or let it go."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from django.core.files.base import File
from django.db import transaction
from django.utils.translation import gettext as _

from matches.core.notices import tell
from matches.core.writing import RefusedError
from matches.models import Notebook, Stage, Upload
from matches.notebook.copies import Copy
from matches.notebook.planning import Choice, Group, to_save
from matches.notebook.readings import Opened
from matches.notebook.uploads import packed
from matches.records import Record

from .jobs import OvertakenError, enter, move_on, with_gap
from .judging import keep_matches
from .running import set_going

CHUNK_BYTES = 512 * 1024


def hold_upload(notebook: Notebook, file: "File[bytes]", opened: Opened | None = None) -> Upload:
    """Takes the place of the notebook's last upload. A small file comes `opened` already."""
    with transaction.atomic():
        # The lock makes the two requests of a double tap take turns.
        Notebook.objects.select_for_update().get(pk=notebook.pk)
        close_upload(notebook)
        upload = Upload.objects.create(
            notebook=notebook, file_name=file.name or "", size=file.size, stage=Stage.RECEIVING
        )
    with suppress(OvertakenError):
        if opened is None:
            _store(upload, file)
        else:
            for _step in keep_matches(upload, opened, transaction.atomic):
                pass
        set_going(upload)
    return upload


def _store(upload: Upload, file: "File[bytes]") -> None:
    for data in iter(partial(file.read, CHUNK_BYTES), b""):
        with with_gap():
            move_on(upload, done=upload.done + 1)
            upload.chunks.create(data=data)
    with with_gap():
        enter(upload, Stage.READING)


def choose_reading(upload: Upload, reading: Record) -> None:
    """Plan anew, with the previewed sheet read under other rules."""
    held = packed(upload, 0, Copy.of(reading))
    with suppress(OvertakenError):
        with transaction.atomic():
            enter(upload, Stage.PLANNING, total=1, refusal={})
            upload.matches.all().delete()
            held.save()
        set_going(upload)


def confirm_upload(upload: Upload, choices: Mapping[Group, Choice]) -> None:
    """A second tap changes nothing."""
    upload.choices = dict(choices)
    total = to_save(upload).count()
    with suppress(OvertakenError):
        with transaction.atomic():
            enter(upload, Stage.SAVING, total, choices=upload.choices)
        set_going(upload)


@transaction.atomic
def close_upload(notebook: Notebook) -> None:
    """Its rows are left to `clearing`."""
    if upload := Upload.objects.select_for_update().filter(notebook=notebook).first():
        if upload.stage == Stage.SAVING:
            raise RefusedError(
                _("“%(file)s” is still being saved. Try again when that is done.")
                % {"file": upload.file_name}
            )
        move_on(upload, stage=Stage.CLOSED, notebook=None)
        tell(upload.topic)
