"""The table's tags. A card changes little of the table, so its pieces are rendered only once.

Each cache is keyed by all that its function or template is given, so none can be out of date.
"""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from matches.rules import Card
from matches.table.screens.chairs import Avatar, Chair, Tally
from matches.table.screens.hand import Fan, Slot
from matches.table.screens.screen import Screen

from .batak import card

register = template.Library()


@register.simple_tag
def cached_include(name: str, **values: Hashable) -> SafeString:
    """Like `{% include name with ... only %}`, for immutable values."""
    return _render(name, get_language(), **values)


@lru_cache(maxsize=4096)
def _render(name: str, language: str, **values: Hashable) -> SafeString:
    return render_to_string(name, values)


@register.simple_block_tag(takes_context=True)
def unless_sent(context: template.Context, content: SafeString, part_id: str) -> SafeString:
    """In a stream, a marker replaces a part that is as in the previous update (core/live.js)."""
    sent = context.get("sent_parts")
    if sent is None or sent.add(content):
        return content
    return format_html('<template data-unchanged="{}"></template>', part_id)


@register.simple_tag
def hand(fan: Fan) -> SafeString:
    language = get_language()
    slots = mark_safe("".join(_slot(slot, language) for slot in fan.slots))
    return format_html('<div class="fan" data-cut="{}">{}</div>', fan.cut, slots)


@lru_cache(maxsize=4096)
def _slot(slot: Slot, language: str) -> SafeString:
    classes = f"slot slot--{slot.state}" + " slot--new" * slot.is_new + " is-trump" * slot.is_trump
    face = card(slot.card)
    if slot.is_trump:
        face += format_html('<span class="unseen">{}</span>', _("trump"))
    if slot.state == "buriable":
        return format_html(
            '<label class="{classes}"><input type="checkbox" id="card-{card}"'
            ' form="move" name="bury" value="{card}">{face}</label>',
            classes=classes,
            card=str(slot.card),
            face=face,
        )
    name, value = ("give", slot.card) if slot.state == "offered" else ("move", f"play {slot.card}")
    is_open = slot.state in ("playable", "offered")
    return format_html(
        '<button class="{classes}" id="card-{card}" form="move" name="{name}" value="{value}"'
        ' aria-disabled="{disabled}" tabindex="{tabindex}" data-why="{why}">{face}</button>',
        classes=classes,
        card=str(slot.card),
        name=name,
        value=str(value),
        disabled="false" if is_open else "true",
        tabindex=0 if is_open else -1,
        why=slot.why,
        face=face,
    )


@register.simple_tag
def backs(count: int) -> SafeString:
    return SafeString('<span class="card-back"></span>' * count)


@register.simple_tag
def trick(screen: Screen) -> SafeString:
    pile = f'<span class="pile" aria-hidden="true">{backs(4)}</span>' if screen.kupon_lies else ""
    language = get_language()
    places = "".join(
        _trick_place(chair.place, chair.seat, chair.name, laid, language)
        for chair, laid, _wins in screen.trick
    )
    return mark_safe(f'<div class="trick">{pile}{places}</div>')


@lru_cache(maxsize=4096)
def _trick_place(place: str, seat: int, name: str, laid: Card | None, language: str) -> SafeString:
    return format_html(
        '<div class="trick__place trick__place--{}" data-seat="{}">{}</div>',
        place,
        seat,
        format_html('<span class="unseen">{}</span>{}', name, card(laid)) if laid else "",
    )


@register.simple_tag
def avatar(shown: Avatar) -> SafeString:
    return cached_include("table/chair/avatar.html", avatar=shown)


@register.simple_tag
def tally(shown: Tally, won: int | None = None) -> SafeString:
    """With `won`, as it stood after an earlier trick."""
    then = shown if won is None else shown._replace(won=won)
    return cached_include("table/chair/tally.html", tally=then)


@register.simple_tag
def chair(shown: Chair) -> SafeString:
    return _chair(shown, get_language())


@lru_cache(maxsize=4096)
def _chair(shown: Chair, language: str) -> SafeString:
    return format_html(
        '<div class="chair chair--{place}{turn}" data-seat="{seat}">'
        '<div class="chair__face"><span class="backs">{backs}</span>{avatar}</div>'
        '<div class="chair__text">{name}{tally}</div></div>',
        place=shown.place,
        turn=" chair--turn" * shown.on_turn,
        seat=shown.seat,
        backs=backs(0 if shown.place == "near" else shown.cards_held),
        avatar=avatar(shown.avatar),
        name=cached_include("table/chair/nameplate.html", nameplate=shown.nameplate),
        tally=tally(shown.tally),
    )
