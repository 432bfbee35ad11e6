"""What a person does with an upload: send it, confirm it, or let it go."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.files.base import File
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.live.notifications import publish
from matches.core.storage.writing import RefusedError
from matches.models import Notebook, Stage, Upload
from matches.notebook.company import discard_personal
from matches.notebook.planning import Choice, Group, to_save
from matches.notebook.readings import Judged, with_answer
from matches.records.sheet_games import Topic

from .jobs import OvertakenError, enter, move_on, with_gap
from .judging import keep_matches
from .running import set_going

CHUNK_BYTES = 512 * 1024


def hold_upload(
    notebook: Notebook, file: "File[bytes]", judged: Judged | None = None, weight: int = 0
) -> Upload:
    """Takes the place of the notebook's last upload. A small file comes `judged` already."""
    with transaction.atomic():
        # The lock makes the two requests of a double tap take turns.
        Notebook.objects.select_for_update().get(pk=notebook.pk)
        close_upload(notebook)
        upload = Upload.objects.create(
            notebook=notebook,
            file_name=file.name or "",
            size=max(file.size, weight),
            zone=timezone.get_current_timezone_name(),
            stage=Stage.RECEIVING,
        )
    file.seek(0)
    with suppress(OvertakenError):
        if judged is None:
            _store(upload, file)
        else:
            if judged.reading:
                # It is read again after each answer.
                upload.chunks.create(data=file.read())
            for _step in keep_matches(upload, judged, transaction.atomic):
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


def answer_question(upload: Upload, topic: Topic, answer: str) -> None:
    """Read the score sheet again, with this answer."""
    with suppress(OvertakenError):
        with transaction.atomic():
            enter(upload, Stage.READING, answers=with_answer(upload.answers, topic, answer))
            upload.matches.all().delete()
        set_going(upload)


def confirm_upload(
    upload: Upload,
    choices: Mapping[Group, Choice],
    details: Mapping[str, Any] | None = None,
    *,
    skip_personal: bool = False,
) -> None:
    """A second tap changes nothing."""
    upload.choices = dict(choices)
    total = to_save(upload).count()
    with suppress(OvertakenError):
        with transaction.atomic():
            enter(upload, Stage.SAVING, total, choices=upload.choices, details=details or {})
            if skip_personal:
                discard_personal(upload)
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
        publish(upload.topic)
