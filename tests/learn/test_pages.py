"""Leaving, resuming and skipping the lessons, their end, and the way back to an invitation."""

import re
from dataclasses import replace
from html import unescape
from uuid import uuid4

import pytest
from django.apps import apps
from django.template.loader import render_to_string
from django.test import Client

from matches.core.people import adopt_name
from matches.learn.cookies import INVITATION_COOKIE, PROGRESS_COOKIE, is_new_here
from matches.learn.lessons import LESSONS
from matches.models import Link, Match, Notebook
from matches.notebook.actions.joining import get_or_create_link
from matches.rules import Game, HouseRules, Passes
from matches.rules.house import RULE_VALUES
from matches.table.actions.opening import open_table
from matches.table.choices import BotChoice, load_bot_choice, save_bot_choice
from tests.core.helpers import make_sheet, notebook_of, write_conditions
from tests.review.helpers import words
from tests.season.helpers import make_group

pytestmark = pytest.mark.django_db
FRAGMENT = {"HX-Request": "true"}


def link_of(page, element):
    return unescape(re.search(rf'id="{element}" href="([^"]*)"', page.text)[1])


def answer(client, page, move, **options):
    fields = {"answers": page.context["state"].path, "move": move}
    return client.post(page.context["screen"].url, fields, follow=True, **options)


def play_through(client, page):
    """Without scripts. Yields every page, the one after the lessons last."""
    while "state" in page.context:
        yield page
        state = page.context["state"]
        if state.is_finished:
            page = client.get(link_of(page, "tap-on"))
        else:
            page = answer(client, page, str((state.right_moves or ["next"])[0]))
    yield page


def invited(client, **rules):
    link = make_sheet(Client(), **rules).links.first()
    return link, client.post("/learn/invitation/", {"token": link.token}, follow=True)


@pytest.mark.parametrize(("name", "shown"), [("Deniz", "Deniz"), ("Ada", "You"), ("", "You")])
def test_the_learner_has_their_own_name(client, name, shown):
    adopt_name(notebook_of(client).pk, name)
    assert f"<bdi>{shown}</bdi>" in client.get("/learn/tricks/").text


def test_the_lessons_open_with_the_goal_and_store_no_row(client):
    first, *_, last = pages = list(play_through(client, client.get("/learn/resume/", follow=True)))
    assert "Your goal: take tricks" in words(first)
    assert len(pages) == sum(len(each.steps) for each in LESSONS) + 1
    assert 'id="first-match"' in last.text
    assert [m for m in apps.get_app_config("matches").get_models() if m.objects.exists()] == []
    assert is_new_here(first.wsgi_request)
    index = client.get("/learn/")
    assert not is_new_here(index.wsgi_request)
    assert words(index).count("Finished:") == len(LESSONS)


def test_a_wrong_card_gets_its_reason_and_a_repeated_one_counts_once(client):
    page = client.get("/learn/trumps/?answers=play_C7.next")
    wrong = answer(client, page, "play DQ", headers=FRAGMENT)
    assert wrong.status_code == 422
    assert "nor a trump, so it cannot win. Try again." in words(wrong)
    assert 'id="card-DQ"' in wrong.text
    assert 'data-move="play H4"' in wrong.text
    for _ in range(2):
        assert "Your trump wins" in words(answer(client, page, "play H9", headers=FRAGMENT))


def test_a_swap_comes_from_the_tables_two_fields(client):
    reply = client.post("/learn/kitty/", {"take": "HA", "give": "D2"})
    assert reply.url == "/learn/kitty/?answers=swap_HA_D2"


def test_no_card_of_the_others_reaches_the_page(client):
    page = client.get("/learn/tricks/?answers=next")
    assert set(re.findall(r'data-card="(\w+)"', page.text)) == {
        *("SA", "SK", "S7", "H9", "H4"),
        *("HK", "H5"),
    }


def test_resuming_opens_the_step_that_was_left_or_the_next_lesson(client):
    page = answer(client, client.get("/learn/trumps/"), "play C7")
    assert client.get("/learn/resume/?back=/rules/").url == (
        "/learn/trumps/?answers=play_C7&back=%2Frules%2F"
    )
    answer(client, answer(client, page, "next"), "play H4")
    assert client.get("/learn/resume/").url == "/learn/score/"
    assert "Go on: The score" in words(client.get("/learn/"))


def test_every_lesson_can_be_skipped_and_then_counts_as_unfinished(client):
    page = client.get("/learn/tricks/?back=/rules/")
    for _ in LESSONS:
        assert link_of(page, "leave") == "/rules/"
        page = client.get(link_of(page, "skip"))
    assert link_of(page, "back") == "/rules/"
    index = client.get("/learn/")
    assert "Finished:" not in words(index)
    assert not is_new_here(index.wsgi_request)


