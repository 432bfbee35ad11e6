import pytest
from django.urls import reverse

from matches.models import Deal, Link, Match
from tests.core.helpers import make_sheet, write_conditions

pytestmark = pytest.mark.django_db

LIST = "/admin/matches/match/"


def page(action, match):
    return reverse(f"admin:matches_match_{action}", args=[match.pk])


def test_a_player_is_asked_to_log_in(client):
    make_sheet(client)
    assert client.get(LIST).url.startswith("/admin/login/")


def test_the_host_finds_a_match_by_a_name_in_any_case_or_by_its_address(client, admin_client):
    wanted = make_sheet(client, names=("Işıl", "Can", "Ece"))
    make_sheet(client, names=("Ali", "Veli", "Can"))

    def found(text):
        return list(admin_client.get(LIST, {"q": text}).context["cl"].result_list)

    assert found("IŞIL") == [wanted]
    assert found(f"http://localhost{wanted.get_absolute_url()}") == [wanted]
    assert len(found("can")) == 2
    assert found("Zeynep") == []


def test_the_host_deletes_a_match_with_all_that_belongs_to_it(client, admin_client):
    match = make_sheet(client, "spades 9 4 3")
    assert "Ayşe · Mehmet · Işıl" in admin_client.get(page("delete", match)).text
    admin_client.post(page("delete", match), {"post": "yes"})
    assert (Match.objects.count(), Deal.objects.count(), Link.objects.count()) == (0, 0, 0)


def test_the_host_can_neither_add_nor_change_a_match(client, admin_client):
    match = make_sheet(client)
    assert admin_client.post(page("change", match), {"status": "finished"}).status_code == 403
    assert admin_client.get(f"{LIST}add/").status_code == 403
    assert Match.objects.get().status == "running"


def test_the_host_sees_neither_cards_nor_links(client, admin_client):
    client.post("/table/quick/", write_conditions())
    match = Match.objects.get()
    shown = "".join(admin_client.get(page(each, match)).text for each in ("change", "delete"))
    assert str(match.pk) in shown
    hands = match.deals.last().cards.splitlines()
    assert not any(secret in shown for secret in (*hands, *(x.token for x in match.links.all())))


def test_a_poll_knows_nothing_of_sessions_even_in_the_hosts_browser(
    admin_client, django_assert_num_queries
):
    match = make_sheet(admin_client)
    with django_assert_num_queries(1):
        response = admin_client.get(match.get_absolute_url(), {"since": match.version})
    assert response.status_code == 204
    assert not hasattr(response.wsgi_request, "session")
