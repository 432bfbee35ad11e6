"""The reader's own name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.permissions import locks_notebook, notebook_for_writing, notebook_if_any
from matches.core.forms.fields import OwnNameForm
from matches.core.web.posts import Outcome, attempt, posted, show_form
from matches.season.actions import set_own_name


def own_name_form(request: HttpRequest) -> OwnNameForm:
    notebook = notebook_if_any(request)
    return OwnNameForm(posted(request), initial={"name": notebook.own_name if notebook else ""})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def own_name(request: HttpRequest) -> HttpResponse:
    """The form is on the Me page. This page shows a name that was refused."""
    form, outcome = own_name_form(request), Outcome()
    if form.is_valid():
        with attempt() as outcome:
            set_own_name(notebook_for_writing(request), form.cleaned_data["name"])
            messages.success(request, _("The name has been saved."))
            return redirect("settings")
    return show_form(request, "notebook/name.html", form, outcome)