@pytest.mark.parametrize("text", ["|||", "x|y|z", "end|kitty|swap_HA", "|draws|" + "next." * 500])
def test_a_damaged_bookmark_or_address_opens_the_last_step_that_fits(client, text):
    client.cookies[PROGRESS_COOKIE] = text
    assert client.get("/learn/resume/", follow=True).context["state"].path == ""
    page = client.get("/learn/tricks/", {"answers": f"next.{text}", "cursor": "999.999"})
    assert page.context["state"].path == "next"
    assert client.get("/learn/bidding/").status_code == 404


def test_the_lessons_lead_back_to_an_invitation_and_never_show_its_secret(client):
    link, first = invited(client, must_trump=True)
    *lessons, end = play_through(client, first)
    for page in (*lessons, end):
        assert link.token not in page.text + page.wsgi_request.get_full_path()
    ways_back = {link_of(end, "to-invitation"), *(link_of(each, "leave") for each in lessons)}
    assert {client.get(each).url for each in ways_back} == {link.get_absolute_url()}
    assert "you must play a trump if you have one" in words(end)
    cookie = client.cookies[INVITATION_COOKIE]
    assert (cookie["path"], cookie["httponly"]) == ("/learn/", True)
    assert "to-invitation" not in client.get("/learn/end/").text


def test_every_invitation_offers_the_lessons_until_their_end_and_names_its_game(client):
    host, blato = Client(), Game.BLATO.rules
    make_group(host, make_sheet(host)).evenings.create(house_rules=blato.as_dict())
    open_table(notebook_of(host), uuid4(), "Ayşe", [None, None], blato)
    links = list(Link.objects.all())
    assert {(bool(each.group), bool(each.evening), each.role) for each in links} == {
        *((False, False, role) for role in ("play", "keep", "watch")),
        *(
            (is_group, not is_group, role)
            for is_group in (True, False)
            for role in ("keep", "watch")
        ),
    }
    for link in links:
        page = client.get(link.get_absolute_url())
        assert f'name="token" value="{link.token}"' in page.text
        client.post("/learn/invitation/", {"token": link.token})
        assert client.get("/learn/invitation/").url == link.get_absolute_url()
        end = client.get("/learn/end/?back=/learn/invitation/")
        is_blato = link.evening or (link.match and link.match.kind == "table")
        assert ("Blato: what differs" in words(end)) == bool(is_blato)
        assert 'id="learn"' not in client.get(link.get_absolute_url()).text
        del client.cookies[PROGRESS_COOKIE]


def test_a_replaced_invitation_says_so_and_a_notebooks_link_is_none(client):
    link, _first = invited(client)
    Link.objects.filter(pk=link.pk).replace()
    assert "no longer works" in words(client.get("/learn/invitation/", follow=True))
    for token in (get_or_create_link(notebook_of(Client())).token, "//example.org", "\x00"):
        client.post("/learn/invitation/", {"token": token})
        assert client.get("/learn/invitation/").url == "/"


def test_the_first_match_is_made_once_and_leaves_the_choice_for_bots_alone(client):
    choice = BotChoice(HouseRules(deals=9), ["expert", "club"])
    save_bot_choice(notebook_of(client), choice)
    form = write_conditions()
    replies = {client.post("/learn/end/?game=sergeant-major", form).url for _ in range(2)}
    match = Match.objects.get()
    assert replies == {match.get_absolute_url()}
    assert match.rules == replace(Game.SERGEANT_MAJOR.rules, deals=3)
    assert [seat.bot_level for seat in match.seats.all()] == ["", "beginner", "beginner"]
    assert load_bot_choice(Notebook.objects.get()) == choice


def test_the_end_shows_what_differs_in_the_readers_own_game(client):
    assert 'id="differences"' not in client.get("/learn/end/").text
    page = client.get("/learn/end/", headers={"Accept-Language": "bg"})
    assert page.context["rules"] == Game.BLATO.rules
    assert 'id="differences"' in page.text


def test_every_value_of_every_rule_has_a_sentence_of_its_own():
    def sentences(rules):
        card = render_to_string("learn/differences.html", {"rules": rules})
        return set(re.findall(r"<li>(.*?)</li>", card, re.DOTALL))

    assert sentences(HouseRules()) == set()
    seen = set()
    for rule, (_default, *others) in RULE_VALUES.items():
        base = HouseRules(passes=Passes.NONE) if rule == "draw_early" else HouseRules()
        for value in others[:2] if rule != "deals" else ():
            (new,) = sentences(replace(base, **{rule: value})) - sentences(base)
            assert new not in seen
            seen.add(new)


def test_the_old_address_of_the_practice_page_leads_here(client):
    assert client.get("/practice/?back=/rules/").url == "/learn/?back=/rules/"
