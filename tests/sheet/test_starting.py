import pytest
from django.test import Client

from matches.models import Match, Role
from matches.sharing.actions import replace_link
from tests.core.helpers import make_sheet, visitor_by, write_conditions

from .pages import Page
from .posts import WHOLE_MATCH, fresh, post, text_of

PLAYERS = {
    "name_0": "Şükrü",
    "name_1": "O'Neil",
    "name_2": "<b>",
    "lot": "draw",
    "passes": "once",
    "must_beat": "never",
}


def start(client, **fields):
    return client.post("/sheet/new/", {**write_conditions(), **PLAYERS, **fields}, follow=True)


def test_names_show_as_typed_and_the_link_for_the_table_is_offered(client):
    page = start(client).text
    assert all(name in page for name in ("Şükrü", "O&#x27;Neil", "&lt;b&gt;"))
    assert Match.objects.get().links.get(role=Role.KEEP).get_absolute_url() in page
    assert "calls trumps first." in page


def test_a_table_may_draw_its_own_lot(client):
    assert "Choose who calls trumps first." in start(client, lot="drawn").text
    start(client, lot="drawn", first_announcer=2)
    match = Match.objects.get()
    assert (match.first_announcer, match.by_lot) == (2, False)


@pytest.mark.parametrize(
    ("name", "refusal"), [(" ", "Every player needs a name."), ("IŞIK ", "Two players are called")]
)
def test_a_bad_name_is_refused_and_the_form_is_kept(client, name, refusal):
    reply = start(client, name_1="Işık", name_2=name)
    assert reply.status_code == 422
    assert refusal in reply.text
    assert 'value="Şükrü"' in reply.text
    assert not Match.objects.exists()


def test_a_double_tap_starts_one_match(client):
    client.get("/")
    twice = write_conditions()
    assert start(client, **twice).redirect_chain == start(client, **twice).redirect_chain
    assert Match.objects.count() == 1


def test_a_new_match_starts_from_the_last_choices_and_offers_known_players(client):
    make_sheet(client, names=("Ali", "Veli", "Can"))
    start(client, passes="none", must_trump="on")
    reply = client.get("/sheet/new/")
    form = reply.context["form"]
    assert [form[name].value() for name in ("name_0", "passes", "must_trump")] == [
        "Şükrü",
        "none",
        True,
    ]
    assert reply.context["known"] == ["Şükrü", "O'Neil", "<b>", "Ali", "Veli", "Can"]


@pytest.mark.parametrize("role", [Role.KEEP, Role.WATCH])
def test_followers_are_told_of_a_rematch_and_keep_their_role(client, role):
    match = make_sheet(client, *WHOLE_MATCH)
    follower = visitor_by(match.links.get(role=role))
    post(client, "rematch", match, **PLAYERS)
    assert "A rematch has started." in text_of(follower, match)
    rematch = fresh(match).rematch
    assert post(follower, "follow", match).context["match"] == rematch
    assert rematch.accesses.get(is_host=False).role == role


def test_whoever_is_shut_out_of_a_rematch_cannot_follow_it_again(client):
    match = make_sheet(client, *WHOLE_MATCH)
    follower = visitor_by(match.links.get(role=Role.KEEP))
    post(client, "rematch", match, **PLAYERS)
    post(follower, "follow", match)
    rematch = fresh(match).rematch
    replace_link(rematch.accesses.get(is_host=True), Role.KEEP, remove_guests=True)
    assert "no longer works" in post(follower, "follow", match).text
    assert rematch.accesses.count() == 1


def test_two_keepers_start_one_rematch(client):
    match = make_sheet(client, *WHOLE_MATCH)
    other = visitor_by(match.links.get(role=Role.KEEP))
    post(client, "rematch", match, **PLAYERS)
    assert "started on another device" in post(other, "rematch", match, **PLAYERS).text
    assert Match.objects.count() == 2


@pytest.mark.parametrize(("deals", "places"), [(3, [1, 2, 2]), (4, [None] * 3), (0, [None] * 3)])
def test_a_match_ended_early_has_a_winner_only_after_whole_rounds(client, deals, places):
    match = make_sheet(client, *WHOLE_MATCH[:deals])
    page = post(client, "end", match).text
    assert [seat.place for seat in match.seats.all()] == places
    assert ("counts as unfinished" in page) == (deals != 3)


def test_a_reopened_match_has_no_places_and_goes_on_where_it_stood(client):
    match = make_sheet(client, *WHOLE_MATCH[:3], "hearts")
    post(client, "end", match)
    assert "Reopen it to go on." in post(client, "undo", match).text
    assert "Deal 4 of 15" in post(client, "reopen", match).text
    assert [seat.place for seat in match.seats.all()] == [None] * 3
    assert fresh(match).load_standings().contract == "hearts"


def test_a_reopened_match_shows_its_trump_in_large_type_although_a_rematch_exists(client):
    match = make_sheet(client, "hearts")
    post(client, "end", match)
    post(client, "rematch", match, **PLAYERS)
    assert "Go on to the rematch" in Page.open(client, "large", match).words("board")
    post(client, "reopen", match)
    assert Page.open(client, "large", match).words("board").startswith("Trumps: Hearts")


@pytest.mark.parametrize(
    ("last", "heading"),
    [
        ("clubs 6 2 8", "Ayşe wins!"),
        ("clubs 6 4 6", "Ayşe and Mehmet win!"),
        ("clubs 5 3 8", "All three are level"),
        ("clubs", "Match over"),
    ],
)
def test_the_heading_of_a_match_that_is_over_names_the_winner(client, last, heading):
    match = make_sheet(client, "clubs 8 5 3", "clubs 3 8 5", last)
    post(client, "end", match)
    assert {Page.open(client, each, match).words("title") for each in ("page", "large")} == {
        heading
    }


def test_every_icon_of_the_manifest_is_served():
    client = Client()
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert [client.get(icon["src"])["Content-Type"] for icon in icons] == ["image/png"] * 3
