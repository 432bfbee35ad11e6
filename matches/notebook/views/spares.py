"""The copies that a merge set aside, each beside the one in the list."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.permissions import notebook_if_any
from matches.core.web.posts import attempt, posted_number
from matches.core.web.time_zone import in_reader_zone
from matches.models import SpareCopy
from matches.notebook.actions.spares import settle_spare
from matches.notebook.planning import Choice
from matches.notebook.previews import load_spares


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
def spares(request: HttpRequest) -> HttpResponse:
    notebook = notebook_if_any(request)
    waiting = SpareCopy.objects.filter(notebook__in=[notebook])
    if request.method == "POST":
        spare = waiting.filter(pk=posted_number(request, "spare") or 0).first()
        if spare and (choice := request.POST.get("choice", "")) in list(Choice):
            with attempt() as outcome:
                settle_spare(spare, Choice(choice), posted_number(request, "version"))
            if outcome.refusal:
                messages.error(request, outcome.refusal)
        return redirect("notebook:spares")
    if notebook is None or not (shown := load_spares(notebook.pk)):
        return redirect("notebook:list")
    context = {"spares": shown, "more": waiting.count() - len(shown)}
    return render(request, "notebook/spares.html", context)
