"""The page that lists the players, and renames, merges and separates them."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.permissions import locks_notebook
from matches.core.people import People
from matches.core.storage.writing import RefusedError
from matches.core.web.posts import Outcome, attempt, show_form
from matches.season import actions
from matches.season.forms import RenameForm
from matches.season.history import MatchHistory
from matches.season.scope import Scope, scope_for
from matches.wording.names import default_names

PEOPLE_PER_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def people(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    """With `?player=`, whoever may edit also gets that player's forms."""
    is_change, name = request.method == "POST", request.GET.get("player", "")
    scope = scope_for(request, group_id, to_edit=is_change or bool(name))
    form, outcome = RenameForm(request.POST if "rename" in request.POST else None), Outcome()
    if is_change and not form.errors:
        with attempt() as outcome:
            name, news = _change(request, scope, name, form)
            messages.success(request, news)
            query = request.GET.dict() | {"player": name}
            return redirect(f"{request.path}?{urlencode(query)}")

    known = MatchHistory(scope.owner).people
    page = Paginator(known.listed(), PEOPLE_PER_PAGE).get_page(request.GET.get("page"))
    rows = [
        (each, known.match_count(each), [other for other in known.in_use(each) if other != each])
        for each in page
    ]
    context = scope.context | {"page": page, "rows": rows, "me": known.me, "people": known}
    if found := known.find(name):
        form.initial["name"] = found
        context |= _person_context(known, found)
    elif name or is_change:
        if outcome.refusal:
            messages.error(request, outcome.refusal)
        return redirect(scope.urls["people"])
    return show_form(request, "season/people.html", form, outcome, **context)


def _person_context(known: People, name: str) -> dict[str, Any]:
    in_use = known.in_use(name)
    return {
        "name": name,
        "has_default_name": name in default_names(),
        "candidates": known.merge_candidates(name),
        "spellings": [(each, known.uses[each]) for each in in_use] if len(in_use) > 1 else [],
    }


def _change(request: HttpRequest, scope: Scope, name: str, form: RenameForm) -> tuple[str, str]:
    """The person's name afterwards, and what to tell the user."""
    owner, sent = scope.owner, request.POST
    if owner is None:
        raise RefusedError(_("This device has no matches yet."))
    if form.is_bound:
        name = actions.rename(owner, name, form.cleaned_data["name"])
        return name, _("The name has been saved.")
    if other := sent.get("other"):
        name = actions.merge(owner, name, other)
        return name, _("The two now count as one player: %(name)s.") % {"name": name}
    if spellings := sent.getlist("spelling"):
        name = actions.separate(owner, name, spellings)
        return name, _("The names that you ticked now count as another player.")
    if "me" in sent and isinstance(owner, int):
        is_me = sent["me"] == "yes"
        name = actions.mark_as_me(owner, name, is_me=is_me)
        return name, _("This player is marked as you.") if is_me else _(
            "This player is no longer marked as you."
        )
    raise RefusedError(_("Nothing was chosen, so nothing was changed."))
