"""For somebody who has a paper sheet in hand: the three names, and then the paper form."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseRedirectBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from matches.core.web.posts import form_page, write_conditions_from

from . import lifecycle


@form_page
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    response = lifecycle.new(request)
    if isinstance(response, HttpResponseRedirectBase):
        return redirect("sheet:paper", write_conditions_from(request).idempotency_key)
    return response
