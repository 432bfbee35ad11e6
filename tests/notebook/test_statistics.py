from matches.models import Match, Role
from matches.rules import Game
from tests.core.helpers import make_sheet

from .helpers import end_early, finished_sheet, let_in, lines_ending_at, url


def careers(client, **query):
    page = client.get(url("statistics"), query).context["page"]
    return {str(c.person): (c.matches, c.wins, c.shared_wins, c.mean_text) for c in page}


def duels(client, **query):
    found = client.get(url("statistics"), query).context["duels"]
    return {(d.one.name, d.other.name): (d.ahead, d.behind, d.level) for d in found}


def test_wins_shared_wins_and_means(client):
    finished_sheet(client, 1, 1, -2)
    finished_sheet(client, 2, -3, 1)
    finished_sheet(client, -3, 0, 3)
    assert careers(client) == {
        "Ayşe": (3, 2, 1, "0.0"),
        "Mehmet": (3, 1, 1, "−0.7"),
        "Işıl": (3, 1, 0, "+0.7"),
    }


def test_head_to_head_puts_the_leader_or_the_chosen_player_first(client):
    finished_sheet(client, 1, 1, -2)
    finished_sheet(client, -3, 2, 1)
    finished_sheet(client, -3, 0, 3)
    assert duels(client) == {
        ("Mehmet", "Ayşe"): (2, 0, 1),
        ("Mehmet", "Işıl"): (2, 1, 0),
        ("Işıl", "Ayşe"): (2, 1, 0),
    }
    assert duels(client, player="Ayşe") == {
        ("Ayşe", "Mehmet"): (0, 2, 1),
        ("Ayşe", "Işıl"): (1, 2, 0),
    }


def test_only_matches_with_a_winner_and_no_take_back_count(client):
    make_sheet(client, *lines_ending_at(1, 0, -1, deals=3))
    end_early(make_sheet(client, *lines_ending_at(1, 0, -1, deals=4)))
    Match.objects.filter(pk=finished_sheet(client, 1, 0, -1).pk).update(taken_back=True)
    assert careers(client) == {}
    end_early(make_sheet(client, *lines_ending_at(2, 0, -2, deals=6)))
    assert careers(client)["Ayşe"] == (1, 1, 0, "+2.0")


def test_matches_against_bots_are_counted_apart_but_not_those_with_a_stand_in(client):
    finished_sheet(client, 1, 0, -1).seats.filter(index=2).update(bot_level="club", away=True)
    finished_sheet(client, -2, 0, 2).seats.filter(index=2).update(bot_level="club", name="Bot Ada")
    assert careers(client).keys() == {"Ayşe", "Mehmet", "Işıl"}
    assert careers(client)["Ayşe"] == (1, 1, 0, "+1.0")
    assert careers(client, against="bots") == {
        "Bot Ada (Intermediate)": (1, 1, 0, "+2.0"),
        "Mehmet": (1, 0, 0, "0.0"),
        "Ayşe": (1, 0, 0, "−2.0"),
    }


def test_games_and_lengths_are_counted_apart_the_most_played_first(client):
    finished_sheet(client, 1, 0, -1)
    make_sheet(client, *lines_ending_at(3, 0, -3), must_trump=True)
    assert "choose-game" not in client.get(url("statistics")).text

    make_sheet(client, *lines_ending_at(-4, 0, 4, deals=6), deals=6)
    end_early(make_sheet(client, *lines_ending_at(-2, 0, 2, deals=6)))
    make_sheet(client, "spades 12 2 2", knockout=12)
    for _ in range(3):
        make_sheet(client, "spades 13 2 1", **Game.SERGEANT_MAJOR.rules.as_dict())
    page = client.get(url("statistics"))
    assert "Among people (8)" in page.text
    assert careers(client)["Ayşe"] == (3, 3, 0, "+5.0")
    means = {
        kind.label: (count, careers(client, game=kind.slug)["Ayşe"][-1])
        for kind, count in page.context["kinds"]
    }
    assert list(means.items()) == [
        ("Sergeant Major · Until 12 tricks", (3, "+5.0")),
        ("Classic · 15 deals", (2, "+2.0")),
        ("Classic · 6 deals", (2, "−3.0")),
        ("Classic · 15 deals · Tricks that win the match outright: 12", (1, "+4.0")),
    ]


def test_a_person_is_one_across_spellings_and_notebooks(client, other):
    finished_sheet(client, 1, 0, -1, names=("Işıl", "Ali", "İpek Su"))
    theirs = finished_sheet(other, 1, 0, -1, names=("ALI", "İPEKSU", "IŞIL"))
    let_in(client, theirs, Role.WATCH)
    let_in(other, finished_sheet(client, 1, 0, -1, names=("Işıl", "Ali", "Alı")), Role.WATCH)
    played = {name: career[0] for name, career in careers(client).items()}
    assert played == {"Işıl": 3, "Ali": 3, "İpek Su": 2, "Alı": 1}


def test_the_number_of_queries_does_not_grow(client, django_assert_num_queries):
    for _ in range(3):
        finished_sheet(client, 1, 0, -1)
    with django_assert_num_queries(3):
        client.get(url("statistics"))
