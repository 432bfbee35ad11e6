"""Parts of the table that seldom change. Rendering them afresh for every card is slow."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from matches.table.screens.hand import Slot
from matches.table.screens.screen import Chair

from .batak import card

register = template.Library()


@register.simple_tag
def hand_slot(slot: Slot) -> SafeString:
    return _button(slot, get_language())


@lru_cache(maxsize=2048)
def _button(slot: Slot, language: str) -> SafeString:
    if slot.state == "gone":
        return SafeString('<span class="slot"></span>')
    if slot.state == "buriable":
        return format_html(
            '<label class="slot slot--buriable{new}"><input type="checkbox" id="card-{card}"'
            ' form="move" name="bury" value="{card}">{face}</label>',
            new=" slot--new" if slot.is_new else "",
            card=str(slot.card),
            face=card(slot.card),
        )
    name, value = ("give", slot.card) if slot.state == "offered" else ("move", f"play {slot.card}")
    return format_html(
        '<button class="slot slot--{state}{new}" id="card-{card}" form="move" name="{name}"'
        ' value="{value}" aria-disabled="{disabled}" data-why="{why}">{face}</button>',
        state=slot.state,
        new=" slot--new" if slot.is_new else "",
        card=str(slot.card),
        name=name,
        value=str(value),
        disabled="false" if slot.state in ("playable", "offered") else "true",
        why=slot.why,
        face=card(slot.card),
    )


@register.simple_tag
def chair(shown: Chair) -> SafeString:
    return _chair(shown, get_language())


@lru_cache(maxsize=4096)
def _chair(shown: Chair, language: str) -> SafeString:
    return render_to_string("table/chair.html", {"chair": shown})
