import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.core.helpers import make_sheet

pytestmark = pytest.mark.django_db


def topic(client, name, **rules):
    match = make_sheet(client, **rules)
    return client.get(reverse("rule-topic", args=[match.pk, name]), headers={"HX-Request": "true"})


def raised_cards(response):
    return re.findall(r'class="rule-marked"><span [^>]*data-card="(\w+)"', response.text)


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["not the four-player Batak", "write D for the queen", "Ruling", "House rules"]),
        (
            "tr",
            ["dört kişilik batak değil", "kız D diye yazılır", "Bizim yorumumuz", "Masa kuralları"],
        ),
    ],
)
def test_a_stranger_reads_the_rules_in_their_language(client, language, phrases):
    page = client.get(reverse("rules"), headers={"Accept-Language": language}).text
    assert [phrase for phrase in phrases if phrase not in page] == []


def test_every_entry_of_the_contents_leads_to_a_section(client):
    page = client.get(reverse("rules")).text
    anchors = re.findall(r'<a href="#([\w-]+)"', page)
    assert len(anchors) == 7
    assert set(anchors) <= set(re.findall(r'<section [^>]*id="([\w-]+)"', page))


@pytest.mark.parametrize(
    ("name", "rules", "usual", "changed"),
    [
        ("pas", {"passes": "none"}, "may say pas instead", "played without pas"),
        ("pas", {"passes": "unlimited"}, "each player has one", "as often as you like"),
        ("kupon", {"draw_first": True}, "before any draws", "stays face down"),
        ("play", {"must_trump": True}, "you do not have to", "you must play a trump"),
        ("play", {"must_beat": "trumps"}, "never have to beat", "have to play a trump"),
        ("play", {"must_beat": "always"}, "never have to beat", "have to play a suit"),
    ],
)
def test_a_topic_states_the_house_rule_instead_of_the_usual_one(
    client, name, rules, usual, changed
):
    plain, housed = topic(client, name).text, topic(client, name, **rules).text
    assert (usual in plain, changed in plain) == (True, False)
    assert (usual in housed, changed in housed) == (False, True)


@pytest.mark.parametrize(
    ("rules", "playable"),
    [
        ({}, "HK H4 SQ S3 H8 C5"),
        ({"must_trump": True}, "HK H4 SQ S3"),
        ({"must_trump": True, "must_beat": "always"}, "HK SQ"),
    ],
)
def test_the_pictures_follow_the_house_rules(client, rules, playable):
    winners = ["HK", "S2"]
    assert raised_cards(topic(client, "play", **rules)) == [*playable.split(), *winners]


@pytest.mark.parametrize("name", ["pas", "kupon", "draws", "play", "score"])
def test_a_topic_is_a_fragment_for_htmx_and_a_page_otherwise(client, name):
    fragment = topic(client, name)
    page = client.get(fragment.request["PATH_INFO"])
    assert "dialog__body" in fragment.text
    assert "<html" not in fragment.text
    assert "<html" in page.text


def test_strangers_and_unknown_topics_get_not_found(client):
    match = make_sheet(client)
    assert Client().get(reverse("rule-topic", args=[match.pk, "pas"])).status_code == 404
    assert topic(client, "bidding").status_code == 404
