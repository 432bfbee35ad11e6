"""Starting a match against bots, or a rematch."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.permissions import (
    access_if_any,
    locks_notebook,
    notebook_for_writing,
    notebook_if_any,
    require_access,
)
from matches.core.storage.rematch import start_rematch
from matches.core.storage.writing import RefusedError
from matches.core.web.posts import (
    Outcome,
    attempt,
    form_page,
    posted,
    show_form,
    write_conditions_from,
)
from matches.models import Match, Role
from matches.table.actions.opening import open_table
from matches.table.actions.rematch import seat_again
from matches.table.choices import load_bot_choice, save_bot_choice
from matches.table.forms import BotChoiceForm

from .replies import enter_table


@form_page
@never_cache
@locks_notebook
def quick(request: HttpRequest) -> HttpResponse:
    """A match against bots. The tile's POST has no fields, and repeats the last choice."""
    choice = load_bot_choice(notebook_if_any(request))
    if request.method != "POST" or "level" in request.POST:
        form = BotChoiceForm(posted(request), choice)
        if not form.is_valid():
            return show_form(request, "table/bots.html", form, Outcome())
        choice = form.choice
    notebook = notebook_for_writing(request)
    match_id = write_conditions_from(request).idempotency_key
    with attempt():
        open_table(notebook, match_id, notebook.own_name, choice.levels, choice.rules)
        save_bot_choice(notebook, choice)
    return enter_table(match_id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def play_again(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """A player's POST makes the rematch if there is none. A watcher only follows it."""
    access = require_access(request, match_id, kind=Match.Kind.TABLE)
    match = access.match
    # A page that has just lost its seat may still show a player's button.
    if request.method != "POST" or access.unseated:
        invited = match.rematch_id and access_if_any(request, match.rematch_id)
        return redirect(invited.match if invited else match)
    access = require_access(request, match_id, kind=Match.Kind.TABLE, role=Role.PLAY)
    with attempt(match) as outcome:
        again = start_rematch(match_id, partial(seat_again, access))
        if access_if_any(request, again.pk):
            return enter_table(again.pk)
        # They have deleted it. Unless it was replaced, the old invitation lets them ask back in.
        invitation = match.links.filter(role=Role.PLAY, seat=None).first()
        if invitation is None:
            raise RefusedError(_("You are not in the rematch. Ask the players for its link."))
        messages.info(request, _("You are no longer in the rematch, but can ask to come back."))
        return redirect(invitation)
    messages.error(request, outcome.refusal)
    return redirect(match)
