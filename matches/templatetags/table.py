"""Parts of the table that seldom change. Rendering them afresh for every card is slow."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from matches.table.screens.chairs import Avatar, Chair, Tally
from matches.table.screens.hand import Fan, Slot

from .batak import card

register = template.Library()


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
def avatar(shown: Avatar) -> SafeString:
    return _rendered("avatar", shown, get_language())


@register.simple_tag
def tally(shown: Tally, won: int | None = None) -> SafeString:
    """With `won`, as it stood after an earlier trick."""
    return _rendered("tally", shown if won is None else shown._replace(won=won), get_language())


@register.simple_tag
def chair(shown: Chair) -> SafeString:
    return format_html(
        '<div class="chair chair--{place}{turn}" data-seat="{seat}">'
        '<div class="chair__face"><span class="backs">{backs}</span>{avatar}</div>'
        '<div class="chair__text">{name}{tally}</div></div>',
        place=shown.place,
        turn=" chair--turn" * shown.on_turn,
        seat=shown.seat,
        backs=backs(0 if shown.place == "near" else shown.cards_held),
        avatar=avatar(shown.avatar),
        name=_rendered("nameplate", shown.nameplate, get_language()),
        tally=tally(shown.tally),
    )


@lru_cache(maxsize=4096, typed=True)
def _rendered(name: str, value: tuple[object, ...], language: str) -> SafeString:
    return render_to_string(f"table/chair/{name}.html", {name: value})
