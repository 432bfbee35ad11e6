"""Tags and filters for every screen."""

from functools import cache
from uuid import uuid4

import segno
from django import template
from django.conf import settings
from django.shortcuts import resolve_url
from django.template import RequestContext
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from matches.core.display.names import among
from matches.models import Link, Match
from matches.rules import Announcement, Card, Game, HouseRules
from matches.wording import dates, games, terms

register = template.Library()
register.filter("among", among)
register.filter("signed", terms.signed)
register.filter("deal_title", games.deal_title)
register.filter("describe_rules", games.describe_rules)
register.filter("game_name", games.game_name)
register.filter("card_name", terms.card_name)
for written in (dates.day, dates.short_day, dates.day_and_time):
    register.filter(written.__name__, written, expects_localtime=True)


@register.filter
def named_game(rules: HouseRules) -> Game | None:
    return Game.of(rules)


@register.filter
def announcement_name(announcement: str) -> str:
    """Takes a suit as well."""
    return terms.announcement_name(Announcement(announcement))


@register.filter
def tone(score: int) -> str:
    """The CSS class that colours a score."""
    return "gain" if score > 0 else "loss" if score < 0 else "level"


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A symbol from `core/sprite.html`."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
@cache
def suit(announcement: str) -> SafeString:
    """The symbol of a suit, of no trump, misère or pas. It is silent: put its name beside it."""
    return format_html(
        '<svg class="suit suit--{0}" aria-hidden="true"><use href="#s-{0}"/></svg>', announcement
    )


@register.simple_tag
def card(card: Card) -> SafeString:
    """A card's face, with its spoken name. Its parent sets the size."""
    return _card_face(card, get_language())


@cache
def _card_face(card: Card, language: str) -> SafeString:
    # The index comes from the page's own sprite, so a card can be read before the deck has loaded.
    return format_html(
        '<span class="card card--{suit}" data-card="{card}" role="img" aria-label="{name}">'
        '<svg class="card__face" viewBox="0 0 100 142"><use href="{deck}#{card}"/>'
        '<use href="#r-{rank}"/><use href="#s-{suit}"/></svg>'
        '<svg class="card__rank"><use href="#r-{rank}"/></svg>'
        '<svg class="card__suit"><use href="#s-{suit}"/></svg></span>',
        suit=card.suit,
        card=str(card),
        name=terms.card_name(card),
        rank=card.rank_text,
        deck=static("img/deck.svg"),
    )


@register.simple_tag(takes_context=True)
def write_conditions(context: RequestContext, match: Match | None = None) -> SafeString:
    """The hidden fields of a write: CSRF token, request id, and the version on the page."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="request_id" value="{}">'
        '<input type="hidden" name="version" value="{}">',
        context["csrf_token"],
        uuid4().hex,
        match.version if match else "",
    )


@register.simple_tag(takes_context=True)
def public_url(context: RequestContext, path: str) -> str:
    """The address at which other phones can reach `path`."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    return context.request.build_absolute_uri(path)


@register.inclusion_tag("sharing/share_link.html", takes_context=True)
def share_link(context: RequestContext, link: Link | str) -> dict[str, str]:
    """A link, or the path of one, as QR code and text."""
    return link_and_qr(context, link)


@register.simple_tag(takes_context=True)
def link_and_qr(context: RequestContext, link: Link | str) -> dict[str, str]:
    """The `url` and `qr` of a link, for a page that lays them out itself."""
    url = public_url(context, resolve_url(link))
    qr = segno.make_qr(url, error="m").svg_inline(
        omitsize=True, light="#fff", border=3, title=_("QR code of the link")
    )
    return {"url": url, "qr": mark_safe(qr)}
