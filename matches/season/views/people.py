"""The list of people, and the page that renames, merges and separates one."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.core.access.permissions import locks_notebook
from matches.core.storage.writing import RefusedError
from matches.core.web.posts import Outcome, attempt, show_form
from matches.season import actions
from matches.season.forms import RenameForm
from matches.season.history import MatchHistory
from matches.season.scope import Scope, scope_for
from matches.wording.names import default_names

PEOPLE_PER_PAGE = 50


@require_safe
@never_cache
def people(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    scope = scope_for(request, group_id)
    known = MatchHistory(scope.owner).people
    page = Paginator(known.listed(), PEOPLE_PER_PAGE).get_page(request.GET.get("page"))
    rows = [
        (name, known.match_count(name), [each for each in known.in_use(name) if each != name])
        for name in page
    ]
    context = {"page": page, "rows": rows, "me": known.me}
    return render(request, "season/people.html", scope.context | context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def person(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    """Without a name in the query, the page of the first in the list."""
    scope, name = scope_for(request, group_id, to_edit=True), request.GET.get("player", "")
    form, outcome = RenameForm(request.POST if "rename" in request.POST else None), Outcome()
    if request.method == "POST" and not form.errors:
        with attempt() as outcome:
            name, news = _change(request, scope, name, form)
            messages.success(request, news)
            return redirect(f"{scope.urls['person']}?{urlencode({'player': name})}")

    known = MatchHistory(scope.owner).people
    found = known.find(name) if name else next(iter(known.listed()), None)
    if found is None:
        if outcome.refusal:
            messages.error(request, outcome.refusal)
        return redirect(scope.urls["people"])
    form.initial["name"] = found
    in_use = known.in_use(found)
    return show_form(
        request,
        "season/person.html",
        form,
        outcome,
        **scope.context,
        name=found,
        is_me=found == known.me,
        has_default_name=found in default_names(),
        candidates=known.merge_candidates(found),
        spellings=[(each, known.uses[each]) for each in in_use] if len(in_use) > 1 else [],
    )


def _change(request: HttpRequest, scope: Scope, name: str, form: RenameForm) -> tuple[str, str]:
    """The person's name afterwards, and what to tell the user."""
    owner, sent = scope.owner, request.POST
    if owner is None:
        raise RefusedError(_("This browser has no notebook yet."))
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
