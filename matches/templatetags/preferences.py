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
        (
            "pace",
            _("Pace"),
            [
                ("1.6", pgettext("pace", "Slow")),
                ("1", pgettext("pace", "Normal")),
                ("0.5", pgettext("pace", "Fast")),
            ],
        ),
        ("sound", _("Sound and vibration"), [("on", on), ("off", off)]),
        ("reactions", _("Other players’ reactions"), [("on", on), ("off", off)]),
        ("autoplay", _("Play my card when I have no choice"), [("on", on), ("off", off)]),
        (
            "theme",
            _("Theme"),
            [
                ("auto", pgettext("theme", "Automatic")),
                ("light", pgettext("theme", "Light")),
                ("dark", pgettext("theme", "Dark")),
            ],
        ),
        (
            "faces",
            _("Card faces"),
            [
                ("classic", pgettext("card faces", "Classic")),
                ("plain", pgettext("card faces", "Plain")),
            ],
        ),
        (
            "colours",
            _("Suit colours"),
            [("two", pgettext("suit colours", "Two")), ("four", pgettext("suit colours", "Four"))],
        ),
        ("queen", _("The queen’s letter"), [("q", "Q"), ("d", "D")]),
        (
            "guidance",
            _("Tips"),
            [
                ("first", pgettext("tips", "First time")),
                ("on", pgettext("tips", "Always")),
                ("off", off),
            ],
        ),
    ]
