"""Links that remember where they were followed from, and the arrows that return there."""

from urllib.parse import urlencode

from django import template
from django.shortcuts import resolve_url
from django.template import RequestContext

from matches.core.web.return_url import return_url, with_return_url

register = template.Library()


@register.simple_tag(takes_context=True)
def link_to(
    context: RequestContext, to: str, *args: object, spot: object = "", **query: object
) -> str:
    """As `url`, but keywords go into the query. A `back` among them serves if no other is known."""
    url = f"{resolve_url(to, *args)}?{urlencode(query)}"
    return with_return_url(context.request, url, here=context.get("page_url") or "", spot=str(spot))


@register.simple_tag(takes_context=True, name="return_url")
def return_url_tag(context: RequestContext) -> str:
    return return_url(context.request)


@register.simple_tag(takes_context=True)
def query_here(context: RequestContext, **query: int) -> str:
    """A query for another state of this page, with the same `back`."""
    back = return_url(context.request)
    encoded = urlencode({**query, "back": back} if back else query, safe="/")
    return encoded and f"?{encoded}"
