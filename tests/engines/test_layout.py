"""On every page, at each size, a tap reaches every control."""

import pytest

from tests.marks import exhaustive

from .page import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE
from .tour import SIZES, faults_on_tour, plan_tour

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("page", "sizes"),
    [
        pytest.param("webkit", SIZES, id="webkit"),
        pytest.param("firefox", (SMALL_PHONE, DESKTOP), id="firefox"),
        exhaustive("firefox", (PHONE, PHONE_ON_ITS_SIDE), id="firefox-between"),
        exhaustive("chromium", SIZES, id="chromium"),
    ],
    indirect=["page"],
)
def test_nothing_covers_a_control(page, sizes):
    faults = faults_on_tour(page, plan_tour(), sizes)
    assert not faults, "\n".join(faults)


@pytest.mark.exhaustive
@pytest.mark.parametrize("page", ["webkit"], indirect=True)
@pytest.mark.parametrize("language", ["en", "bg", "pl"])
def test_the_other_languages_fit_a_small_phone(page, language):
    faults = faults_on_tour(page, plan_tour(), [SMALL_PHONE], language)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("page", ["webkit"], indirect=True)
@pytest.mark.parametrize(
    ("styles", "fault"),
    [
        (".bar__title::after { content: ''; position: absolute; inset: 0 }", "is under <h1"),
        (".bar__button { position: fixed; left: -50px }", "is under the screen's edge"),
        ("main { width: 110vw }", "scrolls sideways"),
        (".card { --card-width: 5unknown }", "measures 0"),
        ("h2 { width: 2em; overflow-wrap: anywhere }", "breaks inside"),
        ("h2 { width: 2em; overflow-wrap: normal !important }", "is narrower than"),
        ("p { font-size: 11.5px !important }", "has text of 11.5 px"),
        (".panel { background: none !important }", "has dark text on the felt"),
    ],
    ids=[
        "covered",
        "out of reach",
        "too wide",
        "card of no size",
        "broken word",
        "spilt",
        "tiny",
        "dark",
    ],
)
def test_the_check_finds(page, rewrite_static, styles, fault):
    rewrite_static("guide/guide.css", lambda rules: rules + styles)
    page.open("/rules/")
    assert fault in "\n".join(page.layout_faults("broken on purpose"))
