"""Uploading a file, and the preview in which a person decides what is saved."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.permissions import notebook_for_writing, notebook_if_any, wants_fragment
from matches.core.live.notifications import notebook_topic
from matches.core.live.streams import Update, stream, wants_stream
from matches.core.web.posts import attempt
from matches.core.web.return_url import with_return_url
from matches.core.web.time_zone import in_reader_zone
from matches.models import Import
from matches.records.limits import MAX_FILE_BYTES, MAX_MATCHES, MEGABYTE
from matches.records.sheet_games import Topic

from . import metadata, pipeline, screens
from .duplicates import conflicts_of, resolve_conflict
from .forms import ChoicesForm, ColumnsForm, SheetDetailsForm, UploadForm
from .matching import CHOICES, Category
from .sheet_questions import in_language, missing_details, open_question, settled_questions

Status = Import.Status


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
            job = pipeline.start_import(notebook_for_writing(request), file, form.parsed)
            return redirect("notebook:preview", job.pk)
        form.add_error("file", outcome.refusal)
    return files_page(request, form, HTTPStatus.UNPROCESSABLE_ENTITY)


def files_page(request: HttpRequest, form: UploadForm, status: HTTPStatus) -> HttpResponse:
    notebook = notebook_if_any(request)
    job = pipeline.open_imports(notebook).first()
    context = {
        "form": form,
        "job": job,
        "job_status": job and screens.status_text(job),
        "most_bytes": MAX_FILE_BYTES,
        "most_megabytes": MAX_FILE_BYTES // MEGABYTE,
        "most_matches": MAX_MATCHES,
    }
    return render(request, "imports/files.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
def preview(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    """A file's one address shows its progress, its preview, and how it ended."""
    job = pipeline.open_imports(notebook_if_any(request)).filter(pk=upload_id).first()
    # An open progress bar asks. When the work is over, it is told to load its address again.
    wants_progress = wants_stream(request) or wants_fragment(request)
    if job is None:
        if wants_progress:
            raise Http404
        messages.info(
            request, _("That preview is closed. If its matches are not here, upload it again.")
        )
        return redirect("notebook:list")
    if request.method == "POST" and "topic" in request.POST:
        return _answer(request, job)
    if request.method == "POST":
        return _cancel(request, job) if "cancel" in request.POST else _confirm(request, job)
    if job.is_due or wants_progress:
        return _progress(request, job)
    if job.status == Status.PREVIEW:
        return _preview_page(request, job)
    result = screens.load_result(job)
    context = {
        "job": job,
        "refusal": job.error.get(request.LANGUAGE_CODE),
        "has_failed": job.status == Status.FAILED,
        "saved": screens.saved_sentences(result),
        "skipped": result.skipped,
    }
    return render(request, "imports/job.html", context)


def _progress(request: HttpRequest, job: Import) -> HttpResponse:
    state = f"{job.status}-{job.percent}"
    context = {
        "job": job,
        "job_status": screens.status_text(job),
        "state": state,
        "can_cancel": job.status in (Status.READING, Status.COMPARING),
        "address": request.path,
    }

    def show() -> Update:
        return Update(render_to_string("imports/parts/progress.html", context, request))

    if wants_stream(request):
        return stream(request, [job.topic, notebook_topic(job.notebook_id or 0)], state, show)
    if wants_fragment(request):
        return HttpResponse(show().html)
    return render(request, "imports/job.html", context)


