import re

import pytest
from django.test import Client
from django.urls import reverse

from matches.rules import Game
from tests.core.helpers import make_sheet

pytestmark = pytest.mark.django_db
EARLY = {"draw_early": True, "draw_first": True, "passes": "none"}


def topic(client, name, **rules):
    """One section of a match's rules."""
    page = client.get(reverse("rules"), {"match": make_sheet(client, **rules).pk}).text
    return re.search(rf'<section[^>]* id="{name}".*?</section>', page, re.S)[0]


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def told(response):
    """What the page says of its own game, above the comparison."""
    return words(response.text.partition("In one minute")[2].partition('id="family"')[0])


def raised_cards(html):
    return re.findall(r'class="rule-marked"><span [^>]*data-card="(\w+)"', html)


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["not the four-player Batak", "write D for the queen", "Our ruling", "House rules"]),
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
    assert len(anchors) == 9
    assert set(anchors) <= set(re.findall(r'<section [^>]*id="([\w-]+)"', page))


@pytest.mark.parametrize(
    ("name", "rules", "usual", "changed"),
    [
        ("pas", {"passes": "none"}, "may pass instead", "Nobody may pass"),
        ("pas", {"passes": "unlimited"}, "may pass only once", "as often as you like"),
        ("kupon", {"draw_first": True}, "before any draws", "stays face down"),
        ("play", {"must_trump": True}, "you do not have to", "you must play a trump"),
        ("play", {"must_beat": "trumps"}, "never have to beat", "have to play a trump"),
        ("play", {"must_beat": "always"}, "never have to beat", "have to play a suit"),
        ("pas", {"announce_on": 6}, "their 16 cards", "first six cards"),
        ("pas", {"repeat": True}, "each contract only once", "same contract as often"),
        ("kupon", {"kupon": "blind"}, "START", "buries four cards"),
        ("kupon", EARLY, "before any draws", "kitty comes last"),
        ("draws", EARLY, "except trumps", "before anyone knows"),
        ("draws", EARLY, "no-trump deal", "in the first deal."),
        ("draws", {"contracts": "six"}, "or in a no-trump deal", "or in a misère"),
        ("play", {"leader": "next"}, "The caller leads any", "after the caller leads"),
    ],
)
def test_a_topic_states_the_house_rule_instead_of_the_usual_one(
    client, name, rules, usual, changed
):
    plain, housed = topic(client, name), topic(client, name, **rules)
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


@pytest.mark.parametrize(
    ("game", "said", "unsaid"),
    [
        ("batak", ["After 15 deals", "5 becomes 8", "counter-clockwise"], ["isère", "knockout"]),
        ("no such game", ["After 15 deals"], []),
        ("ucbessekiz", ["After 12 deals", "8 becomes 5", "Take 12 tricks"], ["15", "START"]),
        ("polish", ["After 18 deals", "Limit 3 5 8 Tricks taken 1 8 7 Score +2 −3 +1"], ["15"]),
        (
            "sergeant-major",
            ["the caller deals", "on your left"],
            ["After 99", "No trump", "no trump"],
        ),
        ("9-5-2", ["12 points", "Target 9 5 2 Tricks taken 7 3 6"], ["8 tricks", "becomes 8"]),
    ],
)
def test_the_page_tells_the_chosen_game(client, game, said, unsaid):
    text = told(client.get(reverse("rules"), {"game": game}))
    assert [phrase for phrase in said + unsaid if phrase in text] == said


@pytest.mark.parametrize(
    ("game", "steps"),
    [("batak", "pas kupon draws"), ("blato", "pas draws kupon"), ("9-5-2", "draws pas kupon")],
)
def test_the_steps_stand_in_the_games_order(client, game, steps):
    page = client.get(reverse("rules"), {"game": game}).text
    assert re.findall(r'id="(pas|kupon|draws)"', page) == steps.split()


def test_the_table_marks_where_a_game_parts_from_classic(client):
    rows = dict(client.get(reverse("rules")).context["comparison"])
    assert [cell.text for cell in rows["Length"] if cell.differs] == [
        *("12 deals", "18 deals", "Until 12 tricks", "Race to 12")
    ]
    assert [cell.game_name for cell in rows["Draws"] if cell.text == "Before the kitty"] == [
        *("Blato", "Polish style")
    ]


def test_a_match_has_its_own_rules_which_a_stranger_cannot_read(client):
    link = reverse("rules", query={"match": make_sheet(client, deals=6, race_to=7).pk})
    text = told(client.get(link))
    assert ("After 6 deals" in text, "7 points" in text, "put off" in text) == (True, True, False)
    assert Client().get(link).status_code == client.get(f"{link}x").status_code == 404


def test_fouls_are_marked_as_suggestions_and_follow_the_game(client):
    classic, polish = topic(client, "fouls"), topic(client, "fouls", contracts="six")
    assert '<span class="tag">Suggestions</span>' in classic
    assert ("In misère" in classic, "In misère" in polish) == (False, True)


@pytest.mark.parametrize(
    ("rules", "tag"),
    [({"must_trump": True}, "House rule"), (Game.BLATO.rules.as_dict(), "Blato")],
)
def test_a_named_games_own_rule_is_no_house_rule(client, rules, tag):
    assert set(re.findall('tag--house">([^<]*)', topic(client, "play", **rules))) == {tag}
