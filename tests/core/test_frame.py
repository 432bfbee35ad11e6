"""The bar with the four places, and the back arrow beside a page's title."""

import re

import pytest

from tests.core.helpers import make_sheet

PLACES = {"play": "/", "results": "/notebook/", "learn": "/learn/", "me": "/settings/"}


def marked(page):
    return re.findall(r'id="place-(\w+)" href="[^"]*" aria-current="(\w+)"', page.text)


@pytest.mark.parametrize(("place", "address"), PLACES.items())
def test_a_place_s_own_page_is_marked_and_has_no_back_arrow(client, db, place, address):
    page = client.get(address)
    assert dict(re.findall(r'id="place-(\w+)" href="([^"]*)"', page.text)) == PLACES
    assert marked(page) == [(place, "page")]
    assert 'id="back"' not in page.text


@pytest.mark.parametrize(("place", "address"), [("play", "/sheet/new/"), ("learn", "/rules/")])
def test_a_page_within_a_place_has_an_arrow(client, db, place, address):
    page = client.get(address)
    assert marked(page) == [(place, "true")]
    assert 'id="back" href="/' in page.text


def test_an_error_page_has_the_bar_without_a_database(client):
    assert 'class="places"' in client.get("/nothing/").text


def test_a_sheet_has_the_bar_once_it_is_over(client, db):
    running = make_sheet(client)
    over = make_sheet(client, *["clubs 9 4 3"] * 3, deals=3)
    shown = re.sub(r"(?s)<template.*?</template>", "", client.get(running.get_absolute_url()).text)
    assert 'class="places"' not in shown
    assert marked(client.get(over.get_absolute_url())) == [("results", "true")]
