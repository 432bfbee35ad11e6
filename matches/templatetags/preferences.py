"""The choices that `preferences.js` keeps in the browser."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

register = template.Library()


@register.simple_tag
def preference_groups() -> list[tuple[str, str, list[tuple[str, str]]]]:
    on, off = pgettext("setting", "On"), pgettext("setting", "Off")
    return [
        # The value multiplies every pause at the table.
        ("pace", _("Pace"), [("1.6", _("Slow")), ("1", _("Normal")), ("0.5", _("Fast"))]),
        ("sound", _("Sound and vibration"), [("on", on), ("off", off)]),
        ("reactions", _("Other players’ reactions"), [("on", on), ("off", off)]),
        ("autoplay", _("Play my only legal card for me"), [("off", off), ("on", on)]),
        (
            "theme",
            _("Theme"),
            [("auto", _("Automatic")), ("light", _("Light")), ("dark", _("Dark"))],
        ),
        ("faces", _("Card faces"), [("classic", _("Classic")), ("plain", _("Plain"))]),
        ("colours", _("Suit colours"), [("two", _("Two")), ("four", _("Four"))]),
        ("queen", _("The queen’s letter"), [("q", "Q"), ("d", "D")]),
        (
            "guidance",
            _("Guidance"),
            [("first", _("First time")), ("on", _("Always")), ("off", off)],
        ),
    ]
