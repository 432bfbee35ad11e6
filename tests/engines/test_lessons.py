"""A newcomer goes through every lesson, with a mistake in each, and on into the first match."""

import pytest
from django.conf import settings

from matches.models import Match
from tests.learn.helpers import WALK
from tests.marks import exhaustive

from .page import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE

pytestmark = pytest.mark.slow
READY = '#table[aria-busy="false"]'
FITS = "() => document.documentElement.scrollHeight - innerHeight"


@pytest.mark.parametrize(
    ("engine", "language", "size"),
    [
        ("webkit", "tr", SMALL_PHONE),
        exhaustive("chromium", "tr", SMALL_PHONE),
        exhaustive("chromium", "bg", SMALL_PHONE),
        exhaustive("chromium", "pl", SMALL_PHONE),
        exhaustive("chromium", "tr", PHONE_ON_ITS_SIDE),
        *(exhaustive(e, "en", size) for e in ("chromium", "webkit") for size in (PHONE, DESKTOP)),
    ],
    ids=lambda value: str(value[0]) if isinstance(value, tuple) else value,
)
def test_every_step_fits_the_screen(new_page, engine, language, size):
    page, faults = new_page(engine), []
    page.set_cookie(settings.LANGUAGE_COOKIE_NAME, language)
    page.resize(size)
    page.open("/learn/")
    page.tap("#resume")
    for number, (slug, taps) in enumerate(WALK.items(), start=1):
        page.until(f"/learn/{slug}/", "() => location.pathname")
        for index, tap in enumerate((*taps, "#tap-on")):
            page.wait_for(READY)
            page.until(
                True, "() => !document.getAnimations().some((a) => a.playState == 'running')"
            )
            label = f"lesson {language} {number} {index}"
            faults += page.layout_faults(label)
            if (excess := page.run(FITS)) > 0:
                faults.append(f"{label}: {excess} px too tall")
            for control in tap.split():
                page.tap(control)
    page.wait_for("#first-match")
    faults += page.layout_faults(f"lesson {language} 7")
    assert faults == []
    assert not Match.objects.exists()
    page.tap("#first-match")
    page.wait_for("#table #hint")
