"""Back arrows, followed as a browser without scripts follows them."""

import re
from html import unescape
from urllib.parse import quote, urljoin

import pytest

from matches.core.web.return_url import with_return_url
from matches.notebook.views import pages
from tests.core.helpers import make_sheet
from tests.review.helpers import match_with, played_entries
from tests.table.party import Party

pytestmark = pytest.mark.django_db


class Reader:
    def __init__(self, client, address):
        self.client = client
        self.open(address)

    def open(self, address):
        self.address, reply = address, self.client.get(address)
        assert reply.status_code == 200
        self.html = reply.text
        return self

    def find(self, before):
        """The address in the first attribute that `before` leads up to."""
        return urljoin(self.address, unescape(re.search(f'{before}([^"]*)"', self.html)[1]))

    def link(self, part):
        return self.find(
            f'(?<!id="back" )(?<!id="place-me" )(?<!id="place-learn" )href="(?=[^"?]*{part})'
        )

    def follow(self, part):
        return self.open(self.link(part))

    def post(self, address, **fields):
        return self.open(self.client.post(address, fields).url)

    @property
    def arrow(self):
        return self.find('id="back" href="')

    def go_back(self):
        return self.open(self.arrow)


@pytest.fixture
def from_the_list(client, monkeypatch):
    """On the page of a match with two deals, opened from the list's second page."""
    monkeypatch.setattr(pages, "MATCHES_PER_PAGE", 1)
    match = match_with(client, *played_entries(2))
    make_sheet(client)
    reader = Reader(client, "/notebook/?page=2").follow("/match/")
    assert reader.arrow == f"/notebook/?page=2#{match.pk}"
    return reader


def test_whatever_a_match_s_page_opens_leads_back_to_it(from_the_list):
    reader, summary = from_the_list, from_the_list.address
    for part in ("/deal/1/", "/share/", "/delete/"):
        assert reader.follow(part).go_back().address == summary, part


def test_a_replay_keeps_its_way_back_whatever_is_done_in_it(from_the_list):
    reader, summary = from_the_list, from_the_list.address
    reader.follow("/deal/1/").follow("/deal/2/").open(reader.find('id="step-forward" href="'))
    assert "/deal/2/?at=1" in reader.address
    moment = reader.address
    assert reader.follow("/luck/").go_back().address == moment
    reader.post(reader.find('method="post" action="(?=[^"?]*/review/)'), part="findings", number=2)
    assert reader.follow("/luck/").go_back().arrow == summary


def test_a_replaced_link_s_page_still_leads_back(from_the_list):
    reader, summary = from_the_list, from_the_list.address
    reader.follow("/share/").post(reader.find('action="(?=[^"?]*/replace/)'), role="watch")
    assert "Here is the new one" in reader.html
    assert reader.arrow == summary


def test_a_part_that_loads_later_leads_back_to_its_page(from_the_list):
    reader = from_the_list
    part = reader.client.get(reader.find('hx-get="'), headers={"HX-Request": "true"})
    stream = unescape(re.search('<live-stream data-url="([^"]*)', part.text)[1])
    assert Reader(reader.client, stream).arrow == reader.address


def test_deleting_a_match_returns_to_the_same_page_of_the_list(from_the_list):
    reader = from_the_list.follow("/delete/")
    assert reader.post(reader.address).address.startswith("/notebook/?page=2")


def test_pages_that_a_table_opens_lead_back_to_it():
    party = Party("expert", "expert")
    table, pk = party.match.get_absolute_url(), party.match.pk
    reader = Reader(party.clients[0], f"/match/{pk}/")
    assert reader.arrow == table
    assert reader.open(f"/rules/?match={pk}").arrow == table
    assert reader.follow(r"/rules/\?game=").follow(r"/rules/\?game=").arrow == table


def test_a_sheet_s_menu_leads_back_to_it_even_from_the_offline_copy(client):
    sheet = make_sheet(client).get_absolute_url()
    assert Reader(client, f"{sheet}?copy").follow("/settings/").arrow == sheet


def test_going_to_and_fro_does_not_lengthen_the_address(client):
    reader = Reader(client, "/rules/?back=/sheet/new/").follow(r"/rules/\?game=")
    assert reader.follow(r"/rules/\?game=").address.count("back=") == 1
    assert reader.arrow == "/sheet/new/"


@pytest.mark.parametrize(
    "address",
    [
        "https://example.com/",
        "//example.com/",
        "/\\example.com/",
        "/\t//rules/",
        "javascript:1",
        "/no/",
    ],
)
def test_an_arrow_leads_only_to_a_page_of_this_site(client, address):
    assert Reader(client, f"/open/?back={quote(address)}").arrow == "/settings/"


def test_a_secret_link_is_never_passed_on(client, rf):
    link = make_sheet(client).links.first().get_absolute_url()
    assert with_return_url(rf.get(link), "/rules/") == "/rules/"
    assert Reader(client, f"/open/?back={link}").arrow == "/settings/"
