"""How far an upload has come."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from matches.models import Stage, Upload

_UPLOAD = {
    Stage.READING: _("Reading the file…"),
    Stage.PLANNING: _("Comparing it with the notebook…"),
    Stage.PREVIEW: _("The preview is ready."),
    Stage.SAVING: _("Saving the matches…"),
    Stage.DONE: _("Saving is done."),
    Stage.REFUSED: _("The file could not be read."),
    Stage.FAILED: _("This file could not be finished."),
}


def doing(job: Upload) -> str:
    return str(_UPLOAD[Stage(job.stage)])


def progress_context(job: Upload) -> dict[str, Any]:
    return {
        "job": job,
        "doing": doing(job),
        "state": f"{job.stage}-{job.percent}",
        "can_cancel": job.stage in (Stage.READING, Stage.PLANNING),
    }