def _preview_page(request: HttpRequest, job: Import, **invalid: Form) -> HttpResponse:
    """`invalid` has the forms that came back with errors."""
    listings, changes = screens.load_listings(job), metadata.load_changes(job)
    form = invalid.get("form") or _choices_form(job)
    details = missing_details(job)
    left_out = list(map(in_language, job.report.get("left_out", ())))
    context = {
        "job": job,
        "form": form,
        "sections": screens.file_sections(listings, form),
        "table": screens.single_match_table(job),
        "has_news": bool(listings.keys() - {Category.SAME}) or changes.changes_something,
        "changes": changes,
        "unfit": screens.load_unfit(job),
        "question": open_question(job.report, job.answers),
        "settled": settled_questions(job.report, job.answers),
        "left_out": left_out,
        "more_left_out": job.report.get("left_out_count", 0) - len(left_out),
        "columns": _columns_form(job),
        "details": details and SheetDetailsForm(details),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if invalid else HTTPStatus.OK
    return render(request, "imports/preview.html", context | invalid, status=status)


def _choices_form(job: Import, data: QueryDict | None = None) -> ChoicesForm:
    questions = {each.value: CHOICES[each] for each in screens.categories_in(job)}
    return ChoicesForm(questions, job.updated_at.isoformat(), data)


def _question_on(job: Import, topic: str) -> dict[str, Any] | None:
    questions = [job.report.get("question"), *job.report.get("settled", ())]
    return next((each for each in questions if each and each["topic"] == topic), None)


def _columns_form(job: Import, data: QueryDict | None = None) -> ColumnsForm | None:
    question, answer = _question_on(job, Topic.COLUMNS), job.answers.get(Topic.COLUMNS, "")
    return ColumnsForm(question["columns"], answer, data) if question else None


def _cancel(request: HttpRequest, job: Import) -> HttpResponse:
    assert job.notebook
    with attempt():
        pipeline.close_import(job.notebook)
        return redirect("notebook:upload")
    return redirect("notebook:preview", job.pk)


def _answer(request: HttpRequest, job: Import) -> HttpResponse:
    question, answer = _question_on(job, request.POST["topic"]), request.POST.get("answer", "")
    if question and job.status == Status.PREVIEW:
        topic = Topic(question["topic"])
        if topic is Topic.COLUMNS and (columns := _columns_form(job, request.POST)):
            if not columns.is_valid():
                return _preview_page(request, job, columns=columns)
            pipeline.answer_question(job, topic, columns.answer)
        elif answer in dict(question["options"]):
            pipeline.answer_question(job, topic, answer)
    return redirect("notebook:preview", job.pk)


def _confirm(request: HttpRequest, job: Import) -> HttpResponse:
    if job.status == Status.PREVIEW and not job.report.get("question"):
        form, missing = _choices_form(job, request.POST), missing_details(job)
        details = SheetDetailsForm(missing, request.POST) if missing else None
        if not form.is_valid():
            _report_outdated(request)
        elif details and not details.is_valid():
            return _preview_page(request, job, form=form, details=details)
        else:
            said, skip = details.details if details else {}, form.cleaned_data["skip_personal"]
            pipeline.confirm_import(job, form.choices, said, skip_personal=skip)
    if job.status != Status.DONE or (result := screens.load_result(job)).skipped.size:
        return redirect("notebook:preview", job.pk)
    for sentence in screens.saved_sentences(result):
        messages.success(request, sentence)
    if result.only_match_id:
        summary = reverse("notebook:summary", args=[result.only_match_id])
        return redirect(with_return_url(request, summary, here=reverse("notebook:list")))
    return redirect("notebook:list")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
def conflicts(request: HttpRequest) -> HttpResponse:
    """The same preview, for the copies that checks for duplicates have set aside."""
    notebook = notebook_if_any(request)
    if notebook and "retry" in request.POST:
        pipeline.retry_failed_checks(notebook)
        return redirect("notebook:list")
    shown = screens.load_conflicts(notebook.pk) if notebook else []
    if notebook is None or not shown or "cancel" in request.POST:
        return redirect("notebook:list")
    questions = {each.key: each.choices for each in shown}
    state = " ".join(f"{each.key}:{each.version}" for each in shown)
    if request.method != "POST":
        form = ChoicesForm(questions, state, is_file=False)
        context = {
            "form": form,
            "sections": screens.conflict_sections(shown, form),
            "has_news": True,
            "more": conflicts_of(notebook.pk).count() - len(shown),
        }
        return render(request, "imports/preview.html", context)
    form = ChoicesForm(questions, state, request.POST, is_file=False)
    if not form.is_valid():
        _report_outdated(request)
        return redirect("notebook:conflicts")
    for each in shown:
        with attempt() as outcome:
            resolve_conflict(notebook.pk, each.item, form.choices[each.key], each.version)
        if outcome.refusal:
            messages.error(request, outcome.refusal)
    return redirect("notebook:conflicts")


def _report_outdated(request: HttpRequest) -> None:
    messages.error(request, _("The notebook changed meanwhile, so nothing was saved. Look again."))
