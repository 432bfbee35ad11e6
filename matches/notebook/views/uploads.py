"""Uploading a file: choose it, look at what was read, confirm."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.permissions import notebook_for_writing, notebook_if_any
from matches.core.web.posts import attempt
from matches.core.web.return_url import with_return_url
from matches.core.web.time_zone import in_reader_zone
from matches.models import Stage, Upload
from matches.notebook.actions.uploads import (
    answer_question,
    close_upload,
    confirm_upload,
    hold_upload,
)
from matches.notebook.company import load_news
from matches.notebook.forms import ChoicesForm, UploadForm
from matches.notebook.planning import Group
from matches.notebook.previews import groups_in, load_listings, load_result, only_copy
from matches.notebook.screens.preview import deals_read, saved_sentences, sections
from matches.notebook.screens.progress import doing
from matches.notebook.screens.questions import in_language, open_question, settled_questions
from matches.notebook.sheet_details import load_unsaid
from matches.notebook.sheet_forms import ColumnsForm, SheetDetailsForm
from matches.notebook.unfit import load_unfit
from matches.notebook.uploads import open_uploads
from matches.records.limits import MAX_FILE_BYTES, MAX_MATCHES, MEGABYTE
from matches.records.sheet_games import Topic

from .progress import progress_reply, wants_progress


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
def files(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return files_page(request, UploadForm(), HTTPStatus.OK)
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        with attempt() as outcome:
            file = form.cleaned_data["file"]
            upload = hold_upload(notebook_for_writing(request), file, form.judged, form.weight)
            return redirect("notebook:preview", upload.pk)
        form.add_error("file", outcome.refusal)
    return files_page(request, form, HTTPStatus.UNPROCESSABLE_ENTITY)


def files_page(request: HttpRequest, form: UploadForm, status: HTTPStatus) -> HttpResponse:
    notebook = notebook_if_any(request)
    upload = open_uploads(notebook).first()
    context = {
        "form": form,
        "upload": upload,
        "upload_is": upload and doing(upload),
        "has_matches": notebook
        and any(
            held.exists()
            for held in (notebook.accesses, notebook.memberships, notebook.daily_attempts)
        ),
        "most_bytes": MAX_FILE_BYTES,
        "most_megabytes": MAX_FILE_BYTES // MEGABYTE,
        "most_matches": MAX_MATCHES,
    }
    return render(request, "notebook/files.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
def preview(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    """An upload's one address shows its progress, its preview, and how it ended."""
    upload = open_uploads(notebook_if_any(request)).filter(pk=upload_id).first()
    if upload is None:
        if wants_progress(request):
            raise Http404
        messages.info(
            request, _("That preview is closed. If its matches are not here, upload it again.")
        )
        return redirect("notebook:list")
    if request.method == "POST" and "topic" in request.POST:
        return _answer(request, upload)
    if request.method == "POST":
        return _cancel(request, upload) if "cancel" in request.POST else _confirm(request, upload)
    if upload.is_due or wants_progress(request):
        return progress_reply(request, upload, upload.file_name)
    if upload.stage == Stage.PREVIEW:
        return _preview_page(request, upload)
    result = load_result(upload)
    context = {
        "upload": upload,
        "refusal": upload.refusal.get(request.LANGUAGE_CODE),
        "has_failed": upload.stage == Stage.FAILED,
        "saved": saved_sentences(result),
        "skipped": result.skipped,
    }
    return render(request, "notebook/result.html", context)


def _preview_page(request: HttpRequest, upload: Upload, **refused: Form) -> HttpResponse:
    """`refused` are the forms that came back with errors."""
    listings, copy = load_listings(upload), only_copy(upload)
    form = refused.get("form") or ChoicesForm(listings, initial={"seen": _plan_mark(upload)})
    reading, unsaid, company = upload.reading, load_unsaid(upload), load_news(upload)
    left_out = list(map(in_language, reading.get("left_out", ())))
    context = {
        "upload": upload,
        "form": form,
        "sections": sections(listings, form),
        "table": deals_read(copy),
        "has_news": bool(listings.keys() - {Group.SAME}) or company.changes_something,
        "company": company,
        "unfit": load_unfit(upload),
        "question": open_question(reading, upload.answers),
        "settled": settled_questions(reading, upload.answers),
        "left_out": left_out,
        "more_left_out": reading.get("left_out_count", 0) - len(left_out),
        "columns": _columns_form(upload),
        "details": unsaid and SheetDetailsForm(unsaid),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refused else HTTPStatus.OK
    return render(request, "notebook/preview.html", context | refused, status=status)


def _question_on(upload: Upload, topic: str) -> dict[str, Any] | None:
    questions = [upload.reading.get("question"), *upload.reading.get("settled", ())]
    return next((each for each in questions if each and each["topic"] == topic), None)


def _columns_form(upload: Upload, data: QueryDict | None = None) -> ColumnsForm | None:
    question, answer = _question_on(upload, Topic.COLUMNS), upload.answers.get(Topic.COLUMNS, "")
    return ColumnsForm(question["columns"], answer, data) if question else None


def _cancel(request: HttpRequest, upload: Upload) -> HttpResponse:
    assert upload.notebook
    with attempt():
        close_upload(upload.notebook)
        return redirect("notebook:upload")
    return redirect("notebook:preview", upload.pk)


def _answer(request: HttpRequest, upload: Upload) -> HttpResponse:
    question, answer = _question_on(upload, request.POST["topic"]), request.POST.get("answer", "")
    if question and upload.stage == Stage.PREVIEW:
        topic = Topic(question["topic"])
        if topic is Topic.COLUMNS and (columns := _columns_form(upload, request.POST)):
            if not columns.is_valid():
                return _preview_page(request, upload, columns=columns)
            answer_question(upload, topic, columns.answer)
        elif answer in dict(question["options"]):
            answer_question(upload, topic, answer)
    return redirect("notebook:preview", upload.pk)


def _confirm(request: HttpRequest, upload: Upload) -> HttpResponse:
    if upload.stage == Stage.PREVIEW and not upload.reading.get("question"):
        form, unsaid = ChoicesForm(groups_in(upload), request.POST), load_unsaid(upload)
        details = SheetDetailsForm(unsaid, request.POST) if unsaid else None
        if not form.is_valid() or form.cleaned_data["seen"] != _plan_mark(upload):
            messages.error(
                request, _("The notebook changed meanwhile, so nothing was saved. Look again.")
            )
        elif details and not details.is_valid():
            return _preview_page(request, upload, form=form, details=details)
        else:
            said, skip = details.details if details else None, form.cleaned_data["skip_personal"]
            confirm_upload(upload, form.choices, said, skip_personal=skip)
    if upload.stage != Stage.DONE or (result := load_result(upload)).skipped.size:
        return redirect("notebook:preview", upload.pk)
    for sentence in saved_sentences(result):
        messages.success(request, sentence)
    if result.only_match_id:
        summary = reverse("notebook:summary", args=[result.only_match_id])
        return redirect(with_return_url(request, summary, here=reverse("notebook:list")))
    return redirect("notebook:list")


def _plan_mark(upload: Upload) -> str:
    """A preview that was opened before an upgrade showed another plan."""
    return upload.touched_at.isoformat()
