"""The board, getting it onto a television, and the results on paper."""

from textwrap import wrap
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.live.notifications import evening_topic
from matches.core.live.streams import Update, stream, wants_stream
from matches.core.web.posts import Outcome, form_page, posted, show_form
from matches.core.web.time_zone import in_reader_zone
from matches.evenings.board import board_context, printout_context
from matches.evenings.pairing import CODE_LENGTH, pairing_code, token_for_code
from matches.evenings.state import load_evening
from matches.models import Link, Role

from .access import guest_if_any, link_if_any, link_is_gone, require_evening, state_to_show


@require_safe
@never_cache
@in_reader_zone
def board(request: HttpRequest, token: str) -> HttpResponse:
    """Its QR code is the link that it was opened with, so a watcher's board lets nobody play."""
    link = link_if_any(token)
    if link is None or link.evening is None:
        return link_is_gone(request)
    state = state_to_show(request, link.evening)
    if not wants_stream(request):
        return render(request, "evenings/board/page.html", board_context(state) | {"link": link})
    response = stream(
        request,
        [evening_topic(link.evening.pk)],
        state.fingerprint,
        lambda: Update(render_to_string("evenings/board/live.html", board_context(state))),
    )
    response.goes_first = True
    return response


@require_safe
@never_cache
def television(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    # Read before the check, so that a device that is being removed cannot see the new ones.
    links = {link.role: link for link in Link.objects.filter(evening=evening_id)}
    member, evening = require_evening(request, evening_id)
    link = links[Role.KEEP if member.keeps else Role.WATCH]
    code = None if evening.ended_at else " ".join(wrap(pairing_code(link), 3))
    context = {"evening": evening, "link": link, "code": code}
    return render(request, "evenings/board/television.html", context)


class PairingForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("The evening’s code"),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "autofocus": True}),
    )

    def clean_code(self) -> str:
        """Returns the token of the link that it stands for."""
        digits = "".join(filter(str.isdigit, self.cleaned_data["code"]))
        if len(digits) != CODE_LENGTH:
            raise forms.ValidationError(_("The code has nine digits."))
        if token := token_for_code(digits):
            return token
        raise forms.ValidationError(
            _("This code is wrong or has run out. Ask the organiser for a new one.")
        )


@form_page
@never_cache
def pair(request: HttpRequest) -> HttpResponse:
    form = PairingForm(posted(request))
    if form.is_valid():
        return redirect("evenings:board", form.cleaned_data["code"])
    return show_form(request, "evenings/board/pair.html", form, Outcome())


@require_safe
@never_cache
@in_reader_zone
def printout(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    guest = guest_if_any(request, evening_id)
    evening = guest.evening if guest else require_evening(request, evening_id)[1]
    return render(request, "evenings/printout.html", printout_context(load_evening(evening)))
