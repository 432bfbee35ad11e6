"""Uploading a file: choose it, look at what was read, confirm."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.visitors import notebook_for_writing, notebook_if_any
from matches.core.writing import RefusedError, RepeatedError
from matches.models import Upload
from matches.notebook.actions.importing import OutdatedPreviewError, Saved, save_upload
from matches.notebook.actions.uploads import copies_in, discard_uploads, find_upload, hold_upload
from matches.notebook.forms import ChoicesForm, UploadForm
from matches.notebook.planning import Group, make_plan, plan_digest
from matches.notebook.screens.preview import deals_read, sections
from matches.records.limits import MAX_FILE_BYTES, MAX_MATCHES, MEGABYTE

from .time_zone import in_reader_zone


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def files(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        name = form.cleaned_data["file"].name
        upload = hold_upload(notebook_for_writing(request), name, form.records)
        return redirect("notebook:preview", upload.pk)
    notebook = notebook_if_any(request)
    context = {
        "form": form,
        "match_count": notebook.accesses.count() if notebook else 0,
        "most_bytes": MAX_FILE_BYTES,
        "most_megabytes": MAX_FILE_BYTES // MEGABYTE,
        "most_matches": MAX_MATCHES,
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "notebook/files.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
def preview(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    upload = find_upload(notebook_if_any(request), upload_id)
    if upload is None:
        messages.info(
            request, _("That preview is closed. If its matches are not here, upload it again.")
        )
        return redirect("notebook:list")
    if "cancel" in request.POST:
        discard_uploads(Upload.objects.filter(pk=upload.pk))
        return redirect("notebook:upload")

    steps = make_plan(upload.notebook, copies_in(upload))
    groups, digest = {step.group for step in steps}, plan_digest(steps)
    if request.method == "POST":
        answers = ChoicesForm(groups, request.POST)
        try:
            if not answers.is_valid() or answers.cleaned_data["seen"] != digest:
                raise OutdatedPreviewError
            return _report(request, save_upload(upload, steps, answers.choices))
        except RepeatedError:
            messages.info(request, _("The file is being saved. Its matches will be here shortly."))
            return redirect("notebook:list")
        except RefusedError as error:
            messages.error(request, str(error))
            return redirect("notebook:preview", upload.pk)

    form = ChoicesForm(groups, initial={"seen": digest})
    context = {
        "upload": upload,
        "form": form,
        "sections": sections(steps, form),
        "table": deals_read(steps),
        "has_news": bool(groups - {Group.SAME}),
    }
    return render(request, "notebook/preview.html", context)


def _report(request: HttpRequest, saved: Saved) -> HttpResponse:
    if count := len(saved.added):
        text = ngettext("%(count)s match was added.", "%(count)s matches were added.", count)
        messages.success(request, text % {"count": count})
    if count := len(saved.replaced):
        text = ngettext("%(count)s match was updated.", "%(count)s matches were updated.", count)
        messages.success(request, text % {"count": count})
    matches = [*saved.added, *saved.replaced]
    if not matches:
        messages.success(request, _("The notebook stays as it was."))
    if len(matches) == 1:
        return redirect("notebook:summary", matches[0].pk)
    return redirect("notebook:list")
