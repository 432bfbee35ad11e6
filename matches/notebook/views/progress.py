"""The page that shows a job at work, and gives way to what comes of it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from matches.core.access.permissions import wants_fragment
from matches.core.live.notifications import notebook_topic
from matches.core.live.streams import Update, stream, wants_stream
from matches.models import Upload
from matches.notebook.screens.progress import progress_context


def wants_progress(request: HttpRequest) -> bool:
    """An open page asks. Once the job is over, it is told to load its address again."""
    return wants_stream(request) or wants_fragment(request)


def progress_reply(request: HttpRequest, job: Upload, subject: str) -> HttpResponse:
    context = progress_context(job) | {"subject": subject, "address": request.path}
    if not wants_progress(request):
        return render(request, "notebook/progress.html", context)

    def show() -> Update:
        return Update(render_to_string("notebook/parts/progress.html", context, request))

    if wants_stream(request):
        topics = [job.topic, notebook_topic(job.notebook_id or 0)]
        return stream(request, topics, context["state"], show)
    return HttpResponse(show().html)
